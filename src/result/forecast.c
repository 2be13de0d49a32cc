#include "result/forecast.h"

#include "core/parallel.h"
#include "result/evidence.h"

#include <math.h>
#include <string.h>

/* An output depends on a parameter if a large change in that moves it by more than this share. */
static const double least_effect = 1e-4;

static const ifit_range open_band = {-INFINITY, INFINITY};

/* A band takes dozens of impacts. Longer lists than this interpolate its width. */
enum { MOST_NODES = 256 };

static bool is_unexplored(const ifit_band_source *source, const ifit_fit_result *fit, int slot) {
  const ifit_parameter_result *parameter =
      ifit_fit_parameter(fit, source->contact.law->parameters[slot].physical);
  if (!parameter || parameter->estimate.standing != IFIT_IS_UNDETERMINED)
    return false;
  const double base = source->contact.base[slot];
  for (int i = 0; i < source->spread.count; i++)
    if (fabs(source->spread.laws[i].base[slot] - base) > least_effect * fabs(base))
      return false;
  return true;
}

static bool has_stiffness_prior(const ifit_fit_result *fit, const ifit_law *law) {
  for (size_t i = 0; i < fit->settings.count; i++) {
    const ifit_typed_setting *setting = &fit->settings.items[i];
    ifit_parameter_id id;
    if (strcmp(setting->key, "prior") == 0 && ifit_parameter_find(law, setting->name, &id, NULL) &&
        id.slot == ifit_stiffness_slot(law))
      return true;
  }
  return false;
}

/* Restitution alone may limit the time scale on one side, as a contact must end before the next
 * begins. Limits on both sides prove nothing: see ifit_knows_stiffness. */
static void find_stiffness_limits(ifit_band_source *source, const ifit_fit_result *fit) {
  const ifit_law *law = source->contact.law;
  const ifit_parameter_result *time =
      ifit_fit_parameter(fit, law->parameters[ifit_stiffness_slot(law)].base);
  const bool known = ifit_knows_stiffness(fit, law) || has_stiffness_prior(fit, law);
  const bool has_low = time && time->estimate.interval.low > 0;
  const bool has_high = time && isfinite(time->estimate.interval.high);
  source->limits_hardness = known || (has_low && !has_high);
  source->limits_softness = known || (has_high && !has_low);
}

bool ifit_band_source_init(ifit_band_source *source, const ifit_model *model,
                           const ifit_fit_result *fit, bool any_mass) {
  ifit_contact like = source->contact = model->contact;
  if (!any_mass)
    like.mass = ifit_fit_effective_mass(fit);
  ifit_spread *spread = &source->spread;
  if (!ifit_fit_spread(fit, &like, spread))
    return false;
  for (int i = 0; i < spread->count; i++)
    spread->laws[i] = ifit_carry_law(spread->laws[i], fit, &model->sizing, &model->contact);
  if (source->scatter && !ifit_fit_scatter(fit, &like, source->scatter))
    source->scatter = NULL;
  for (int i = 0; source->scatter && i < source->scatter->count; i++)
    source->scatter->laws[i] =
        ifit_carry_law(source->scatter->laws[i], fit, &model->sizing, &model->contact);
  find_stiffness_limits(source, fit);
  for (int slot = 0; slot < like.law->parameter_count; slot++)
    source->unexplored[slot] =
        slot != ifit_stiffness_slot(like.law) && is_unexplored(source, fit, slot);
  return true;
}

static ifit_outcome outcome_of(const ifit_contact *contact, const ifit_loading *loading,
                               double speed) {
  ifit_outcome outcome;
  ifit_integrate(&(ifit_job){contact, loading, speed}, 1, &ifit_band_accuracy, &outcome);
  return outcome;
}

static double value_of(const ifit_outcome *outcome, ifit_output output) {
  return fmax(0, ifit_output_value(outcome, output));
}

/* The law with one value changed by much, within what is admissible. */
static ifit_contact varied(ifit_contact contact, int slot, double speed) {
  double *base = &contact.base[slot];
  const ifit_nature nature = contact.law->parameters[slot].nature;
  const ifit_range range = contact.law->parameters[slot].search;
  if (nature == IFIT_EXPONENT)
    *base += 1;
  else if (nature == IFIT_SHARE && contact.law->typed)
    *base = (*base + (2 * *base > range.low + range.high ? range.low : range.high)) / 2;
  else if (contact.law->parameters[slot].above_stiffness)
    *base *= 2;
  else if (*base != 0)
    *base /= 2;
  else if (nature == IFIT_BALANCE)
    *base = base[-1] / 2;
  else
    *base = 0.5 / pow(speed, ifit_speed_power(contact.law, contact.base, slot));
  return contact;
}

/* Opens the band of each output that depends on something which the spread says nothing of. */
static void open_unknown(const ifit_band_source *source, const ifit_loading *loading, double speed,
                         const ifit_outcome *fit, ifit_impact_band *band) {
  ifit_range *of = band->of;
  if (!source->limits_hardness) {
    of[IFIT_DURATION].low = of[IFIT_MAX_COMPRESSION].low = -INFINITY;
    of[IFIT_PEAK_FORCE].high = INFINITY;
  }
  if (!source->limits_softness) {
    of[IFIT_DURATION].high = of[IFIT_MAX_COMPRESSION].high = INFINITY;
    of[IFIT_PEAK_FORCE].low = -INFINITY;
  }
  for (int slot = 0; slot < source->contact.law->parameter_count; slot++) {
    if (!source->unexplored[slot])
      continue;
    const ifit_contact contact = varied(source->contact, slot, speed);
    const ifit_outcome other = outcome_of(&contact, loading, speed);
    for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
      const double value = value_of(fit, output);
      if (fabs(value_of(&other, output) - value) > least_effect * value)
        band->of[output] = open_band;
    }
  }
}

/* One source's band, and in `fit` the outcome of its fitted law. */
static ifit_impact_band band_of(const ifit_band_source *source, const ifit_loading *loading,
                                double speed, ifit_outcome *fit) {
  ifit_outcome others[IFIT_MOST_SPREAD];
  *fit = outcome_of(&source->contact, loading, speed);
  ifit_spread_integrate(&source->spread, loading, speed, others);
  ifit_impact_band band;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    band.of[output] = ifit_band_of_output(&source->spread, others, output, value_of(fit, output));
  if (source->scatter)
    ifit_spread_integrate(source->scatter, loading, speed, others);
  for (ifit_output output = 0; source->scatter && output < IFIT_OUTPUT_COUNT; output++) {
    const double value = value_of(fit, output);
    band.of[output] = ifit_bands_in_quadrature(
        band.of[output], ifit_band_of_output(source->scatter, others, output, value), output,
        value);
  }
  open_unknown(source, loading, speed, fit, &band);
  return band;
}

/* The band about the first source's outputs: a difference for cor, and a factor for the others. */
static ifit_impact_band relative_band(const ifit_band_source *sources, size_t count,
                                      const ifit_loading *loading, double speed) {
  ifit_outcome fit, rival;
  ifit_impact_band band = band_of(sources, loading, speed, &fit);
  for (size_t i = 1; i < count; i++) {
    const ifit_impact_band more = band_of(&sources[i], loading, speed, &rival);
    for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
      band.of[output] = (ifit_range){fmin(band.of[output].low, more.of[output].low),
                                     fmax(band.of[output].high, more.of[output].high)};
  }
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const double value = value_of(&fit, output);
    const ifit_range ends = band.of[output];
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

ifit_range ifit_table_speeds(const ifit_impact_table *table) {
  ifit_range range = {INFINITY, 0};
  for (const double *v = table->speeds.values; v < table->speeds.values + table->speeds.count; v++)
    range = (ifit_range){fmin(range.low, *v), fmax(range.high, *v)};
  return range;
}

typedef struct {
  const ifit_band_source *sources;
  size_t source_count;
  const ifit_loading *loading;
  const double *speeds;
  ifit_impact_band *nodes;
} band_nodes;

static void find_node(void *context, size_t i) {
  const band_nodes *all = context;
  all->nodes[i] = relative_band(all->sources, all->source_count, all->loading, all->speeds[i]);
}

bool ifit_add_bands(ifit_impact_table *table, const ifit_band_source *sources, size_t source_count,
                    ifit_arena *arena) {
  const ifit_list speeds = table->speeds;
  const bool on_grid = speeds.count > MOST_NODES;
  const size_t count = on_grid ? MOST_NODES : speeds.count;
  const ifit_range range = ifit_table_speeds(table);
  /* The grid is even in log(speed), and reaches just past the fastest. */
  const double step = log(range.high / range.low) / (MOST_NODES - 1) + 1e-12;
  ifit_impact_band *nodes = IFIT_NEW(arena, ifit_impact_band, count);
  table->bands = IFIT_NEW(arena, ifit_impact_band, speeds.count);
  if (arena->failed)
    return false;
  double at[MOST_NODES];
  for (size_t i = 0; i < count; i++)
    at[i] = on_grid ? range.low * exp(step * (double)i) : speeds.values[i];
  ifit_parallel_for(table->model->threads, count, find_node,
                    &(band_nodes){sources, source_count, &table->model->setup.loading, at, nodes});
  for (size_t i = 0; i < speeds.count; i++) {
    const double place = on_grid ? log(speeds.values[i] / range.low) / step : (double)i;
    table->bands[i] = band_about(&table->impacts[i], nodes + (size_t)place, place - floor(place));
  }
  return true;
}
