#include "experiment/experiment.h"
#include "io/experiment_settings.h"

#include "io/json.h"

#include <math.h>
#include <string.h>

extern const ifit_kind ifit_impacts_kind, ifit_loop_kind, ifit_cycle_kind, ifit_pulse_kind,
    ifit_track_kind, ifit_bounce_times_kind;

/* The first that recognises a table takes it. */
static const ifit_kind *const kinds[] = {&ifit_impacts_kind, &ifit_loop_kind,
                                         &ifit_cycle_kind,   &ifit_pulse_kind,
                                         &ifit_track_kind,   &ifit_bounce_times_kind};

const ifit_accuracy ifit_reporting_accuracy = {.tolerance = 1e-7, .find_peak = true};

const ifit_kind *ifit_kind_named(const char *name) {
  for (size_t i = 0; i < IFIT_COUNT(kinds); i++)
    if (strcmp(name, kinds[i]->name) == 0)
      return kinds[i];
  return NULL;
}

static void reject_columns(const ifit_table *table, const ifit_kind *asked, ifit_error *error) {
  ifit_text found = {0}, needs = {0};
  for (ifit_column column = 0; column < IFIT_COL_COUNT; column++)
    if (ifit_table_has(table, column))
      ifit_text_join(&found, ", ", ifit_column_name(column));
  for (size_t i = 0; i < IFIT_COUNT(kinds); i++)
    if (!asked || asked == kinds[i])
      ifit_text_printf(&needs, "The kind %s needs %s. ", kinds[i]->name, kinds[i]->needs);
  (void)ifit_reject(error,
                    "%s: no usable columns (recognised: %s). %sName them in the header, or "
                    "pick them as in --column cor=2",
                    ifit_table_name(table), found.length ? ifit_text_view(&found) : "none",
                    ifit_text_view(&needs));
  ifit_text_free(&found);
  ifit_text_free(&needs);
}

const ifit_kind *ifit_kind_of(const ifit_table *table, const ifit_options *options,
                              ifit_error *error) {
  const char *names[IFIT_COUNT(kinds) + 1] = {NULL};
  for (size_t i = 0; i < IFIT_COUNT(kinds); i++)
    names[i] = kinds[i]->name;
  int chosen = -1;
  if (!ifit_options_choice(options, "kind", names, &chosen, error))
    return NULL;
  const ifit_kind *asked = chosen < 0 ? NULL : kinds[chosen];
  for (size_t i = 0; i < IFIT_COUNT(kinds); i++)
    if ((!asked || asked == kinds[i]) && kinds[i]->recognises(table, options))
      return kinds[i];
  reject_columns(table, asked, error);
  return NULL;
}

bool ifit_experiment_load(ifit_experiment *experiment, const ifit_source *source,
                          ifit_error *error) {
  static const char *const roles[] = {"fit", "validate", NULL};
  const ifit_options *options = source->options;
  *experiment = (ifit_experiment){.weight = 1, .hints = {.pressing_time = INFINITY, .pace = 1}};
  experiment->name = ifit_arena_printf(&experiment->arena, "%s", ifit_table_name(source->table));
  if (!experiment->name)
    return ifit_no_memory(error);
  int role = 0;
  if (!ifit_options_choice(options, "role", roles, &role, error) ||
      !ifit_options_quantity(options, "weight", IFIT_PURE, IFIT_POSITIVE, &experiment->weight,
                             error) ||
      !ifit_setup_read(&experiment->setup, options, &experiment->arena, error))
    return false;
  experiment->validates = role == 1;
  experiment->mass = ifit_effective_mass(&experiment->setup, experiment->setup.mass1);
  experiment->kind = ifit_kind_of(source->table, options, error);
  if (!experiment->kind || !experiment->kind->load(experiment, source, error))
    return false;
  const ifit_loading *loading = &experiment->setup.loading;
  if (experiment->mass == 0 && (loading->force != 0 || loading->table))
    return ifit_reject(error, "%s: a pressing force needs the mass that it acts on; add --mass",
                       experiment->name);
  for (size_t i = 0; ifit_table_warning(source->table, i); i++)
    ifit_warn(source->warnings, "reading", "%s", ifit_table_warning(source->table, i));
  return true;
}

void ifit_hint_impact(ifit_hints *hints, double speed, double mass, const ifit_loading *loading) {
  double force = fabs(loading->force);
  for (size_t i = 0; loading->table && hints->speeds == 0 && i < loading->table->count; i++)
    force = fmax(force, fabs(loading->table->force[i]));
  const double acceleration =
      fabs(loading->acceleration) + loading->friction + (mass > 0 ? force / mass : 0);
  if (acceleration > 0)
    hints->pressing_time = fmin(hints->pressing_time, speed / acceleration);
  hints->speeds++;
  hints->log_speed += log(speed);
}

void ifit_hint_output(ifit_hints *hints, ifit_output output, double value, double speed,
                      double mass) {
  if (output == IFIT_COR)
    return;
  /* In units of T_c, an elastic impact lasts about pi, and its compression and force are about 1.
   */
  hints->times++;
  hints->log_time += log(output == IFIT_DURATION          ? value / M_PI
                         : output == IFIT_MAX_COMPRESSION ? value / speed
                                                          : mass * speed / value);
}

bool ifit_is_fitted_record(const ifit_experiment *experiment) {
  return !experiment->validates && !experiment->kind->speeds;
}
