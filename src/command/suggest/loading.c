/* The rig's mass and loading: those of the study, unless the options give others. */
#include "command/suggest/suggestion.h"
#include "io/experiment_settings.h"
#include "io/json.h"

#include <math.h>
#include <string.h>

/* The first fitted table of impacts, or else the first fitted experiment. */
static const json_t *typical_experiment(const json_t *fit) {
  const json_t *experiments = json_object_get(fit, "experiments"), *first = NULL;
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const json_t *experiment = json_array_get(experiments, i);
    if (ifit_is_validation(experiment))
      continue;
    if (strcmp(ifit_json_text(experiment, "kind"), "impacts") == 0)
      return experiment;
    first = first ? first : experiment;
  }
  return first;
}

static double number_or_zero(const json_t *experiment, const char *key) {
  return json_number_value(json_object_get(experiment, key));
}

static bool read_push_table(ifit_adviser *a, const json_t *stored, ifit_error *error) {
  const size_t count = json_array_size(json_object_get(stored, "time"));
  ifit_push_table *table = IFIT_NEW(&a->arena, ifit_push_table, 1);
  double *time = IFIT_NEW(&a->arena, double, count), *force = IFIT_NEW(&a->arena, double, count);
  if (a->arena.failed)
    return ifit_no_memory(error);
  bool whole = count > 0 && ifit_read_numbers(json_object_get(stored, "time"), count, time) &&
               ifit_read_numbers(json_object_get(stored, "u"), count, force);
  for (size_t i = 1; i < count && whole; i++)
    whole = time[i] > time[i - 1];
  *table = (ifit_push_table){count, time, force};
  a->rig.loading.table = table;
  return whole || ifit_result_damaged("push_table", error);
}

static bool gives_pressing(const ifit_options *options) {
  const char *const *key = ifit_pressing_keys;
  while (*key && !ifit_options_get(options, *key))
    key++;
  return *key != NULL;
}

/* Two bodies stay two unless the options say otherwise, and either mass may change alone. */
static bool read_setup(ifit_adviser *a, ifit_setup *setup, ifit_error *error) {
  static const char *const masses[] = {"mass", "mass2"};
  ifit_options options = {0};
  bool read = true;
  for (size_t i = 0; i < IFIT_COUNT(masses) && read; i++) {
    const double mass = number_or_zero(a->laws[0].fit, masses[i]);
    const char *text = ifit_arena_printf(&options.arena, "%.17g", mass);
    read = text ? mass == 0 || ifit_options_add_text(&options, ifit_key_find(masses[i], NULL), text,
                                                     "the result", error)
                : ifit_no_memory(error);
  }
  read = read && ifit_options_merge(&options, a->options, error) &&
         ifit_setup_read(setup, &options, &a->arena, error);
  ifit_arena_free(&options.arena);
  return read;
}

bool ifit_adviser_load(ifit_adviser *a, ifit_error *error) {
  const json_t *experiment = typical_experiment(a->laws[0].fit);
  ifit_setup setup;
  if (!read_setup(a, &setup, error))
    return false;
  ifit_rig *rig = &a->rig;
  const bool own_mass =
      ifit_options_get(a->options, "mass") || ifit_options_get(a->options, "mass2");
  const double stored_mass = number_or_zero(experiment, "mass");
  rig->mass =
      own_mass || !(stored_mass > 0) ? ifit_effective_mass(&setup, setup.mass1) : stored_mass;
  rig->loading = setup.loading;
  if (!ifit_options_get(a->options, "friction"))
    rig->loading.friction = fmax(0, number_or_zero(experiment, "friction"));
  if (gives_pressing(a->options))
    return true;
  rig->loading.acceleration = number_or_zero(experiment, "gravity");
  rig->loading.force = number_or_zero(experiment, "push");
  const json_t *table = json_object_get(experiment, "push_table");
  return !table || read_push_table(a, table, error);
}
