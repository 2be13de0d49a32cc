/* The residuals of a track. */
#include "experiment/track/track.h"

#include <math.h>

static void residuals(const ifit_experiment *experiment, const ifit_request *request) {
  const track *data = experiment->data;
  const size_t count = experiment->layout[request->fidelity].residual_count;
  track_workspace *w = request->scratch;
  for (int c = 0; c < request->count; c++) {
    double *row = request->rows + (size_t)c * request->stride;
    const bool known = ifit_rebound_tabulate(&w->table, experiment, request, c,
                                             &data->flights.motion, data->speeds);
    const double weight = known ? ifit_track_filter(data, request->fidelity, w, row).stands_for : 0;
    for (size_t i = 0; i < count; i++)
      row[i] = known ? weight * row[i] : NAN;
  }
}

static bool load(ifit_experiment *experiment, const ifit_source *source, ifit_error *error) {
  track *data = experiment->data = IFIT_NEW(&experiment->arena, track, 1);
  if (!data)
    return ifit_no_memory(error);
  if (!ifit_track_load(experiment, source, data, error))
    return false;
  for (int i = 0; i < SCATTER_COUNT; i++)
    data->scatter[i] = ifit_track_first_scatter[i];
  /* The surface and the two accelerations each take one, and the edges measure nothing. */
  const double points = (double)ifit_track_residual_count(data, IFIT_EXACT) - 4;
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
    .title = "The position of a bouncing body",
    .infers_durations = true,
    .needs = "time and position",
    .recognises = recognises,
    .load = load,
    .residuals = residuals,
    .reweigh = ifit_track_reweigh,
    .describe = ifit_track_describe,
};
