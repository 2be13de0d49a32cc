#include "result/evidence.h"

#include "law/values.h"

#include <math.h>
#include <string.h>

/* A band whose ends are further apart than this leaves a quantity undetermined. */
static const double widest_useful_ratio = 10;

ifit_range ifit_measured_speeds(const ifit_fit_result *fit) {
  const ifit_range found = ifit_fit_speeds(fit), stated = fit->inference.speeds;
  /* Cycles alone have no impact speed. */
  if (found.high == 0 && fit->experiment_count > 0)
    return (ifit_range){0, 0};
  if (stated.low > 0)
    return (ifit_range){stated.low, isfinite(stated.high) ? stated.high : stated.low};
  return found.high > 0 ? found : (ifit_range){0, 0};
}

/* The coefficients of links come last, so the plain law at the central conditions is the rest. */
static bool add_law(ifit_spread *spread, const ifit_fit_result *fit, ifit_list base, double scale,
                    const ifit_contact *like) {
  if (fit->links.count > 0 && base.count > (size_t)like->law->parameter_count)
    base.count = (size_t)like->law->parameter_count;
  if (base.count != (size_t)like->law->parameter_count || !(scale >= 0))
    return false;
  ifit_contact *contact = &spread->laws[spread->count];
  *contact = *like;
  spread->scale[spread->count++] = scale;
  for (size_t slot = 0; slot < base.count; slot++) {
    const ifit_range range = ifit_admissible_range(&like->law->parameters[slot]);
    contact->base[slot] = base.values[slot];
    if (!(base.values[slot] >= range.low && base.values[slot] <= range.high))
      return false;
  }
  return true;
}

static bool spread_of_draws(const ifit_draws *draws, double level, const ifit_contact *like,
                            ifit_spread *spread) {
  *spread = (ifit_spread){.level = level};
  for (size_t i = 0, count = ifit_draw_count(draws); i < count && i < IFIT_MOST_SPREAD; i++) {
    spread->laws[i] = *like;
    spread->scale[spread->count++] = 1;
    if (!ifit_draw_contact(draws, i, &spread->laws[i]))
      return false;
  }
  return spread->count > 0;
}

bool ifit_fit_spread(const ifit_fit_result *fit, const ifit_contact *like, ifit_spread *spread) {
  const ifit_region_result *region = fit->inference.region;
  if (region && region->draws && fit->uncertainty == IFIT_BY_POSTERIOR)
    return spread_of_draws(region->draws, fit->level, like, spread);
  if (!region || !region->axis_ends || !region->edge)
    return false;
  if (region->axis_end_count % 2 != 0 ||
      region->axis_end_count + region->edge_count > IFIT_MOST_SPREAD)
    return false;
  *spread = (ifit_spread){(int)(region->axis_end_count / 2)};
  for (size_t i = 0; i < region->axis_end_count; i++)
    if (!add_law(spread, fit, region->axis_ends[i].law, region->axis_ends[i].scale, like))
      return false;
  for (size_t i = 0; i < region->edge_count; i++)
    if (!add_law(spread, fit, region->edge[i], 1, like))
      return false;
  return true;
}

bool ifit_fit_scatter(const ifit_fit_result *fit, const ifit_contact *like, ifit_spread *spread) {
  const ifit_population_result *population = fit->specimens.population;
  const size_t count = population ? population->axis_end_count : 0;
  if (count == 0 || count % 2 != 0 || count > IFIT_MOST_SPREAD)
    return false;
  *spread = (ifit_spread){(int)(count / 2)};
  for (size_t i = 0; i < count; i++)
    if (!add_law(spread, fit, population->axis_ends[i], 1, like))
      return false;
  return true;
}

/* Whether it was fitted to a duration, a depth or a force. */
static bool measures_contact(const ifit_experiment_result *experiment) {
  const ifit_description *description = &experiment->description;
  for (size_t i = 0; i < description->series_count && !experiment->validates; i++)
    if (strcmp(description->series[i].name, ifit_output_name(IFIT_COR)) != 0)
      return true;
  return false;
}

/* Whether the band on the duration is of use, in the middle of the measured speeds. */
static bool band_bounds_duration(const ifit_fit_result *fit, const ifit_law *law) {
  const ifit_range speeds = ifit_measured_speeds(fit);
  const double speed = sqrt(speeds.low * speeds.high);
  ifit_contact fitted = ifit_blank_contact(law, 1);
  for (int slot = 0; slot < law->parameter_count; slot++) {
    fitted.base[slot] = ifit_fit_value(fit, law, slot, IFIT_BASE);
    if (!isfinite(fitted.base[slot]))
      return false;
  }
  ifit_spread spread;
  if (!(speed > 0) || !ifit_fit_spread(fit, &fitted, &spread) || spread.count == 0)
    return false;
  const ifit_loading unloaded = {0};
  ifit_outcome best, outcomes[IFIT_MOST_SPREAD];
  ifit_integrate(&(ifit_job){&fitted, &unloaded, speed}, 1, &(ifit_accuracy){1e-6}, &best);
  ifit_spread_integrate(&spread, &unloaded, speed, outcomes);
  const ifit_range band = ifit_band_of_output(&spread, outcomes, IFIT_DURATION, best.duration);
  return band.low > 0 && band.high < widest_useful_ratio * band.low;
}

static bool is_settled(const ifit_parameter_result *parameter) {
  return parameter && parameter->estimate.standing != IFIT_IS_UNDETERMINED;
}

/* The status of k is not enough. Its unit holds an exponent, and it trades against hysteresis, so
 * it may be open by decades while a measured time, depth or force pins the contact down. Without
 * those, a narrow time scale proves nothing: a soft contact's sag under gravity can mimic a trend
 * in restitution. */
bool ifit_knows_stiffness(const ifit_fit_result *fit, const ifit_law *law) {
  const ifit_parameter *stiffness = &law->parameters[ifit_stiffness_slot(law)];
  const ifit_parameter_result *time =
      ifit_parameter_in(&fit->parameters[IFIT_BASE], stiffness->base);
  for (size_t i = 0; i < fit->experiment_count; i++) {
    const ifit_experiment_result *experiment = &fit->experiments[i];
    const bool inferred = experiment->kind && experiment->kind->infers_durations;
    if (inferred ? is_settled(time) || band_bounds_duration(fit, law)
                 : measures_contact(experiment))
      return true;
  }
  if (time && time->estimate.standing == IFIT_IS_FIXED)
    return true;
  return is_settled(ifit_parameter_in(&fit->parameters[IFIT_PHYSICAL], stiffness->physical));
}

bool ifit_has_nominal_mass(const ifit_fit_result *fit) {
  return ifit_has_warning(&fit->warnings, "nominal-mass");
}

double ifit_stated_radius(const ifit_fit_result *fit) {
  double diameter = 0;
  for (size_t i = 0; i < fit->experiment_count; i++) {
    const double stated = fit->experiments[i].diameter;
    if (stated > 0 && diameter > 0 && stated != diameter)
      return 0;
    diameter = fmax(diameter, stated);
  }
  return diameter / 2;
}

/* A law's likelihood against the best one's is exp(-delta_aicc / 2). It is rejected where that is
 * below 1 - level, which for 95% is a difference of 6. */
bool ifit_is_plausible(const ifit_fit_result *fit) {
  return fit->place && (fit->place->tied || fit->place->delta_aicc <= -2 * log(1 - fit->level));
}
