#include "infer/estimates.h"

#include <math.h>

/* Each slot in its two forms, and dimensionless at the reference speed. */
enum { AT_REFERENCE = IFIT_FORM_COUNT, VIEWS, MOST_QUANTITIES = IFIT_MAX_PARAMETERS * VIEWS };

/* A linear interval this many times wider than its value says only that there is no end in sight.
 */
static const double boundless = 1e3;

typedef struct {
  const ifit_space *space;
  const ifit_point *optimum;
  const ifit_rivals *rivals;
  ifit_point on_walls; /* the optimum, moved to the bounds that it all but touches */
  ifit_contact contact;
  double value[MOST_QUANTITIES];
  ifit_point slope[MOST_QUANTITIES];
  /* How far each can move: if coordinates could go anywhere, and within about their bounds. */
  ifit_range unconfined[MOST_QUANTITIES], confined[MOST_QUANTITIES];
} survey;

const char *ifit_standing_name(ifit_standing standing) {
  static const char *const names[] = {"fixed", "determined", "at-bound", "undetermined"};
  return names[standing];
}

static void values_at(const ifit_space *space, const ifit_point *point, double *values) {
  ifit_contact contact;
  ifit_space_contact(space, point, &contact);
  for (int slot = 0; slot < contact.law->parameter_count; slot++, values += VIEWS) {
    values[IFIT_PHYSICAL] = ifit_contact_value(&contact, slot, IFIT_PHYSICAL);
    values[IFIT_BASE] = contact.base[slot];
    values[AT_REFERENCE] =
        contact.base[slot] *
        pow(space->scales.speed, ifit_speed_power(contact.law, contact.base, slot));
  }
}

/* A bound that is far nearer than a coordinate's interval is wide acts as if it were touched.
 * Otherwise another parameter could seem free, by trading against values beyond that bound. */
static void add_near_walls(survey *s, ifit_linear *linear, const ifit_point *room) {
  ifit_point axes[IFIT_MAX_DIMENSION] = {0};
  ifit_range reach[IFIT_MAX_DIMENSION];
  for (int j = 0; j < linear->dimension; j++)
    axes[j].at[j] = 1;
  ifit_linear_changes(linear, room, axes, linear->dimension, reach);
  for (int j = 0; j < linear->dimension && linear->wall_count < IFIT_MAX_WALLS; j++) {
    const double at = s->optimum->at[j], upper = s->space->upper.at[j];
    const bool high = at > upper / 2;
    const double gap = high ? upper - at : at;
    if (gap > 0 && gap < 0.01 && gap < 0.02 * (high ? reach[j].high : -reach[j].low)) {
      linear->walls[linear->wall_count++][j] = high ? 1 : -1;
      s->on_walls.at[j] = high ? upper : 0;
    }
  }
}

static void measure(survey *s, ifit_linear linear) {
  const ifit_space *space = s->space;
  const ifit_law *law = s->contact.law;
  const int count = law->parameter_count * VIEWS;
  ifit_point room = {{0}}, far = {{0}};
  values_at(space, s->optimum, s->value);
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const int j = space->coordinate[slot];
    if (j < 0)
      continue;
    const double upper = space->upper.at[j], step = s->optimum->at[j] + 1e-7 > upper ? -1e-7 : 1e-7;
    ifit_point moved = *s->optimum;
    moved.at[j] += step;
    double values[MOST_QUANTITIES] = {0};
    values_at(space, &moved, values);
    for (int q = 0; q < count; q++) {
      const double change = values[q] - s->value[q];
      s->slope[q].at[j] = fabs(change) > 1e-13 * fabs(s->value[q]) ? change / step : 0;
    }
    /* To first order, an amount's logarithmic coordinate has exponentially more room. */
    const bool is_amount = law->parameters[slot].nature > IFIT_STIFFNESS;
    room.at[j] = is_amount ? fmin(300, exp(upper - s->optimum->at[j])) : upper / 2;
    far.at[j] = 1e4 * room.at[j];
  }
  add_near_walls(s, &linear, &room);
  ifit_linear_changes(&linear, &room, s->slope, count, s->confined);
  ifit_linear_changes(&linear, &far, s->slope, count, s->unconfined);
}

/* The usual linear answer, except that a parameter which the data cannot hold must not drag along
 * one that it could move only slightly within its bounds. */
static ifit_range change_of(const survey *s, int q, double slight) {
  const ifit_range confined = s->confined[q], free = s->unconfined[q];
  if (fmax(confined.high, -confined.low) > slight)
    return free;
  return (ifit_range){fmax(free.low, 2 * confined.low), fmin(free.high, 2 * confined.high)};
}

/* Whether nothing but the bounds of the search stops a change. */
static bool is_unchecked(double change, double confined) {
  return fabs(change) > 30 * fabs(confined);
}

/* The size against which a parameter's interval is wide or narrow. */
static double yardstick(const survey *s, int slot, int view) {
  const ifit_parameter *parameter = &s->contact.law->parameters[slot];
  if (parameter->nature < IFIT_STIFFNESS)
    return parameter->search.high - parameter->search.low;
  return fabs(s->value[(parameter->nature == IFIT_BALANCE ? slot - 1 : slot) * VIEWS + view]);
}

/* A scale that is clearly above 0 errs by a factor. One that may be 0 errs by an amount. */
static bool errs_by_a_factor(const survey *s, int slot) {
  const ifit_nature nature = s->contact.law->parameters[slot].nature;
  const int q = slot * VIEWS + AT_REFERENCE;
  const ifit_range change = change_of(s, q, s->value[q] / 5);
  return nature == IFIT_STIFFNESS ||
         (nature == IFIT_AMOUNT && fmax(-change.low, change.high) < s->value[q] / 2);
}

static ifit_range raw_interval(const survey *s, ifit_parameter_id id, double value) {
  const int q = id.slot * VIEWS + (int)id.form;
  const double size = yardstick(s, id.slot, (int)id.form);
  const ifit_range change = change_of(s, q, size / 5);
  ifit_range interval = {value + change.low, value + change.high};
  double widest = boundless * size;
  if (errs_by_a_factor(s, id.slot) && value > 0) {
    interval = (ifit_range){value * exp(change.low / value), value * exp(change.high / value)};
    widest = log(boundless) * value;
  } else if (s->contact.law->parameters[id.slot].nature == IFIT_AMOUNT || size == 0) {
    /* Near 0 the value is no measure of the interval. */
    widest = fmax(widest, ifit_from_base(&s->contact, id.slot, id.form, 1));
    widest =
        s->contact.law->parameters[id.slot].inverse && id.form == IFIT_PHYSICAL ? size : widest;
  }
  if (-change.low > widest || is_unchecked(change.low, s->confined[q].low))
    interval.low = -INFINITY;
  if (change.high > widest || is_unchecked(change.high, s->confined[q].high))
    interval.high = INFINITY;
  return interval;
}

/* The reciprocal of a base parameter that may be 0 has an interval far from symmetric. */
static ifit_range inverse_interval(const survey *s, int slot) {
  const ifit_range base =
      raw_interval(s, (ifit_parameter_id){slot, IFIT_BASE}, s->contact.base[slot]);
  return (ifit_range){
      isfinite(base.high) ? ifit_from_base(&s->contact, slot, IFIT_PHYSICAL, base.high) : -INFINITY,
      base.low > 0 ? ifit_from_base(&s->contact, slot, IFIT_PHYSICAL, base.low) : INFINITY};
}

static bool is_too_wide(const survey *s, ifit_parameter_id id, const ifit_estimate *estimate,
                        ifit_range allowed) {
  const ifit_parameter *parameter = &s->contact.law->parameters[id.slot];
  const ifit_range interval = estimate->interval;
  const double width = interval.high - interval.low;
  if (!isfinite(width))
    return true;
  if (parameter->nature == IFIT_EXPONENT && isinf(allowed.high))
    allowed.high = fmax(parameter->search.high, estimate->value);
  if (allowed.high > allowed.low && width > (allowed.high - allowed.low) / 2)
    return true;
  const bool is_scale = parameter->nature == IFIT_STIFFNESS || parameter->nature == IFIT_AMOUNT;
  return is_scale && estimate->standing != IFIT_IS_AT_BOUND && interval.high > 10 * interval.low;
}

/* Whether a coordinate rests on a bound of this slot's own. */
static bool is_on_bound(const survey *s, ifit_parameter_id id, double value, ifit_range allowed) {
  if (value == allowed.low || value == allowed.high)
    return true;
  const ifit_parameter_id other = {id.slot, id.form == IFIT_BASE ? IFIT_PHYSICAL : IFIT_BASE};
  const ifit_range range = ifit_space_allowed(s->space, &s->contact, other);
  const double twin = ifit_space_value(s->space, &s->contact, other);
  return (range.low < range.high && (twin == range.low || twin == range.high)) ||
         ifit_space_at_default(s->space, s->optimum, id.slot);
}

static void bound_interval(const survey *s, ifit_parameter_id id, const ifit_estimates *done,
                           ifit_estimate *estimate, ifit_range *allowed) {
  const ifit_law *law = s->contact.law;
  const ifit_parameter *parameter = &law->parameters[id.slot];
  const bool reciprocal =
      parameter->inverse && id.form == IFIT_PHYSICAL && !errs_by_a_factor(s, id.slot);
  ifit_range *interval = &estimate->interval;
  *interval = reciprocal ? inverse_interval(s, id.slot) : raw_interval(s, id, estimate->value);
  for (int r = 0; r <= s->rivals->count; r++) {
    ifit_contact rival;
    ifit_space_contact(s->space, r < s->rivals->count ? &s->rivals->points[r] : &s->on_walls,
                       &rival);
    interval->low = fmin(interval->low, ifit_space_value(s->space, &rival, id));
    interval->high = fmax(interval->high, ifit_space_value(s->space, &rival, id));
  }
  if (parameter->nature == IFIT_BALANCE) {
    /* It can go wherever its amount lets it. */
    const ifit_range own = ifit_space_limits(s->space, id);
    const double most = done->of[id.slot - 1][id.form].interval.high;
    *allowed = (ifit_range){fmax(own.low, -most), fmin(own.high, most)};
  }
  /* At 0, the slope hides that a physical value is also a multiple of the stiffness. */
  const ifit_range stiffness = done->of[ifit_stiffness_slot(law)][IFIT_PHYSICAL].interval;
  if (parameter->nature == IFIT_AMOUNT && id.form == IFIT_PHYSICAL && estimate->value == 0 &&
      !isfinite(stiffness.high - stiffness.low))
    interval->high = INFINITY;
  if (parameter->nature == IFIT_EXPONENT && interval->high > parameter->search.high &&
      isinf(allowed->high))
    interval->high = interval->high > 2 * parameter->search.high ? INFINITY : interval->high;
  const bool never_zero =
      parameter->nature == IFIT_STIFFNESS || (parameter->inverse && id.form == IFIT_PHYSICAL);
  if (allowed->low > 0 || !never_zero || isfinite(interval->low))
    interval->low = fmin(estimate->value, fmax(interval->low, allowed->low));
  interval->high = fmax(estimate->value, fmin(interval->high, allowed->high));
}

static ifit_estimate estimate_one(const survey *s, ifit_parameter_id id, const ifit_estimates *done,
                                  bool has_intervals) {
  const ifit_space *space = s->space;
  const double value = ifit_space_value(space, &s->contact, id);
  ifit_estimate estimate = {value, {value, value}, IFIT_IS_FIXED};
  bool moves = false;
  for (int j = 0; j < space->dimension; j++)
    moves |= s->slope[id.slot * VIEWS + (int)id.form].at[j] != 0;
  const ifit_given *fixed = &space->limits->fixed[id.slot];
  if (fixed->setting && (fixed->form == id.form || !moves))
    return estimate;
  ifit_range allowed = ifit_space_allowed(space, &s->contact, id);
  estimate.standing = is_on_bound(s, id, value, allowed) ? IFIT_IS_AT_BOUND : IFIT_IS_DETERMINED;
  estimate.interval = (ifit_range){-INFINITY, INFINITY};
  if (has_intervals)
    bound_interval(s, id, done, &estimate, &allowed);
  if (is_too_wide(s, id, &estimate, allowed))
    estimate.standing = IFIT_IS_UNDETERMINED;
  if (s->contact.law->parameters[id.slot].nature == IFIT_BALANCE) {
    const ifit_estimate *amount = &done->of[id.slot - 1][id.form];
    /* With no amount there is nothing to balance, and a wide one must not make this look narrow. */
    if (amount->value == 0 || (amount->standing == IFIT_IS_UNDETERMINED &&
                               estimate.interval.high - estimate.interval.low > amount->value))
      estimate.standing = amount->standing;
  }
  return estimate;
}

void ifit_estimate_all(ifit_estimates *estimates, const ifit_space *space,
                       const ifit_point *optimum, const ifit_linear *linear,
                       const ifit_rivals *rivals) {
  survey s = {space, optimum, rivals, *optimum};
  ifit_space_contact(space, optimum, &s.contact);
  measure(&s, linear ? *linear : (ifit_linear){0});
  *estimates = (ifit_estimates){0};
  for (int i = 0; i < s.contact.law->parameter_count; i++)
    for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
      estimates->of[space->order[i]][form] =
          estimate_one(&s, (ifit_parameter_id){space->order[i], form}, estimates, linear != NULL);
}
