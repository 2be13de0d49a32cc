/* The descriptor of a track, with its unknowns and its residuals. */
#include "experiment/rig/impact.h"
#include "experiment/track/describe.h"
#include "experiment/track/filter.h"
#include "experiment/track/load.h"
#include "experiment/track/scale.h"
#include "experiment/track/scatter.h"
#include "experiment/unknowns.h"

#include <math.h>

/* Of the residuals, the surface and the two accelerations each use up one, and that of the contacts
 * that reach into the flights measures nothing. */
enum { UNMEASURED_ROWS = 4 };

/* The residuals are in units of the noise. Their scale is limited for a record that has none. */
static const double largest_scale = 1e4;

/* A scale's own doubt that is below this share of the incline's adds under 1% to it. As an unknown
 * it could be narrower than the steps of a derivative. */
static const double negligible_doubt = 0.1;

/* An incline with a tolerance gives the gravity, unless the record took its scale from that. */
static bool follows_incline(const ifit_experiment *experiment) {
  const track *data = experiment->data;
  return ifit_rig_has(&experiment->rig, IFIT_RIG_INCLINE) && !data->scaled_by_gravity;
}

/* Whether the acceleration is one of the track's own unknowns. */
static bool is_own(const ifit_experiment *experiment, int which) {
  const track *data = experiment->data;
  return !data->flights.held[which] && !(which == GRAVITY && follows_incline(experiment));
}

/* The surface on the file's axis, and then the accelerations that are estimated. */
static void declare_unknowns(ifit_experiment *experiment, track *data) {
  const double surface = data->direction * data->extent.surface;
  const double gravity = data->flights.motion.gravity, friction = data->flights.motion.friction;
  const double deepest = data->speeds.fastest * data->extent.longest / M_PI;
  ifit_unknown *next = data->unknowns;
  *next++ = (ifit_unknown){"surface",        "m",
                           surface,          {surface - data->range, surface + data->range},
                           .scale = deepest, .eliminable = true};
  if (is_own(experiment, GRAVITY))
    *next++ = (ifit_unknown){
        "gravity",         "m/s^2", gravity, {gravity / 2, 2 * gravity}, .scale = gravity / 10,
        .eliminable = true};
  /* Noise can make the estimate of a small friction negative. */
  if (is_own(experiment, FRICTION))
    *next++ = (ifit_unknown){
        "friction",        "m/s^2", friction, {-gravity, gravity}, .scale = gravity / 10,
        .eliminable = true};
  next += ifit_declare_scale(&data->pixel, (int)(next - data->unknowns), next);
  experiment->unknowns = data->unknowns;
  experiment->unknown_count = (int)(next - data->unknowns);
}

static track_shared requested_shared(const ifit_experiment *experiment, const ifit_request *request,
                                     int c) {
  const track *data = experiment->data;
  track_shared shared = {data->direction * ifit_requested_unknown(experiment, request, c, 0),
                         {NAN, NAN}};
  for (int which = GRAVITY, index = 1; which <= FRICTION; which++)
    if (is_own(experiment, which))
      shared.acceleration[which] = ifit_requested_unknown(experiment, request, c, index++);
  if (follows_incline(experiment))
    shared.acceleration[GRAVITY] =
        ifit_track_gravity(experiment, request, c) / ifit_track_scale(experiment, request, c);
  return shared;
}

static void report_shared(const ifit_experiment *experiment, const ifit_request *request, int c,
                          const track_shared *shared) {
  const track *data = experiment->data;
  ifit_report_unknown(experiment, request, c, 0, data->direction * shared->surface);
  for (int which = GRAVITY, index = 1; which <= FRICTION; which++)
    if (is_own(experiment, which))
      ifit_report_unknown(experiment, request, c, index++, shared->acceleration[which]);
}

static void residuals(const ifit_experiment *experiment, const ifit_request *request) {
  const track *data = experiment->data;
  const size_t count = experiment->layout[request->fidelity].residual_count;
  track_workspace *w = request->scratch;
  for (int c = 0; c < request->count; c++) {
    double *row = request->rows + (size_t)c * request->stride;
    track_solution solution = {requested_shared(experiment, request, c)};
    const double scale = ifit_track_scale(experiment, request, c);
    const bool known =
        ifit_rebound_tabulate(&w->table, experiment, request, c, &data->flights.motion,
                              ifit_range_at_scale(data->speeds, scale));
    if (known)
      solution = ifit_track_filter(data, request->fidelity, &solution.shared, w, row);
    for (size_t i = 0; i < count; i++)
      row[i] = known ? solution.stands_for * row[i] : NAN;
    report_shared(experiment, request, c, &solution.shared);
    if (request->log_deviations)
      request->log_deviations[c] = solution.log_determinant / 2;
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
  data->scaled_by_gravity = data->pixel.doubt > 0 && !source->settings->pixel.setting;
  if (data->scaled_by_gravity &&
      data->pixel.doubt < negligible_doubt * ifit_track_gravity_doubt(experiment))
    data->pixel.doubt = 0;
  ifit_offer_slope(&experiment->rig, &experiment->setup);
  declare_unknowns(experiment, data);

  const double points = (double)ifit_track_residual_count(data, IFIT_EXACT) - UNMEASURED_ROWS;
  const double scale = fmin(data->range / data->flights.noise, largest_scale);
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

const ifit_kind ifit_track_kind = {
    .name = "track",
    .title = "The position of a bouncing body",
    .infers_durations = true,
    .sees_only_motion = true,
    .picks_impacts = true,
    .needs = "time and position",
    .recognition = {.columns = {IFIT_COLUMN_BIT(IFIT_COL_TIME),
                                IFIT_COLUMN_BIT(IFIT_COL_POSITION) |
                                    IFIT_COLUMN_BIT(IFIT_COL_DISPLACEMENT)},
                    .precedence = 20},
    .expects = {.length = IFIT_LENGTH_IS_POSITION,
                .time_first = true,
                .signal = IFIT_SIGNAL_IS_POSITION},
    .load = load,
    .residuals = residuals,
    .reweigh = ifit_track_reweigh,
    .describe = ifit_track_describe,
};
