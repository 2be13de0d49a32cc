/* In the linear view, an estimate is a weighted sum of the measurements and of the priors' centres.
 * With C its covariance and r the slope of a prior's residual, that prior adds (r' C s)^2 to the
 * variance s' C s of a quantity whose slope is s. */
#include "infer/prior_share.h"

#include "core/algebra.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* The share of a variance beyond which it is the priors' doing. */
static const double mostly = 0.5;

/* Data that give less than this share of the information cannot contradict a prior. */
static const double least_information = 0.005;

static const ifit_prior *prior_of(const ifit_region *region, int slot) {
  return &region->map->source.limits->priors[slot];
}

/* That of the parameter which has a slot's prior, or NULL. */
static const ifit_profile *profile_of(const ifit_region *region, int slot) {
  const ifit_prior *prior = prior_of(region, slot);
  if (!prior->setting)
    return NULL;
  const ifit_profile *own = ifit_region_profile(region, (ifit_parameter_id){slot, prior->form});
  return own ? own : ifit_region_profile(region, (ifit_parameter_id){slot, IFIT_PHYSICAL});
}

/* The change in a prior's residual for each unit of the profile's scale. */
static double residual_rate(const ifit_region *region, const ifit_profile *profile) {
  const double step = 1e-6, *optimum = region->likelihood->optimum;
  const ifit_map *map = region->map;
  const int slot = profile->quantity.id.slot;
  const ifit_prior *prior = prior_of(region, slot);
  double moved[IFIT_MAX_PARAMETERS];
  size_t j = 0;
  for (size_t k = 1; k < map->law.dimension; k++)
    j = fabs(profile->slope[k]) > fabs(profile->slope[j]) ? k : j;
  ifit_copy(moved, optimum, map->law.dimension);
  moved[j] += moved[j] + step > map->upper[j] ? -step : step;
  const ifit_quantity quantity = {map, {slot, prior->form}};
  return (ifit_prior_deviations(prior, ifit_quantity_at(&quantity, moved)) -
          ifit_prior_deviations(prior, ifit_quantity_at(&quantity, optimum))) /
         ((moved[j] - optimum[j]) * profile->slope[j]);
}

/* The width of the prior's own interval within the allowed values, in its deviations. */
static double prior_width(const ifit_prior *prior, ifit_range allowed, double level) {
  const double low = ifit_prior_deviations(prior, allowed.low);
  const double high = ifit_prior_deviations(prior, allowed.high);
  if (prior->shape == IFIT_UNIFORM)
    return level * (high - low);
  const double below = gsl_cdf_ugaussian_P(low), within = gsl_cdf_ugaussian_P(high) - below;
  return gsl_cdf_ugaussian_Pinv(below + within * (1 + level) / 2) -
         gsl_cdf_ugaussian_Pinv(below + within * (1 - level) / 2);
}

/* This holds where the linear view does not, for the parameter that has the prior. */
static bool is_about_as_wide(const ifit_region *region, const ifit_profile *profile) {
  const ifit_prior *prior = prior_of(region, profile->quantity.id.slot);
  const ifit_range interval = ifit_profile_interval(profile), allowed = profile->quantity.allowed;
  const double width = ifit_prior_deviations(prior, fmin(interval.high, allowed.high)) -
                       ifit_prior_deviations(prior, fmax(interval.low, allowed.low));
  return pow(width / prior_width(prior, allowed, region->linear->level), 2) > mostly;
}

/* Another slot's prior is blamed only where the data alone would leave a decade open, since
 * knowing more must not make a parameter undetermined. Taking a prior out adds
 * (r' C s)^2 / (1 - r' C r) to the variance. */
static bool rests_on_given(const ifit_region *region, const ifit_profile *profile) {
  const ifit_map *map = region->map;
  const double whole = ifit_slope_covariance(region, profile->slope, profile->slope);
  double from_priors = 0, without = whole;
  for (int slot = 0; slot < ifit_map_law(map)->parameter_count; slot++) {
    const ifit_profile *held = profile_of(region, slot);
    if (!held)
      continue;
    const ifit_prior *prior = prior_of(region, slot);
    const bool own = held == profile && (held->quantity.id.form == prior->form ||
                                         ifit_has_one_form(&ifit_map_law(map)->parameters[slot]));
    /* The linear view holds a uniform prior only by a room that is wider than its deviation. */
    const double rate = residual_rate(region, held);
    const double variance = rate * rate * ifit_slope_covariance(region, held->slope, held->slope);
    /* An interval may also be wide because it joins optima that the data pin down, each by itself.
     */
    if (own)
      return is_about_as_wide(region, profile) && (region->optimum_count == 0 || variance > mostly);
    const double added = pow(rate * ifit_slope_covariance(region, held->slope, profile->slope), 2);
    if (slot == profile->quantity.id.slot && ifit_prior_has_residual(prior) &&
        added > mostly * whole)
      return true;
    from_priors += added / fmax(1, variance);
    without += ifit_prior_has_residual(prior) ? added / fmax(1e-9, 1 - variance) : 0;
  }
  return from_priors > mostly * whole && 2 * region->linear->quantile * sqrt(without) > M_LN10;
}

ifit_interval_source ifit_source_of(const ifit_region *region, const ifit_profile *profile) {
  if (rests_on_given(region, profile))
    return IFIT_FROM_GIVEN_PRIOR;
  const ifit_stop low = profile->flanks[IFIT_DOWN].stop, high = profile->flanks[IFIT_UP].stop;
  const bool open = low == IFIT_NONE_STOPS || high == IFIT_NONE_STOPS ||
                    (low != IFIT_DATA_STOP && high != IFIT_DATA_STOP);
  return open && profile->method == IFIT_BY_POSTERIOR ? IFIT_FROM_DEFAULT_PRIOR : IFIT_FROM_DATA;
}

/* The fit has moved towards the prior, which leaves its residual the variance 1 - r' C r. */
double ifit_prior_conflict(const ifit_region *region, int slot) {
  const ifit_prior *prior = prior_of(region, slot);
  const ifit_profile *held = profile_of(region, slot);
  if (!held || !ifit_prior_has_residual(prior))
    return 0;
  const ifit_quantity quantity = {region->map, {slot, prior->form}};
  const double value = ifit_quantity_at(&quantity, region->likelihood->optimum);
  const double leverage =
      pow(residual_rate(region, held), 2) * ifit_slope_covariance(region, held->slope, held->slope);
  /* A prior that a bound cuts off has its peak there. */
  const ifit_range allowed = ifit_space_limits(&region->map->law, quantity.id);
  const double peak = fmax(allowed.low, fmin(allowed.high, prior->centre));
  return fabs(ifit_prior_deviations(prior, value) - ifit_prior_deviations(prior, peak)) /
         sqrt(fmax(least_information, 1 - leverage));
}
