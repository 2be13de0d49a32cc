#include "command/fit/plan.h"

#include "command/specimens/pools.h"
#include "io/link_settings.h"
#include "model/size.h"

static bool load_parts(ifit_plan *plan, const ifit_options *flags, ifit_error *error) {
  ifit_loaded_study loaded = {plan->study, plan->settings.loss != IFIT_SQUARES, plan->warnings,
                              &plan->arena};
  const bool done = ifit_load_parts(&loaded, flags, error);
  plan->parts = loaded.parts;
  plan->part_count = loaded.part_count;
  if (!done)
    return false;
  ifit_pool_specimens(plan->parts, plan->part_count);
  plan->experiments = IFIT_NEW(&plan->arena, const ifit_experiment *, plan->part_count);
  if (!plan->experiments)
    return ifit_no_memory(error);
  for (size_t i = 0; i < plan->part_count; i++)
    plan->experiments[i] = &plan->parts[i].experiment;
  return true;
}

/* Base parameters are for the study's mass or, without one, for the first fitted impact's. */
static bool choose_mass(ifit_plan *plan, ifit_error *error) {
  const ifit_experiment *first = NULL;
  for (size_t i = plan->part_count; i-- > 0;)
    first = plan->parts[i].experiment.validates ? first : &plan->parts[i].experiment;
  if (!first)
    return ifit_reject(error, "every experiment has the role validate, so there is nothing to fit");
  for (size_t i = 0; i < plan->part_count; i++) {
    const ifit_experiment *other = &plan->parts[i].experiment;
    if ((other->mass == 0) != (first->mass == 0))
      return ifit_reject(error, "%s has a mass and %s has none; add --mass",
                         (other->mass > 0 ? other : first)->name,
                         (other->mass > 0 ? first : other)->name);
  }
  plan->settings.radius = first->radius;
  plan->per_kilogram = first->mass == 0;
  ifit_setup *setup = &plan->settings.setup;
  if (first->found_mass2 && setup->mass1 == first->setup.mass1)
    setup->mass2 = first->setup.mass2;
  if (plan->per_kilogram)
    plan->mass = 1;
  else
    plan->mass = setup->mass1 > 0 ? ifit_effective_mass(setup, setup->mass1) : first->mass;
  return true;
}

bool ifit_plan_load(ifit_plan *plan, const ifit_study *study, const ifit_options *flags,
                    bool comparing, ifit_error *error) {
  *plan = (ifit_plan){study};
  plan->warnings = ifit_warnings_new(&plan->arena, NULL);
  if (!plan->warnings)
    return ifit_no_memory(error);
  if (!ifit_fit_settings_read(&plan->settings, study, flags, comparing, &plan->arena, error))
    return false;
  if (!load_parts(plan, flags, error) || !choose_mass(plan, error))
    return false;
  plan->settings.links =
      ifit_read_study_links(plan->settings.options, plan->experiments, plan->part_count,
                            &plan->arena, plan->warnings, error);
  return plan->settings.links != NULL;
}

bool ifit_plan_borrow(ifit_plan *plan, const ifit_plan *loaded, ifit_error *error) {
  *plan = *loaded;
  plan->borrowed = true;
  plan->arena = (ifit_arena){0};
  plan->warnings = ifit_warnings_new(&plan->arena, loaded->warnings);
  return plan->warnings || ifit_no_memory(error);
}

bool ifit_plan_take_law(ifit_plan *plan, const ifit_law_choice *law, ifit_error *error) {
  const ifit_map_source source = {plan->experiments,
                                  plan->part_count,
                                  &law->limits,
                                  &law->constraints,
                                  &plan->settings.setup.loading,
                                  .population = plan->population};
  plan->law = law;
  if (!ifit_check_size(&source, error) || !ifit_map_init(&plan->map, &source, &plan->arena, error))
    return false;
  plan->matchable = plan->map.shared;
  return true;
}

void ifit_plan_free(ifit_plan *plan) {
  if (!plan->borrowed) {
    ifit_parts_free(plan->parts, plan->part_count);
    ifit_fit_settings_free(&plan->settings);
  }
  ifit_arena_free(&plan->arena);
}

bool ifit_plan_objective(ifit_plan *plan, ifit_fidelity fidelity, double tolerance,
                         ifit_objective *objective) {
  const ifit_objective_settings settings = {fidelity, tolerance, plan->settings.loss,
                                            plan->matchable};
  return ifit_objective_init(objective, &plan->map, settings, &plan->arena);
}

bool ifit_plan_is_timed(const ifit_plan *plan) {
  bool timed = false;
  for (size_t i = 0; i < plan->part_count; i++)
    timed |= !plan->parts[i].experiment.validates && plan->parts[i].experiment.hints.times > 0;
  return timed;
}

const char *ifit_plan_title(const ifit_plan *plan) {
  return plan->settings.title ? plan->settings.title : ifit_study_name(plan->study);
}
