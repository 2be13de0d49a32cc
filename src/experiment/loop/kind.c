/* The residuals of a loop, and its part of a result. */
#include "core/parallel.h"
#include "experiment/loop/branches.h"
#include "experiment/loop/curve.h"
#include "experiment/loop/distance.h"
#include "experiment/loop/metric.h"
#include "experiment/loop/survey.h"
#include "experiment/rig/impact.h"
#include "experiment/series.h"
#include "experiment/signal/pull.h"

#include <math.h>
#include <stdlib.h>

/* With a round number of steps, all paths would compete for the same few lines of the cache. */
enum { MOST_STEPS = 4001, OVERSHOOTS = 2 };
static const size_t segments_at[IFIT_FIDELITY_COUNT] = {24, 80, LOOP_MOST_SEGMENTS};

/* No measured point lies near a tip that goes too far, so it counts as one in so many of them. */
static const double points_per_overshoot = 10;

/* As shares of the contact's duration: a usual lag, the longest in a real rig, and the most that
 * leaves a loop. */
static const double usual_lag = 0.005, real_lag = 0.04, longest_lag = 0.3;

/* As shares of the largest displacement: what a real frame gives, and what is more than the error
 * budget should answer for. */
static const double real_give = 0.3, usual_give = 0.07;

static const loop_point even_metric = {1, 1};

typedef struct {
  loop_samples samples[IFIT_MAX_CONTACTS];
  ifit_contact contacts[IFIT_MAX_CONTACTS];
  ifit_rig_values rigs[IFIT_MAX_CONTACTS];
  ifit_setup setups[IFIT_MAX_CONTACTS];
  ifit_job jobs[IFIT_MAX_CONTACTS];
  ifit_outcome outcomes[IFIT_MAX_CONTACTS];
  ifit_path paths[IFIT_MAX_CONTACTS];
  ifit_segment steps[IFIT_MAX_CONTACTS][MOST_STEPS];
} workspace;

static void integrate(const ifit_experiment *experiment, const ifit_request *request,
                      workspace *w) {
  const loop *data = experiment->data;
  for (int c = 0; c < request->count; c++) {
    const ifit_setup *setup = &w->setups[c];
    w->rigs[c] = ifit_requested_rig(experiment, request, c);
    w->setups[c] = ifit_setup_under(&experiment->setup, &w->rigs[c]);
    w->contacts[c] =
        ifit_contact_with_mass(&request->contacts[c], ifit_effective_mass(setup, setup->mass1));
    w->paths[c] = (ifit_path){w->steps[c], MOST_STEPS};
    w->outcomes[c].ending = IFIT_GAVE_UP; /* until it is integrated */
    w->jobs[c] =
        (ifit_job){&w->contacts[c], &setup->loading,
                   ifit_speed_under(data->speed, &experiment->rig, &w->rigs[c]), &w->paths[c]};
  }
  ifit_integrate(w->jobs, (size_t)request->count, &request->accuracy, w->outcomes);
}

/* It goes by the terms and not by their values, so that a fit meets no seam at an ideal value. */
static bool reshapes(const ifit_record_rig *rig) {
  return ifit_rig_has(rig, IFIT_RIG_RING_FREQUENCY) || ifit_rig_has(rig, IFIT_RIG_LOWPASS) ||
         ifit_rig_has(rig, IFIT_RIG_LAG) || ifit_rig_has(rig, IFIT_RIG_COMPLIANCE);
}

static bool trace_curve(const loop *data, workspace *w, int c, bool reshaped, loop_curve *curve) {
  if (w->outcomes[c].ending == IFIT_GAVE_UP || w->paths[c].count > MOST_STEPS)
    return false;
  ifit_loop_trace(data, &w->jobs[c], &w->outcomes[c], &w->rigs[c], reshaped, &w->samples[c], curve);
  return true;
}

static void write_residuals(const ifit_experiment *experiment, const ifit_request *request, int c) {
  const loop *data = experiment->data;
  const loop_record *record = &data->records[request->fidelity];
  const double points = (double)experiment->points,
               stands_for = sqrt(points / (double)record->count);
  double *row = request->rows + (size_t)c * request->stride;
  loop_curve curve = {segments_at[request->fidelity]};
  const bool traced = trace_curve(data, request->scratch, c, reshapes(&experiment->rig), &curve);
  if (traced)
    ifit_loop_distances(record, &curve, data->metric, row, NULL);
  for (size_t i = 0; i < record->count; i++)
    row[i] = traced ? row[i] * stands_for : NAN;

  const double weight = sqrt(points / points_per_overshoot);
  row[record->count] = weight * fmin(0, 1 + data->slack.x - curve.reach.x);
  row[record->count + 1] = weight * fmin(0, 1 + data->slack.f - curve.reach.f);
}

typedef struct {
  const ifit_experiment *experiment;
  const ifit_request *request;
} tracing;

static void trace_contact(void *context, size_t c) {
  const tracing *t = context;
  write_residuals(t->experiment, t->request, (int)c);
}

static void residuals(const ifit_experiment *experiment, const ifit_request *request) {
  integrate(experiment, request, request->scratch);
  /* A trace takes microseconds, so it is not worth offering to threads that are busy. */
  ifit_parallel_for(ifit_idle_threads() > 0 ? IFIT_IDLE_THREADS : 1, (size_t)request->count,
                    trace_contact, &(tracing){experiment, request});
}

static bool reweigh(ifit_experiment *experiment, const ifit_contact *contact, const double *noise) {
  (void)contact;
  return ifit_loop_allow_for_misfit(experiment->data, noise[0]) &&
         ifit_loop_lay_out(experiment->data, &experiment->arena);
}

static void offer_rig(ifit_experiment *experiment, const loop *data) {
  ifit_record_rig *rig = &experiment->rig;
  /* An elastic contact lasts about so long. */
  const double duration = 3 * data->scale.x / data->speed, give = data->scale.x / data->scale.f;
  ifit_offer_filters(rig, duration, duration / (double)experiment->points);
  ifit_offer_gain(rig, true);
  ifit_offer_setup(rig, &experiment->setup);
  ifit_offer_speed(rig, data->speed);
  rig->offers[IFIT_RIG_LAG] = (ifit_rig_offer){real_lag * duration,
                                               {-real_lag * duration, real_lag * duration},
                                               {-longest_lag * duration, longest_lag * duration},
                                               .sought = true,
                                               .usual = usual_lag * duration};
  rig->offers[IFIT_RIG_COMPLIANCE] =
      (ifit_rig_offer){real_give * give, {0, real_give * give}, {0, give},
                       .sought = true,   .percent = give / 100, .usual = usual_give * give};
}

static bool load(ifit_experiment *experiment, const ifit_source *source, ifit_error *error) {
  loop *data = experiment->data = IFIT_NEW(&experiment->arena, loop, 1);
  if (!data)
    return ifit_no_memory(error);
  if (!ifit_loop_read(experiment, source, data, error))
    return false;
  ifit_loop_survey(source->table, data, source->survey);
  experiment->points = data->records[IFIT_EXACT].count;
  for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT; fidelity++) {
    const size_t count = data->records[fidelity].count + OVERSHOOTS;
    experiment->layout[fidelity] =
        (ifit_layout){1,
                      {{count, (double)experiment->points, .scale = 1, .serial = true}},
                      count,
                      sizeof(workspace),
                      .thinned = data->records[fidelity].count < experiment->points};
  }
  offer_rig(experiment, data);
  ifit_hints *hints = &experiment->hints;
  ifit_hint_impact(hints, data->speed, experiment->mass, &experiment->setup.loading);
  ifit_hint_output(hints, IFIT_MAX_COMPRESSION, data->scale.x, data->speed, experiment->mass);
  ifit_hint_output(hints, IFIT_PEAK_FORCE, data->scale.f, data->speed, experiment->mass);
  return true;
}

/* Writes the displacements and forces of `count` points that lie `every` apart, in SI. */
static void unscale(const loop *data, const loop_point *points, size_t count, size_t every,
                    double *displacements, double *forces) {
  for (size_t i = 0; i < count; i++) {
    displacements[i] = points[i * every].x * data->scale.x;
    forces[i] = points[i * every].f * data->scale.f;
  }
}

static void describe_fit(const loop *data, const loop_curve *curve, loop_point *nearest,
                         ifit_description *description, ifit_arena *arena) {
  const loop_record *record = &data->measured;
  const size_t count = record->count;
  ifit_data_series heading = {"force",
                              "N",
                              "displacement",
                              "m",
                              count,
                              .fitted_at = IFIT_NEW(arena, double, count),
                              .distance = IFIT_NEW(arena, double, count)};
  ifit_reserve_curve(&heading.curve, curve->segments + 1, arena);
  ifit_reserve_series(description, 1, arena);
  ifit_data_series *series = ifit_add_series(description, heading, arena);
  if (!series)
    return;
  ifit_loop_distances(record, curve, even_metric, series->distance, nearest);
  double squares = 0;
  for (size_t i = 0; i < count; i++) {
    series->line[i] = data->lines[i];
    squares += series->distance[i] * series->distance[i] / (double)count;
  }
  unscale(data, record->points, count, 1, series->at, series->measured);
  unscale(data, nearest, count, 1, series->fitted_at, series->fitted);
  unscale(data, curve->points + 1, series->curve.count, 2, series->curve.at, series->curve.value);
  ifit_add_rmse(description, "distance", sqrt(squares));
}

static void describe_true_loop(const loop *data, workspace *w, ifit_data_series *series,
                               ifit_arena *arena) {
  loop_curve curve = {LOOP_MOST_SEGMENTS};
  w->rigs[0] = ifit_rig_stated(&(ifit_record_rig){0});
  const ifit_law_curve *line = ifit_add_true_curve(series, curve.segments + 1, arena);
  if (line && trace_curve(data, w, 0, false, &curve))
    unscale(data, curve.points + 1, line->count, 2, line->at, line->value);
}

static bool trace_exactly(const ifit_experiment *experiment, const ifit_contact *contact,
                          workspace *w, loop_curve *curve, ifit_warnings *warnings,
                          ifit_error *error) {
  integrate(experiment, &(ifit_request){IFIT_EXACT, {1e-6, .searching = true}, contact, 1}, w);
  if (!trace_curve(experiment->data, w, 0, reshapes(&experiment->rig), curve))
    return ifit_fail(error, "%s: the fitted law cannot be integrated at this speed",
                     experiment->name);
  if (w->outcomes[0].ending != IFIT_ENDED_APART)
    ifit_warn(warnings, "no-separation", "%s: the fitted law does not separate.", experiment->name);
  return true;
}

static bool describe(const ifit_experiment *experiment, const ifit_contact *contact,
                     ifit_description *description, ifit_arena *arena, ifit_warnings *warnings,
                     ifit_error *error) {
  ifit_arena work = {0};
  workspace *w = malloc(sizeof *w); /* to clear it would take longer than all the rest */
  loop_point *nearest = IFIT_NEW(&work, loop_point, experiment->points);
  loop_curve curve = {LOOP_MOST_SEGMENTS};
  const bool traced = work.failed || !w
                          ? ifit_no_memory(error)
                          : trace_exactly(experiment, contact, w, &curve, warnings, error);
  if (traced) {
    describe_fit(experiment->data, &curve, nearest, description, arena);
    description->speed = w->jobs[0].speed;
  }
  if (traced && !arena->failed && ifit_rig_distorts(&experiment->rig))
    describe_true_loop(experiment->data, w, description->series, arena);
  if (traced && !arena->failed)
    ifit_warn_of_missed_pull(description, experiment->name, warnings);
  free(w);
  ifit_arena_free(&work);
  return traced;
}

const ifit_kind ifit_loop_kind = {
    .name = "loop",
    .title = "The loop of one impact",
    .needs = "displacement and force, and --speed",
    .recognition = {.columns = {IFIT_COLUMN_BIT(IFIT_COL_DISPLACEMENT),
                                IFIT_COLUMN_BIT(IFIT_COL_FORCE)},
                    .precedence = 50,
                    .needs_cues = IFIT_CUE_SPEED},
    .expects = {.length = IFIT_LENGTH_IS_DISPLACEMENT},
    .load = load,
    .residuals = residuals,
    .reweigh = reweigh,
    .describe = describe,
};
