#include "study/plan.h"

#include "core/json.h"
#include "core/list.h"
#include "core/threads.h"

#include <string.h>

const char *const ifit_solver_names[] = {"auto", "bobyqa", "cobyla", NULL};
const char *const ifit_loss_names[] = {"squares", "huber", "cauchy", NULL};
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

/* A list of speeds is dealt out, in order, to the experiments that do not state their own. */
typedef struct {
  const ifit_setting *setting;
  ifit_list list;
  size_t used;
} speed_dealer;

static bool deal_speed(speed_dealer *dealer, ifit_part *part, const ifit_table *table,
                       ifit_error *error) {
  if (!dealer->setting || ifit_table_has(table, IFIT_COL_DROP_HEIGHT) ||
      (ifit_table_has(table, IFIT_COL_SPEED) && !ifit_table_has(table, IFIT_COL_FORCE)))
    return true;
  if (dealer->list.count < 2 || dealer->used++ >= dealer->list.count)
    return true;
  ifit_setting speed = *dealer->setting;
  speed.value =
      ifit_arena_printf(&part->options.arena, "%.17g", dealer->list.values[dealer->used - 1]);
  ifit_options_remove(&part->options, "speed", NULL);
  return speed.value ? ifit_options_add(&part->options, speed, error) : ifit_no_memory(error);
}

static bool check_dealt(const speed_dealer *dealer, bool all_dealt, ifit_error *error) {
  const size_t count = dealer->list.count;
  if (count < 2 || (all_dealt ? dealer->used == count : dealer->used <= count))
    return true;
  return ifit_reject(error, "%s: give one speed, or one for each loop; \"%.80s\" is %zu",
                     dealer->setting->origin, dealer->setting->value, count);
}

static void keep_warning(void *warnings, const char *code, const char *message) {
  ifit_warn(warnings, code, "%s", message);
}

static bool load_part(ifit_plan *plan, ifit_part *part, const ifit_options *flags,
                      speed_dealer *dealer, ifit_error *error) {
  const ifit_entry *entry = part->entry;
  if (!ifit_options_override(&part->options, &plan->study->options, error) ||
      !ifit_options_override(&part->options, &entry->options, error) ||
      !ifit_options_override(&part->options, flags, error))
    return false;
  ifit_options_on_warning(&part->options, keep_warning, plan->warnings);
  ifit_table *table = ifit_entry_read(entry, &part->options, error);
  if (!table)
    return entry->origin ? ifit_fail_at(error, "%s", entry->origin) : false;
  const ifit_source source = {table, &part->options, plan->loss != IFIT_SQUARES, plan->warnings};
  const bool loaded = deal_speed(dealer, part, table, error) && check_dealt(dealer, false, error) &&
                      ifit_experiment_load(&part->experiment, &source, error);
  ifit_table_free(table);
  return loaded;
}

static bool load_parts(ifit_plan *plan, const ifit_options *flags, ifit_error *error) {
  const ifit_study *study = plan->study;
  if (study->count == 0)
    return ifit_reject(error, "%s: there is nothing to fit; list data files under \"experiments:\"",
                       study->path ? study->path : "the study");
  plan->parts = IFIT_NEW(&plan->arena, ifit_part, study->count);
  if (!plan->parts)
    return ifit_no_memory(error);
  speed_dealer dealer = {ifit_options_get(flags, "speed")};
  if (dealer.setting &&
      !ifit_list_parse(dealer.setting->value, IFIT_SPEED, &plan->arena, &dealer.list, error))
    return ifit_fail_at(error, "%s", dealer.setting->origin);
  for (const ifit_entry *entry = study->first; entry; entry = entry->next) {
    ifit_part *part = &plan->parts[plan->part_count++];
    part->entry = entry;
    if (!load_part(plan, part, flags, &dealer, error))
      return false;
  }
  return check_dealt(&dealer, true, error);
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
  *plan = (ifit_plan){study, .warnings = json_array()};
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
  plan->warnings = json_copy(loaded->warnings);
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
  for (size_t i = 0; i < plan->part_count && !plan->borrows_parts; i++) {
    ifit_arena_free(&plan->parts[i].experiment.arena);
    ifit_arena_free(&plan->parts[i].options.arena);
  }
  json_decref(plan->warnings);
  ifit_arena_free(&plan->options.arena);
  ifit_arena_free(&plan->arena);
}
