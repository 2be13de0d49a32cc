#include "infer/estimates.h"

#include "infer/prior_share.h"

#include <math.h>

typedef struct {
  const ifit_map *map;
  const double *optimum;
  ifit_contact contact;
  const ifit_estimates *done; /* those of the earlier slots */
} context;

static bool spans_a_decade(ifit_range interval) {
  return interval.high > 10 * interval.low;
}

/* The same for a number of either sign. */
static bool is_wide_on_its_scale(const ifit_profile *profile, ifit_range interval) {
  const ifit_quantity *q = &profile->quantity;
  return ifit_quantity_scaled(q, interval.high) - ifit_quantity_scaled(q, interval.low) > M_LN10;
}

/* Limits alone hold it, on both sides. */
static bool is_unchecked(const ifit_profile *profile) {
  return profile->flanks[IFIT_DOWN].stop != IFIT_DATA_STOP &&
         profile->flanks[IFIT_UP].stop != IFIT_DATA_STOP;
}

static bool is_too_wide(const ifit_parameter *parameter, const ifit_estimate *estimate,
                        ifit_range allowed) {
  const double width = estimate->interval.high - estimate->interval.low;
  if (parameter->nature == IFIT_EXPONENT && isinf(allowed.high))
    allowed.high = fmax(parameter->search.high, estimate->value);
  if (!isfinite(width) || (allowed.high > allowed.low && width > (allowed.high - allowed.low) / 2))
    return true;
  const bool is_scale = parameter->nature == IFIT_STIFFNESS || parameter->nature == IFIT_AMOUNT;
  return is_scale && estimate->standing != IFIT_IS_AT_BOUND && spans_a_decade(estimate->interval);
}

/* Whether a coordinate rests on a bound of this slot's own. */
static bool is_on_bound(const context *s, ifit_parameter_id id, double value, ifit_range allowed) {
  if (value == allowed.low || value == allowed.high)
    return true;
  for (ifit_parameter_id other = {id.slot}; other.form < IFIT_MAX_FORMS; other.form++) {
    if (other.form >= IFIT_MATERIAL && !s->map->law.limits->bound[id.slot][other.form].setting)
      continue;
    const ifit_range range = ifit_space_allowed(&s->map->law, &s->contact, other);
    const double twin = ifit_space_value(&s->map->law, &s->contact, other);
    if (range.low < range.high && (twin == range.low || twin == range.high))
      return true;
  }
  return ifit_space_at_default(&s->map->law, s->optimum, id.slot);
}

static const ifit_estimate *amount_of(const context *s, ifit_parameter_id balance) {
  const ifit_parameter_id id = ifit_partner(s->contact.law, balance.slot, balance.form);
  return &s->done->of[id.slot][id.form];
}

/* Returns the range against which the interval is wide or narrow. */
static ifit_range set_interval(const context *s, ifit_parameter_id id, const ifit_profile *profile,
                               ifit_estimate *estimate) {
  const ifit_law *law = s->contact.law;
  const ifit_nature nature = law->parameters[id.slot].nature;
  ifit_range allowed = ifit_space_allowed(&s->map->law, &s->contact, id),
             *interval = &estimate->interval;
  *interval = ifit_profile_interval(profile);
  estimate->method = profile->method;
  if (nature == IFIT_BALANCE) {
    /* It can go wherever its amount lets it. */
    const double most = amount_of(s, id)->interval.high;
    allowed = (ifit_range){fmax(profile->quantity.allowed.low, -most),
                           fmin(profile->quantity.allowed.high, most)};
    *interval = (ifit_range){fmax(interval->low, allowed.low), fmin(interval->high, allowed.high)};
  }
  /* At 0, a slope hides that a physical value is also a multiple of the stiffness. */
  const ifit_range stiffness = s->done->of[ifit_stiffness_slot(law)][IFIT_PHYSICAL].interval;
  if (nature == IFIT_AMOUNT && id.form != IFIT_BASE && estimate->value == 0 &&
      profile->method == IFIT_BY_LINEAR && !isfinite(stiffness.high - stiffness.low))
    interval->high = allowed.high;
  return allowed;
}

static ifit_estimate estimate_one(const context *s, ifit_parameter_id id,
                                  const ifit_region *region) {
  const ifit_parameter *parameter = &s->contact.law->parameters[id.slot];
  const double value = ifit_space_value(&s->map->law, &s->contact, id);
  ifit_estimate estimate = {value, {value, value}, IFIT_IS_FIXED};
  if (!ifit_quantity_moves(&(ifit_quantity){s->map, id}, s->optimum))
    return estimate;
  const ifit_profile *profile = region ? ifit_region_profile(region, id) : NULL;
  if (!profile)
    return (ifit_estimate){value, {-INFINITY, INFINITY}, IFIT_IS_UNDETERMINED};
  const bool on_bound =
      is_on_bound(s, id, value, ifit_space_allowed(&s->map->law, &s->contact, id));
  estimate.standing = on_bound ? IFIT_IS_AT_BOUND : IFIT_IS_DETERMINED;
  const ifit_range allowed = set_interval(s, id, profile, &estimate);
  if (is_too_wide(parameter, &estimate, allowed) || is_unchecked(profile) ||
      ifit_source_of(region, profile) != IFIT_FROM_DATA ||
      (parameter->nature == IFIT_COEFFICIENT && is_wide_on_its_scale(profile, estimate.interval)))
    estimate.standing = IFIT_IS_UNDETERMINED;
  if (parameter->nature == IFIT_BALANCE) {
    const ifit_estimate *amount = amount_of(s, id);
    /* With no amount there is nothing to balance, and a wide one must not make this look narrow. */
    if (amount->value == 0 || (amount->standing == IFIT_IS_UNDETERMINED &&
                               estimate.interval.high - estimate.interval.low > amount->value))
      estimate.standing = amount->standing;
  }
  return estimate;
}

/* A body's modulus rises with the effective one, whose interval therefore gives its own. */
static ifit_estimate estimate_body(const context *s, ifit_parameter_id id, int body) {
  const ifit_body *bodies = s->contact.bodies;
  const double known = bodies[body].modulus;
  if (known > 0)
    return (ifit_estimate){known, {known, known}, IFIT_IS_FIXED};
  ifit_parameter_id effective;
  (void)ifit_parameter_find(s->contact.law, "E", &effective, NULL);
  ifit_estimate estimate = s->done->of[effective.slot][effective.form];
  ifit_range *interval = &estimate.interval;
  estimate.value = ifit_space_value(&s->map->law, &s->contact, id);
  if (interval->low > 0)
    interval->low = fmin(estimate.value, ifit_body_modulus(bodies, body, interval->low));
  interval->high = fmax(estimate.value, ifit_body_modulus(bodies, body, interval->high));
  if (estimate.standing == IFIT_IS_FIXED)
    *interval = (ifit_range){estimate.value, estimate.value};
  else if (spans_a_decade(*interval))
    estimate.standing = IFIT_IS_UNDETERMINED;
  return estimate;
}

static ifit_estimate estimate_constant(const context *s, ifit_parameter_id id,
                                       const ifit_region *region) {
  const ifit_constant *constant = ifit_constant_of(s->contact.law, id.form);
  if (constant->is_parameter)
    return s->done->of[id.slot][IFIT_PHYSICAL];
  return constant->body >= 0 ? estimate_body(s, id, constant->body) : estimate_one(s, id, region);
}

void ifit_estimate_all(ifit_estimates *estimates, const ifit_map *map, const double *optimum,
                       const ifit_region *region) {
  context s = {map, optimum, .done = estimates};
  ifit_map_shared_contact(map, optimum, &s.contact);
  *estimates = (ifit_estimates){0};
  ifit_parameter_id ids[IFIT_MAX_CONSTANTS];
  const int constants = ifit_material_ids(&s.contact, ids);
  for (int i = 0; i < s.contact.law->parameter_count; i++) {
    const int slot = map->law.order[i];
    for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
      estimates->of[slot][form] = estimate_one(&s, (ifit_parameter_id){slot, form}, region);
    for (int c = 0; c < constants; c++)
      if (ids[c].slot == slot)
        estimates->of[slot][ids[c].form] = estimate_constant(&s, ids[c], region);
  }
}

ifit_estimate ifit_estimate_combination(const ifit_region *region, const ifit_profile *profile) {
  const ifit_range interval = ifit_profile_interval(profile);
  const bool is_wide = !isfinite(interval.high - interval.low) || is_unchecked(profile) ||
                       ifit_source_of(region, profile) != IFIT_FROM_DATA ||
                       (profile->value > 0 && spans_a_decade(interval));
  ifit_estimate estimate = {profile->value, interval, IFIT_IS_UNDETERMINED, profile->method};
  if (!is_wide)
    estimate.standing = profile->value > 0 ? IFIT_IS_DETERMINED : IFIT_IS_AT_BOUND;
  return estimate;
}
