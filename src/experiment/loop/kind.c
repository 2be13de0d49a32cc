/* The residuals of a loop, and its part of a result. */
#include "experiment/loop/branches.h"
#include "experiment/loop/distance.h"
#include "experiment/series.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SEGMENTS = 400, MOST_STEPS = 4096, OVERSHOOTS = 2 };
static const size_t segments_at[IFIT_FIDELITY_COUNT] = {24, 80, MOST_SEGMENTS};

/* A branch is sampled at the shares s (a + (1 - a) s) of its time, for even s. With this a, samples
 * lie closer at first touch and after the turn, where the force can change abruptly. */
static const double first_pace = 0.4;

/* A force at first touch above this share of the peak is a damper's jump. */
static const double jump_share = 1e-9;

/* No measured point lies near a tip that goes too far, so it counts as one in so many of them. */
static const double points_per_overshoot = 10;

typedef struct {
  double times[2 * MOST_SEGMENTS + 1];
  ifit_moment moments[2 * MOST_SEGMENTS + 1];
  loop_point points[2 * MOST_SEGMENTS + 4];
} samples;

typedef struct {
  samples samples[IFIT_MAX_CONTACTS];
  ifit_contact contacts[IFIT_MAX_CONTACTS];
  ifit_job jobs[IFIT_MAX_CONTACTS];
  ifit_outcome outcomes[IFIT_MAX_CONTACTS];
  ifit_path paths[IFIT_MAX_CONTACTS];
  ifit_segment steps[IFIT_MAX_CONTACTS][MOST_STEPS];
} workspace;

static void integrate(const ifit_experiment *experiment, const ifit_request *request,
                      workspace *w) {
  const loop *data = experiment->data;
  for (int c = 0; c < request->count; c++) {
    w->contacts[c] = ifit_contact_with_mass(&request->contacts[c], experiment->mass);
    w->paths[c] = (ifit_path){w->steps[c], MOST_STEPS};
    w->jobs[c] = (ifit_job){&w->contacts[c], &experiment->setup.loading, data->speed, &w->paths[c]};
  }
  ifit_accuracy accuracy = request->accuracy;
  accuracy.find_peak = true;
  ifit_integrate(w->jobs, (size_t)request->count, &accuracy, w->outcomes);
}

/* Samples at fixed shares of each branch's time, so that the line moves smoothly with the law. */
static bool trace_curve(const loop *data, workspace *w, int c, loop_curve *curve) {
  const ifit_outcome *outcome = &w->outcomes[c];
  samples *own = &w->samples[c];
  const size_t half = curve->segments, count = 2 * half + 1;
  if (outcome->ending == IFIT_GAVE_UP || w->paths[c].count > MOST_STEPS)
    return false;
  for (size_t i = 0; i <= half; i++) {

    const double share = (double)i / (double)half,
                 eased = share * (first_pace + (1 - first_pace) * share);
    own->times[i] = eased * outcome->turning_time;
    own->times[half + i] =
        outcome->turning_time + eased * (outcome->duration - outcome->turning_time);
  }
  ifit_sample_path(&w->jobs[c], own->times, count, own->moments);
  loop_point *p = curve->points = own->points;
  for (size_t i = 0; i < count; i++)
    p[i + 1] = (loop_point){own->moments[i].state[IFIT_X] / data->scale.x,
                            own->moments[i].force / data->scale.f};
  const bool apart = outcome->ending == IFIT_ENDED_APART, pulls = w->contacts[c].law->pulls;
  /* A damper's force jumps at both ends. */
  p[0] = (loop_point){pulls || p[1].f > jump_share ? 0 : -1, 0};
  p[count + 1] = apart ? (loop_point){p[count].x, 0} : p[count];
  p[count + 2] = apart ? (loop_point){-1, 0} : p[count];
  return true;
}

static void write_residuals(const ifit_experiment *experiment, const ifit_request *request, int c) {
  const loop *data = experiment->data;
  const loop_record *record = &data->records[request->fidelity];
  workspace *w = request->scratch;
  const double points = (double)experiment->points,
               stands_for = sqrt(points / (double)record->count);
  double *row = request->rows + (size_t)c * request->stride;
  loop_curve curve = {segments_at[request->fidelity]};
  const bool traced = trace_curve(data, w, c, &curve);
  if (traced)
    ifit_loop_distances(record, &curve, row, NULL);
  for (size_t i = 0; i < record->count; i++)
    row[i] = traced ? row[i] * stands_for : NAN;

  const double weight = sqrt(points / points_per_overshoot);
  const ifit_outcome *outcome = &w->outcomes[c];
  row[record->count] =
      weight * fmin(0, 1 + data->slack.x - outcome->max_compression / data->scale.x);
  row[record->count + 1] =
      weight * fmin(0, 1 + data->slack.f - outcome->peak_force / data->scale.f);
}

static void residuals(const ifit_experiment *experiment, const ifit_request *request) {
  integrate(experiment, request, request->scratch);
  /* Rough searches have a start for every thread already. */
  for (int c = 0; c < request->count; c++) {
#pragma omp task if (request->fidelity > IFIT_ROUGH && c + 1 < request->count)
    write_residuals(experiment, request, c);
  }
#pragma omp taskwait
}

static bool load(ifit_experiment *experiment, const ifit_source *source, ifit_error *error) {
  loop *data = experiment->data = IFIT_NEW(&experiment->arena, loop, 1);
  if (!data)
    return ifit_no_memory(error);
  if (!ifit_loop_read(experiment, source, data, error))
    return false;
  experiment->points = data->records[IFIT_EXACT].count;
  for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT; fidelity++) {
    const size_t count = data->records[fidelity].count + OVERSHOOTS;
    experiment->layout[fidelity] =
        (ifit_layout){1,
                      {{count, (double)experiment->points, .scale = 1, .serial = true}},
                      count,
                      sizeof(workspace)};
  }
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
  const loop_record *record = &data->records[IFIT_EXACT];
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
  ifit_loop_distances(record, curve, series->distance, nearest);
  double squares = 0;
  for (size_t i = 0; i < count; i++) {
    series->line[i] = data->lines[i];
    squares += series->distance[i] * series->distance[i] / (double)count;
  }
  unscale(data, record->points, count, 1, series->at, series->measured);
  unscale(data, nearest, count, 1, series->fitted_at, series->fitted);
  unscale(data, curve->points + 1, series->curve.count, 2, series->curve.at, series->curve.value);
  ifit_add_rmse(description, "distance", sqrt(squares));
  description->speed = data->speed;
}

static bool trace_exactly(const ifit_experiment *experiment, const ifit_contact *contact,
                          workspace *w, loop_curve *curve, ifit_warnings *warnings,
                          ifit_error *error) {
  integrate(experiment, &(ifit_request){IFIT_EXACT, {1e-6, .searching = true}, contact, 1}, w);
  if (!trace_curve(experiment->data, w, 0, curve))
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
  workspace *w = IFIT_NEW(&work, workspace, 1);
  loop_point *nearest = IFIT_NEW(&work, loop_point, experiment->points);
  loop_curve curve = {MOST_SEGMENTS};
  const bool traced = work.failed ? ifit_no_memory(error)
                                  : trace_exactly(experiment, contact, w, &curve, warnings, error);
  if (traced)
    describe_fit(experiment->data, &curve, nearest, description, arena);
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
    .describe = describe,
};
