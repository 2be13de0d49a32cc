#include "result/forecast.h"

#include "result/evidence.h"

#include <math.h>

/* A speed this near the measured range, relative to it, is only rounded differently. */
static const double rounding_margin = 1e-3;

/* A band takes dozens of impacts. Longer lists than this interpolate its width. */
enum { MOST_NODES = 256 };

static ifit_range range_of(ifit_list speeds) {
  ifit_range range = {INFINITY, 0};
  for (size_t i = 0; i < speeds.count; i++)
    range = (ifit_range){fmin(range.low, speeds.values[i]), fmax(range.high, speeds.values[i])};
  return range;
}

void ifit_warn_beyond_data(const ifit_model *model, const ifit_fit_result *fit, ifit_list speeds) {
  const ifit_range measured = fit->inference.speeds, asked = range_of(speeds);
  const bool below = asked.low < (1 - rounding_margin) * measured.low;
  const bool above = asked.high > (1 + rounding_margin) * measured.high;
  if (!model->on_warning || (!below && !above))
    return;
  ifit_text text = {0};
  ifit_text_printf(&text,
                   "%.4g m/s is outside the measured speeds, %.4g to %.4g m/s. This extrapolation "
                   "holds only if the law does, and no band allows for that.",
                   above ? asked.high : asked.low, measured.low, measured.high);
  model->on_warning(model->warning_context, "extrapolation", ifit_text_view(&text));
  ifit_text_free(&text);
}

bool ifit_model_spread(const ifit_model *model, const ifit_fit_result *fit, bool any_mass,
                       ifit_spread *spread) {
  ifit_contact like = model->contact;
  if (!any_mass)
    like.mass = ifit_fit_effective_mass(fit);
  if (!ifit_fit_spread(fit, &like, spread))
    return false;
  for (int i = 0; i < spread->count; i++)
    spread->laws[i] = ifit_contact_with_mass(&spread->laws[i], model->contact.mass);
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

/* An open end of `b` must not spoil an `a` that is asked for exactly. */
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

bool ifit_add_bands(ifit_impact_table *table, const ifit_spread *spread, ifit_arena *arena) {
  const ifit_list speeds = table->speeds;
  const bool on_grid = speeds.count > MOST_NODES;
  const size_t count = on_grid ? MOST_NODES : speeds.count;
  const ifit_range range = range_of(speeds);
  /* The grid is even in log(speed), and reaches just past the fastest. */
  const double step = log(range.high / range.low) / (MOST_NODES - 1) + 1e-12;
  ifit_impact_band *nodes = IFIT_NEW(arena, ifit_impact_band, count);
  table->bands = IFIT_NEW(arena, ifit_impact_band, speeds.count);
  if (arena->failed)
    return false;
#pragma omp parallel for schedule(dynamic) num_threads(table->model->threads)
  for (size_t i = 0; i < count; i++)
    nodes[i] = relative_band(table->model, spread,
                             on_grid ? range.low * exp(step * (double)i) : speeds.values[i]);
  for (size_t i = 0; i < speeds.count; i++) {
    const double place = on_grid ? log(speeds.values[i] / range.low) / step : (double)i;
    table->bands[i] = band_about(&table->impacts[i], nodes + (size_t)place, place - floor(place));
  }
  return true;
}
