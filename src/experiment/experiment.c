#include "experiment/experiment.h"

#include "experiment/admit.h"
#include "experiment/rig/catalogue.h"
#include "experiment/rig/impact.h"

#include <math.h>
#include <string.h>

const ifit_accuracy ifit_reporting_accuracy = {.tolerance = 1e-7, .find_peak = true};

/* So many deviations of its prior are a large change in an unknown. */
static const double large_deviations = 10;

static ifit_unknown rig_unknown(const ifit_record_rig *rig, ifit_rig_quantity q) {
  const ifit_rig_term *term = &rig->terms[q];
  const double prior_sd = term->sd, scale = rig->offers[q].scale;
  return (ifit_unknown){.name = ifit_rig_number_of(q)->name,
                        .unit = ifit_rig_unit(rig, q),
                        .start = term->value,
                        .range = ifit_rig_range(rig, q),
                        .scale = prior_sd > 0 ? fmin(scale, large_deviations * prior_sd) : scale,
                        .prior_sd = prior_sd,
                        .of_rig = true,
                        .tag = term->for_study && !ifit_effect_of(q)->per_record ? (int)q + 1 : 0};
}

bool ifit_experiment_declare_rig(ifit_experiment *experiment, ifit_arena *arena) {
  ifit_record_rig *rig = &experiment->rig;
  const int own = experiment->unknown_count - rig->unknown_count;
  ifit_unknown *unknowns = IFIT_NEW(arena, ifit_unknown, (size_t)own + IFIT_RIG_COUNT);
  if (!unknowns)
    return false;
  for (int u = 0; u < own; u++)
    unknowns[u] = experiment->unknowns[u];
  rig->unknown_count = 0;
  for (ifit_rig_quantity q = 0; q < IFIT_RIG_COUNT; q++) {
    if (!ifit_rig_is_free(rig, q))
      continue;
    unknowns[own + rig->unknown_count] = rig_unknown(rig, q);
    rig->unknowns[rig->unknown_count++] = q;
  }
  experiment->unknowns = unknowns;
  experiment->unknown_count = own + rig->unknown_count;
  return true;
}

bool ifit_experiment_load(ifit_experiment *experiment, const ifit_kind *kind,
                          const ifit_source *source, ifit_error *error) {
  const ifit_experiment_settings *settings = source->settings;
  experiment->kind = kind;
  experiment->setup = settings->setup;
  experiment->mass = ifit_effective_mass(&settings->setup, settings->setup.mass1);
  experiment->weight = settings->weight;
  experiment->validates = settings->validates;
  experiment->hints = (ifit_hints){.pressing_time = INFINITY, .pace = 1};
  experiment->name = ifit_arena_printf(&experiment->arena, "%s", ifit_table_name(source->table));
  if (!experiment->name)
    return ifit_no_memory(error);
  memcpy(experiment->rig.terms, settings->rig.terms, sizeof settings->rig.terms);
  if (kind->sees_only_motion)
    ifit_offer_mass(&experiment->rig, &experiment->setup);
  ifit_experiment_conditions *conditions = &experiment->conditions;
  if (!ifit_conditions_open(conditions, source->conditions, source->table, &experiment->setup,
                            kind->conditions_by_row, &experiment->arena, source->warnings, error))
    return false;
  experiment->radius = conditions->typical.of[IFIT_AT_RADIUS];
  if (!ifit_admit(source->table, settings, kind->picks_impacts,
                  kind->load(experiment, source, error), source->warnings, error) ||
      !ifit_rig_settle(&experiment->rig, experiment->name, error))
    return false;
  if (!ifit_experiment_declare_rig(experiment, &experiment->arena))
    return ifit_no_memory(error);
  const ifit_loading *loading = &experiment->setup.loading;
  if (experiment->mass == 0 && (loading->force != 0 || loading->table))
    return ifit_reject(error, "%s: a pressing force needs the mass that it acts on; add --mass",
                       experiment->name);
  for (size_t i = 0; ifit_table_warning(source->table, i); i++)
    ifit_warn(source->warnings, "reading", "%s", ifit_table_warning(source->table, i));
  return true;
}

ifit_rig_values ifit_requested_rig(const ifit_experiment *experiment, const ifit_request *request,
                                   int contact) {
  const ifit_record_rig *rig = &experiment->rig;
  ifit_rig_values values = ifit_rig_stated(rig);
  for (int r = 0; r < rig->unknown_count; r++) {
    const int u = experiment->unknown_count - rig->unknown_count + r;
    const double value = request && request->unknowns
                             ? request->unknowns[contact * experiment->unknown_count + u]
                             : NAN;
    values.of[rig->unknowns[r]] = isnan(value) ? experiment->unknowns[u].start : value;
  }
  return values;
}

static ifit_contact under_conditions(const ifit_experiment *experiment,
                                     const ifit_contact *contact) {
  return experiment->kind->conditions_by_row
             ? *contact
             : ifit_contact_for(contact, &experiment->conditions.typical, experiment->mass);
}

/* The law that moves a body of the stated mass as this one moves the true mass. */
static ifit_contact as_seen(const ifit_experiment *experiment, const ifit_contact *contact,
                            const ifit_request *request, int index) {
  const ifit_contact own = under_conditions(experiment, contact);
  if (!experiment->kind->sees_only_motion || !ifit_rig_has(&experiment->rig, IFIT_RIG_MASS))
    return own;
  const double mass = ifit_requested_rig(experiment, request, index).of[IFIT_RIG_MASS];
  ifit_contact seen = ifit_contact_with_mass(&own, ifit_effective_mass(&experiment->setup, mass));
  seen.mass = experiment->mass;
  return seen;
}

void ifit_experiment_residuals(const ifit_experiment *experiment, const ifit_request *request) {
  ifit_contact contacts[IFIT_MAX_CONTACTS];
  ifit_request seen = *request;
  for (int c = 0; c < request->count; c++)
    contacts[c] = as_seen(experiment, &request->contacts[c], request, c);
  seen.contacts = contacts;
  experiment->kind->residuals(experiment, &seen);
}

bool ifit_experiment_reweigh(ifit_experiment *experiment, const ifit_contact *contact,
                             const double *noise) {
  const ifit_contact own = under_conditions(experiment, contact);
  return experiment->kind->reweigh && experiment->kind->reweigh(experiment, &own, noise);
}

void ifit_experiment_unfilter(ifit_experiment *experiment) {
  const ifit_raw_record *raw = experiment->raw;
  if (!raw)
    return;
  experiment->data = raw->data;
  experiment->points = raw->points;
  memcpy(experiment->layout, raw->layout, sizeof raw->layout);
  experiment->raw = NULL;
}

static ifit_push_table *copy_push_table(const ifit_push_table *table, ifit_arena *arena) {
  ifit_push_table *copy = IFIT_NEW(arena, ifit_push_table, 1);
  double *time = IFIT_NEW(arena, double, table->count),
         *force = IFIT_NEW(arena, double, table->count);
  if (arena->failed)
    return NULL;
  memcpy(time, table->time, table->count * sizeof *time);
  memcpy(force, table->force, table->count * sizeof *force);
  *copy = (ifit_push_table){table->count, time, force};
  return copy;
}

bool ifit_experiment_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                              ifit_description *description, ifit_arena *arena,
                              ifit_warnings *warnings, ifit_error *error) {
  const ifit_loading *loading = &experiment->setup.loading;
  *description = (ifit_description){
      .gravity = loading->acceleration,
      .friction = loading->friction,
      .push = loading->force,
      .push_table = loading->table ? copy_push_table(loading->table, arena) : NULL,
      .speed = NAN};
  const ifit_contact seen = as_seen(experiment, contact, NULL, 0);
  if (!experiment->kind->describe(experiment, &seen, description, arena, warnings, error))
    return false;
  for (size_t s = 0; s < description->series_count && !experiment->kind->conditions_by_row; s++)
    ifit_list_conditions(&experiment->conditions, NULL, &description->series[s], arena);
  return !arena->failed || ifit_no_memory(error);
}

bool ifit_experiment_curves(const ifit_experiment *experiment, const ifit_contact *contact,
                            ifit_description *description, ifit_arena *arena) {
  if (!experiment->kind->curves)
    return ifit_experiment_describe(experiment, contact, description, arena, NULL, NULL);
  *description = (ifit_description){.gravity = NAN, .friction = NAN, .push = NAN, .speed = NAN};
  const ifit_contact seen = as_seen(experiment, contact, NULL, 0);
  experiment->kind->curves(experiment, &seen, description, arena);
  return !arena->failed;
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
  double time_scale = mass * speed / value;
  if (output == IFIT_DURATION)
    time_scale = value / M_PI;
  else if (output == IFIT_MAX_COMPRESSION)
    time_scale = value / speed;
  hints->times++;
  hints->log_time += log(time_scale);
}

bool ifit_is_fitted_record(const ifit_experiment *experiment) {
  return !experiment->validates && !experiment->kind->speeds;
}
