/* The residuals of a loop, and its part of a result. */
#include "experiment/loop/loop.h"

#include "core/escape.h"
#include "io/json.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SEGMENTS = 400, MOST_STEPS = 4096, OVERSHOOTS = 2 };
static const size_t segments_at[IFIT_FIDELITY_COUNT] = {24, 80, MOST_SEGMENTS};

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
    /* Closer together at first touch and after the turn, where the force can change abruptly. */
    const double share = (double)i / (double)half, eased = share * (0.4 + 0.6 * share);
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
  p[0] = (loop_point){pulls || p[1].f > 1e-9 ? 0 : -1, 0};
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
  /* No measured point lies near a tip that goes too far, so it counts as a tenth of them. */
  const double weight = sqrt(points / 10);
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

/* Sets two keys to the points' displacements and forces, in SI. */
static json_t *with_points(json_t *object, const char *x_key, const char *f_key, const loop *data,
                           const loop_point *points, size_t count, size_t every) {
  json_t *x = json_array(), *f = json_array();
  for (size_t i = 0; i < count; i += every) {
    json_array_append_new(x, ifit_json_number(points[i].x * data->scale.x));
    json_array_append_new(f, ifit_json_number(points[i].f * data->scale.f));
  }
  json_object_set_new(object, x_key, x);
  json_object_set_new(object, f_key, f);
  return object;
}

static json_t *describe_fit(const loop *data, const loop_curve *curve, double *distances,
                            loop_point *nearest) {
  const loop_record *record = &data->records[IFIT_EXACT];
  ifit_loop_distances(record, curve, distances, nearest);
  json_t *lines = json_array();
  double squares = 0;
  for (size_t i = 0; i < record->count; i++) {
    json_array_append_new(lines, json_integer((json_int_t)data->lines[i]));
    squares += distances[i] * distances[i] / (double)record->count;
  }
  json_t *quantity = json_pack("{ss ss ss ss so}", "name", "force", "unit", "N", "axis",
                               "displacement", "axis_unit", "m", "line", lines);
  with_points(quantity, "at", "measured", data, record->points, record->count, 1);
  with_points(quantity, "fitted_at", "fitted", data, nearest, record->count, 1);
  json_object_set_new(quantity, "distance", ifit_json_numbers(distances, record->count));
  json_object_set_new(quantity, "curve",
                      with_points(json_object(), "at", "value", data, curve->points + 1,
                                  2 * curve->segments + 1, 2));
  return json_pack("{sf s{so} s[o]}", "speed", data->speed, "rmse", "distance",
                   ifit_json_number(sqrt(squares)), "quantities", quantity);
}

static bool describe(const ifit_experiment *experiment, const ifit_contact *contact, json_t *result,
                     ifit_warnings *warnings, ifit_error *error) {
  const loop *data = experiment->data;
  ifit_arena arena = {0};
  workspace *w = IFIT_NEW(&arena, workspace, 1);
  double *distances = IFIT_NEW(&arena, double, experiment->points);
  loop_point *nearest = IFIT_NEW(&arena, loop_point, experiment->points);
  loop_curve curve = {MOST_SEGMENTS};
  bool done = !arena.failed || ifit_no_memory(error);
  if (done) {
    integrate(experiment, &(ifit_request){IFIT_EXACT, {1e-6, .searching = true}, contact, 1}, w);
    done =
        trace_curve(data, w, 0, &curve) ||
        ifit_fail(error, "%s: the fitted law cannot be integrated at this speed", experiment->name);
  }
  if (done && w->outcomes[0].ending != IFIT_ENDED_APART)
    ifit_warn(warnings, "no-separation", "%s: the fitted law does not separate.", experiment->name);
  done = done &&
         (json_object_update_new(result, describe_fit(data, &curve, distances, nearest)) == 0 ||
          ifit_no_memory(error));
  ifit_arena_free(&arena);
  return done;
}

static bool recognises(const ifit_table *table, const ifit_options *options) {
  return ifit_table_has(table, IFIT_COL_DISPLACEMENT) && ifit_table_has(table, IFIT_COL_FORCE) &&
         (ifit_options_get(options, "speed") || ifit_options_get(options, "kind"));
}

const ifit_kind ifit_loop_kind = {
    .name = "loop",
    .title = "The loop of one impact",
    .needs = "displacement and force, and --speed",
    .recognises = recognises,
    .load = load,
    .residuals = residuals,
    .describe = describe,
};
