/* How far to trust the predictions of a stored fit. */
#include "command/simulate/simulation.h"
#include "infer/bands.h"
#include "io/json.h"
#include "result/json_result.h"

#include <math.h>

/* A band takes dozens of impacts. Longer lists than this interpolate its width. */
enum { MOST_NODES = 256 };

static ifit_range range_of(ifit_list speeds) {
  ifit_range range = {INFINITY, 0};
  for (size_t i = 0; i < speeds.count; i++)
    range = (ifit_range){fmin(range.low, speeds.values[i]), fmax(range.high, speeds.values[i])};
  return range;
}

void ifit_forecast_warn(const ifit_simulation *simulation) {
  const ifit_model *model = simulation->model;
  const json_t *stored = json_object_get(json_object_get(simulation->fit, "inference"), "speeds");
  const double low = ifit_json_value(json_array_get(stored, 0)),
               high = ifit_json_value(json_array_get(stored, 1));
  const ifit_range asked = range_of(simulation->speeds);
  const bool below = asked.low < 0.999 * low;
  const bool above = asked.high > 1.001 * high;
  if (!model->on_warning || (!below && !above))
    return;
  ifit_text text = {0};
  ifit_text_printf(&text,
                   "%.4g m/s is outside the measured speeds, %.4g to %.4g m/s. This extrapolation "
                   "holds only if the law does, and no band allows for that.",
                   above ? asked.high : asked.low, low, high);
  model->on_warning(model->warning_context, "extrapolation", ifit_text_view(&text));
  ifit_text_free(&text);
}

/* Stored base parameters are for the fit's mass or, if it had none, for any. */
static bool read_spread(const ifit_simulation *simulation, ifit_spread *spread) {
  const json_t *fit = simulation->fit;
  const ifit_contact *contact = &simulation->model->contact;
  ifit_contact like = *contact;
  const double first = ifit_json_value(json_object_get(fit, "mass"));
  const double second = ifit_json_value(json_object_get(fit, "mass2"));
  const bool any_mass = json_is_true(json_object_get(fit, "per_kilogram")) &&
                        ifit_options_get(simulation->options, "mass");
  like.mass = any_mass ? like.mass : second > 0 ? first * second / (first + second) : first;
  if (!ifit_spread_read(spread, json_object_get(fit, "inference"), &like))
    return false;
  for (int i = 0; i < spread->count; i++)
    spread->laws[i] = ifit_contact_with_mass(&spread->laws[i], contact->mass);
  return true;
}

/* The band about the outputs: as a difference for cor, and as a factor for the others. */
static ifit_impact_band relative_band(const ifit_model *model, const ifit_spread *spread,
                                      double speed) {
  ifit_outcome fit, others[IFIT_MOST_SPREAD];
  ifit_integrate(&(ifit_job){&model->contact, &model->setup.loading, speed}, 1, &ifit_band_accuracy,
                 &fit);
  ifit_spread_integrate(spread, &model->setup.loading, speed, others);
  ifit_impact_band band;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const double value = fmax(0, ifit_output_value(&fit, output));
    const ifit_range ends = ifit_band_of_output(spread, others, output, value);
    band.of[output] = output == IFIT_COR ? (ifit_range){ends.low - value, ends.high - value}
                                         : (ifit_range){ends.low / value, ends.high / value};
  }
  return band;
}

static double between(double a, double b, double share) {
  return share == 0 ? a : a * (1 - share) + b * share;
}

static ifit_impact_band band_about(const ifit_impact *impact, const ifit_impact_band *node,
                                   double share) {
  const double values[] = {impact->cor, impact->duration, impact->max_compression,
                           impact->peak_force};
  const ifit_impact_band *next = share > 0 ? node + 1 : node;
  ifit_impact_band band;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const double low = between(node->of[output].low, next->of[output].low, share);
    const double high = between(node->of[output].high, next->of[output].high, share);
    const double cor = impact->separated ? impact->cor : 0;
    band.of[output] = output == IFIT_COR
                          ? (ifit_range){fmax(0, cor + low), cor + high}
                          : (ifit_range){values[output] * low, values[output] * high};
  }
  return band;
}

static bool fill_bands(const ifit_simulation *simulation, const ifit_spread *spread,
                       const ifit_impact *impacts, ifit_impact_band *bands) {
  ifit_model *model = simulation->model;
  const ifit_list speeds = simulation->speeds;
  const bool on_grid = speeds.count > MOST_NODES;
  const size_t count = on_grid ? MOST_NODES : speeds.count;
  const ifit_range range = range_of(speeds);
  const double step = log(range.high / range.low) / (MOST_NODES - 1) + 1e-12;
  ifit_impact_band *nodes = IFIT_NEW(&model->arena, ifit_impact_band, count);
  if (!nodes)
    return false;
#pragma omp parallel for schedule(dynamic) num_threads(model->threads)
  for (size_t i = 0; i < count; i++)
    nodes[i] = relative_band(model, spread,
                             on_grid ? range.low * exp(step * (double)i) : speeds.values[i]);
  for (size_t i = 0; i < speeds.count; i++) {
    const double place = on_grid ? log(speeds.values[i] / range.low) / step : (double)i;
    bands[i] = band_about(&impacts[i], nodes + (size_t)place, place - floor(place));
  }
  return true;
}

bool ifit_forecast_bands(const ifit_simulation *simulation, const ifit_impact *impacts,
                         const ifit_impact_band **bands, ifit_error *error) {
  static const char *const answers[] = {"no", "yes", NULL};
  ifit_arena *arena = &simulation->model->arena;
  int wanted = -1;
  *bands = NULL;
  if (!ifit_options_choice(simulation->options, "bands", answers, &wanted, error))
    return false;
  ifit_spread *spread = IFIT_NEW(arena, ifit_spread, 1);
  if (!spread)
    return ifit_no_memory(error);
  if (wanted == 0 || ifit_options_get(simulation->options, "set") ||
      !read_spread(simulation, spread))
    return wanted != 1 ||
           ifit_reject(error, "--bands: these need a law taken --from a result that has intervals, "
                              "and unchanged by --set; fit again without --uncertainty none");
  ifit_impact_band *all = IFIT_NEW(arena, ifit_impact_band, simulation->speeds.count);
  *bands = all;
  return (all && fill_bands(simulation, spread, impacts, all)) || ifit_no_memory(error);
}
