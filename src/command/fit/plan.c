#include "command/fit/plan.h"
#include "io/experiment_settings.h"
#include "io/law_settings.h"

#include "core/list.h"
#include "io/json.h"
#include "io/threads.h"

#include <string.h>

const char *const ifit_uncertainty_names[] = {"auto",    "none",      "linear",
                                              "profile", "bootstrap", NULL};

static bool read_choices(ifit_plan *plan, ifit_error *error) {
  const ifit_options *options = &plan->options;
  int solver = IFIT_AUTO, loss = IFIT_SQUARES, uncertainty = IFIT_AUTO_INTERVALS;
  plan->seed = 1;
  plan->replicates = 200;
  const bool read =
      ifit_options_choice(options, "solver", ifit_solver_names, &solver, error) &&
      ifit_options_choice(options, "loss", ifit_loss_names, &loss, error) &&
      ifit_options_choice(options, "uncertainty", ifit_uncertainty_names, &uncertainty, error) &&
      ifit_options_integer(options, "replicates", 40, 100000, &plan->replicates, error) &&
      ifit_options_integer(options, "seed", 0, UINT32_MAX, &plan->seed, error) &&
      ifit_options_threads(options, &plan->threads, error);
  plan->solver = (ifit_solver)solver;
  plan->loss = (ifit_loss)loss;
  plan->uncertainty = (ifit_uncertainty)uncertainty;
  return read;
}

static bool load_parts(ifit_plan *plan, const ifit_options *flags, ifit_error *error) {
  ifit_loaded_study loaded = {plan->study, plan->loss != IFIT_SQUARES, plan->warnings,
                              &plan->arena};
  const bool done = ifit_load_parts(&loaded, flags, error);
  plan->parts = loaded.parts;
  plan->part_count = loaded.part_count;
  return done;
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
  plan->per_kilogram = first->mass == 0;
  plan->mass = plan->per_kilogram      ? 1
               : plan->setup.mass1 > 0 ? ifit_effective_mass(&plan->setup, plan->setup.mass1)
                                       : first->mass;
  return true;
}

bool ifit_plan_load(ifit_plan *plan, const ifit_study *study, const ifit_options *flags,
                    ifit_error *error) {
  *plan = (ifit_plan){study};
  plan->warnings = ifit_warnings_new(&plan->arena, NULL);
  return (plan->warnings || ifit_no_memory(error)) &&
         ifit_options_override(&plan->options, &study->options, error) &&
         ifit_options_override(&plan->options, flags, error) && read_choices(plan, error) &&
         ifit_setup_read(&plan->setup, &plan->options, &plan->arena, error) &&
         load_parts(plan, flags, error) && choose_mass(plan, error);
}

bool ifit_plan_borrow(ifit_plan *plan, const ifit_plan *loaded, ifit_error *error) {
  *plan = *loaded;
  plan->borrows_parts = true;
  plan->options = (ifit_options){0};
  plan->arena = (ifit_arena){0};
  plan->warnings = ifit_warnings_new(&plan->arena, loaded->warnings);
  return (plan->warnings || ifit_no_memory(error)) &&
         ifit_options_merge(&plan->options, &loaded->options, error);
}

bool ifit_plan_take_law(ifit_plan *plan, ifit_error *error) {
  const ifit_setting *model = ifit_options_get(&plan->options, "model");
  const ifit_setting *several = ifit_options_get(&plan->options, "models");
  if (several && !model)
    return ifit_reject(error, "%s: these laws are for `compare`; to fit one, name it with --model",
                       several->origin);
  const ifit_law *law = ifit_law_named(&plan->options, model ? model->value : "bw-shc", error);
  if (!law)
    return ifit_fail_at(error, "%s", model ? model->origin : "--model");
  if (!ifit_limits_read(&plan->limits, law, plan->mass, &plan->options, error) ||
      !ifit_constraints_read(&plan->constraints, &plan->limits, &plan->options, error))
    return false;
  ifit_space_init(&plan->space, &plan->limits, ifit_plan_scales(plan));
  plan->matchable = plan->space.dimension;
  return true;
}

bool ifit_plan_make(ifit_plan *plan, const ifit_study *study, const ifit_options *flags,
                    ifit_error *error) {
  *plan = (ifit_plan){0};
  return ifit_options_check_uses(flags, IFIT_FOR_FIT | IFIT_FOR_EXPERIMENT, "a fit", error) &&
         ifit_plan_load(plan, study, flags, error) && ifit_plan_take_law(plan, error);
}

void ifit_plan_free(ifit_plan *plan) {
  if (!plan->borrows_parts)
    ifit_parts_free(plan->parts, plan->part_count);
  ifit_arena_free(&plan->options.arena);
  ifit_arena_free(&plan->arena);
}
