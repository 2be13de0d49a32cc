/* The residuals of a track. */
#include "experiment/track/track.h"

#include <math.h>
#include <stdlib.h>

/* The search runs with this much scatter, which forgives a law its small faults. */
static const double first_scatter[SCATTER_COUNT] = {0.005, 0.02, 0.005};

/* It is then chosen from these powers of the root of 2, times that. */
enum { LEAST_STEP = -24, LAST_STEP = 12 };

static void residuals(const ifit_experiment *experiment, const ifit_request *request) {
  const track *data = experiment->data;
  track_workspace *w = request->scratch;
  for (int c = 0; c < request->count; c++) {
    double *row = request->rows + (size_t)c * request->stride;
    if (ifit_rebound_tabulate(&w->table, experiment, request, c, &data->flights.motion,
                              data->speeds))
      ifit_track_filter(data, request->fidelity, w, row);
    else
      for (size_t i = 0; i < experiment->layout[request->fidelity].residual_count; i++)
        row[i] = NAN;
  }
}

static void choose_scatter(track *data, track_workspace *w, int which) {
  double best = data->scatter[which], least = INFINITY;
  for (int step = LEAST_STEP; step <= LAST_STEP; step++) {
    data->scatter[which] = first_scatter[which] * pow(2, step / 2.0);
    /* The law was fitted under another scatter, so a small gain is no sign of one. */
    const double deviance =
        ifit_track_filter(data, IFIT_FINE, w, NULL).deviance + (step > LEAST_STEP ? 3 : 0);
    if (deviance < least) {
      least = deviance;
      best = data->scatter[which];
    }
  }
  data->scatter[which] = best;
}

/* The flights give the sensor's noise. The scatter of the bounces shows only against a law. */
static bool reweigh(ifit_experiment *experiment, const ifit_contact *contact, const double *noise) {
  (void)noise;
  track *data = experiment->data;
  track_workspace *w = malloc(experiment->layout[IFIT_FINE].scratch_size);
  const bool ready = w && ifit_rebound_tabulate_exactly(&w->table, experiment, contact,
                                                        &data->flights.motion, data->speeds);
  for (int turn = 0; ready && turn < 2 * SCATTER_COUNT; turn++)
    choose_scatter(data, w, turn % SCATTER_COUNT);
  free(w);
  return ready;
}

static bool load(ifit_experiment *experiment, const ifit_source *source, ifit_error *error) {
  track *data = experiment->data = IFIT_NEW(&experiment->arena, track, 1);
  if (!data)
    return ifit_no_memory(error);
  if (!ifit_track_load(experiment, source, data, error))
    return false;
  for (int i = 0; i < SCATTER_COUNT; i++)
    data->scatter[i] = first_scatter[i];
  /* The surface and the two accelerations each take one. */
  const double points = (double)ifit_track_residual_count(data, IFIT_EXACT) - 3;
  const double scale = fmin(data->range / data->flights.noise, 1e4);
  for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT; fidelity++) {
    const size_t count = ifit_track_residual_count(data, fidelity);
    experiment->layout[fidelity] =
        (ifit_layout){1,
                      {{count, points, .scale = scale, .noise_known = true}},
                      count,
                      sizeof(track_workspace) + count * sizeof(track_error)};
  }
  return true;
}

static bool recognises(const ifit_table *table, const ifit_options *options) {
  (void)options;
  return ifit_table_has(table, IFIT_COL_TIME) &&
         (ifit_table_has(table, IFIT_COL_POSITION) || ifit_table_has(table, IFIT_COL_DISPLACEMENT));
}

const ifit_kind ifit_track_kind = {
    .name = "track",
    .needs = "time and position",
    .recognises = recognises,
    .load = load,
    .residuals = residuals,
    .reweigh = reweigh,
    .describe = ifit_track_describe,
};
