#include "model/space.h"

#include "law/link/scale.h"
#include "model/linked_space.h"

#include <math.h>

/* An amount is logarithmic above this and linear below, so that it can reach 0. */
static const double amount_knee = 0.01;

/* How one coordinate, as a share of its range, maps to a dimensionless value. */
typedef struct {
  ifit_range range, starts;
  ifit_nature nature;
  bool default_low, default_high; /* the end is only a default */
  double scale; /* of a link's coefficient, which is linear within that and logarithmic beyond */
} axis;

static double value_on(const axis *a, double share) {
  const double low = a->range.low, high = a->range.high;
  if (share <= 0 || share >= 1)
    return share <= 0 ? low : high;
  if (a->nature == IFIT_COEFFICIENT)
    return a->scale * sinh((1 - share) * asinh(low / a->scale) + share * asinh(high / a->scale));
  if (a->nature == IFIT_STIFFNESS)
    return low * pow(high / low, share);
  if (a->nature > IFIT_STIFFNESS)
    return low + amount_knee * expm1(share * log1p((high - low) / amount_knee));
  return low + share * (high - low);
}

/* The length of the axis up to a value, on a scale where 1 is a large change. */
static double length_to(const axis *a, double value) {
  const double low = a->range.low;
  value = fmax(low, fmin(a->range.high, value));
  if (a->nature == IFIT_COEFFICIENT)
    return asinh(value / a->scale) - asinh(low / a->scale);
  if (a->nature == IFIT_STIFFNESS)
    return 2 * log(value / low);
  if (a->nature > IFIT_STIFFNESS)
    return log1p((value - low) / amount_knee);
  return (value - low) * (a->nature == IFIT_SHARE ? 4 : 2);
}

static double share_on(const axis *a, double value) {
  const double whole = length_to(a, a->range.high);
  return whole > 0 ? length_to(a, value) / whole : 0;
}

static const ifit_parameter *parameter_at(const ifit_space *space, int slot) {
  return &space->limits->blank.law->parameters[slot];
}

static double growth(const ifit_space *space, const ifit_contact *contact, int slot) {
  const ifit_parameter *parameter = parameter_at(space, slot);
  if (parameter->nature < IFIT_STIFFNESS && parameter->unit.seconds == 0)
    return 1;
  const bool paced = parameter->nature != IFIT_COEFFICIENT && parameter->unit.seconds != 0 &&
                     space->scales.pace > 0;
  const double pace = paced ? pow(space->scales.pace, parameter->unit.seconds) : 1;
  return pow(space->scales.speed, ifit_speed_power(contact->law, contact->base, slot)) *
         (parameter->inverse ? 1 / pace : pace);
}

/* The user's limits on a slot, as dimensionless values. An end that is not given is infinite. */
static ifit_range asked_range(const ifit_space *space, const ifit_contact *contact, int slot) {
  if (!space->limited[slot])
    return (ifit_range){-INFINITY, INFINITY};
  const ifit_range asked = ifit_leading_range(space->limits, slot);
  const ifit_form form = ifit_leading_form(space->limits, slot);
  const bool flips = ifit_form_falls(contact->law, slot, form);
  const double low = flips ? asked.high : asked.low, high = flips ? asked.low : asked.high;
  const double factor = growth(space, contact, slot);
  return (ifit_range){isfinite(low) ? factor * ifit_to_base(contact, slot, form, low) : -INFINITY,
                      isfinite(high) ? factor * ifit_to_base(contact, slot, form, high) : INFINITY};
}

static bool has_balance(const ifit_space *space, int slot) {
  return slot + 1 < space->limits->blank.law->parameter_count &&
         parameter_at(space, slot + 1)->nature == IFIT_BALANCE;
}

/* An amount and its balance that are both unlimited are searched as their sum and difference,
 * which govern loading and unloading. Otherwise the amount comes first and then the sum. */
static bool is_split(const ifit_space *space, int amount_slot) {
  return !space->limited[amount_slot] && !space->limited[amount_slot + 1] &&
         !space->derived[amount_slot] && !space->derived[amount_slot + 1];
}

/* Defaults fill in for the ends that are not given, and make way for those that are. */
static axis with_defaults(axis a, ifit_range asked) {
  const ifit_range defaults = a.range;
  const double room = a.nature == IFIT_EXPONENT ? 2 : 1e3;
  a.default_low = !isfinite(asked.low) && defaults.low > 0 && a.nature > IFIT_SHARE;
  a.default_high = !isfinite(asked.high) && a.nature != IFIT_SHARE;
  if (isfinite(asked.low))
    a.range.low = asked.low;
  else if (a.default_low)
    a.range.low = fmin(defaults.low, asked.high / room);
  if (isfinite(asked.high))
    a.range.high = asked.high;
  else if (a.default_high && 2 * a.range.low > defaults.high)
    a.range.high = room * a.range.low;
  return a;
}

static axis coefficient_axis(const ifit_space *space, const ifit_contact *contact, int slot) {
  ifit_contact known = *contact;
  for (int other = 0; other < known.law->parameter_count; other++)
    known.base[other] = isnan(known.base[other]) ? space->middle[other] : known.base[other];
  const double scale = ifit_coefficient_scale(&known, &space->limits->blank, slot);
  const ifit_parameter *parameter = parameter_at(space, slot);
  const ifit_range asked = ifit_leading_range(space->limits, slot);
  const double low =
      isfinite(asked.low) ? asked.low : fmin(0, asked.high) + scale * parameter->search.low;
  const double high =
      isfinite(asked.high) ? asked.high : fmax(0, asked.low) + scale * parameter->search.high;
  return (axis){
      {low, high},           {scale * parameter->starts.low, scale * parameter->starts.high},
      IFIT_COEFFICIENT,      !isfinite(asked.low),
      !isfinite(asked.high), scale};
}

/* `value` holds the dimensionless values of the earlier slots. */
static axis axis_of(const ifit_space *space, const ifit_contact *contact, const double *value,
                    int slot) {
  const ifit_parameter *parameter = parameter_at(space, slot);
  if (parameter->nature == IFIT_COEFFICIENT)
    return coefficient_axis(space, contact, slot);
  axis a = {parameter->search, parameter->starts, parameter->nature};
  ifit_range asked = asked_range(space, contact, slot);
  if (parameter->above_stiffness) {
    asked.low = fmax(asked.low, 1);
  } else if (a.nature == IFIT_STIFFNESS) {
    a.range = space->scales.time_search;
    a.starts = space->scales.time_starts;
  } else if (has_balance(space, slot) && !is_split(space, slot)) {
    const ifit_range balance = asked_range(space, contact, slot + 1);
    asked.low = fmax(asked.low, fmax(0, fmax(balance.low, -balance.high)));
    a.range.high = parameter[1].search.high / 2;
  } else if (a.nature == IFIT_BALANCE && !is_split(space, slot - 1)) {
    const double amount = value[slot - 1];
    a.range = (ifit_range){amount + fmax(-amount, asked.low), amount + fmin(amount, asked.high)};
    a.starts = parameter[-1].starts;
    return a;
  }
  return with_defaults(a, asked);
}

/* The stretch where searches begin or, if the user's bounds miss it, the end nearest to it. */
static double starting_share(const axis *a, double unit) {
  const double offset = a->nature > IFIT_STIFFNESS ? a->range.low : 0;
  double low = share_on(a, offset + a->starts.low), high = share_on(a, offset + a->starts.high);
  if (low == high && (low == 0 || low == 1) && a->starts.low < a->starts.high) {
    low = low / 2;
    high = low + 0.5;
  }
  return low + unit * (high - low);
}

/* Chooses a coordinate's share of its axis. */
typedef double chooser(const ifit_space *space, const ifit_contact *contact, int slot,
                       const axis *a, const void *context);

/* Settles each slot in turn. `point` and `axes` receive what was chosen. */
static bool walk(const ifit_space *space, chooser *choose, const void *context,
                 ifit_contact *contact, double *point, axis *axes) {
  *contact = space->limits->blank;
  double value[IFIT_MAX_PARAMETERS] = {0};
  bool possible = true;
  for (int i = 0; i < contact->law->parameter_count; i++) {
    const int slot = space->order[i], j = space->coordinate[slot];
    if (space->derived[slot]) {
      contact->base[slot] = ifit_derived_base(contact, slot);
      value[slot] = contact->base[slot] * growth(space, contact, slot);
      possible &= isfinite(value[slot]);
      continue;
    }
    axis *a = &axes[slot];
    *a = axis_of(space, contact, value, slot);
    possible &= a->range.low <= a->range.high + 1e-12 * fabs(a->range.high);
    double share = space->held[slot] ? starting_share(a, 0.5) : 0;
    if (j >= 0) {
      share = choose(space, contact, slot, a, context);
      point[j] = share * space->upper[j];
    }
    value[slot] = value_on(a, share);
    const double factor = growth(space, contact, slot);
    if (a->nature == IFIT_BALANCE && is_split(space, slot - 1)) {
      contact->base[slot - 1] = (value[slot - 1] + value[slot]) / 2 / factor;
      contact->base[slot] = (value[slot - 1] - value[slot]) / 2 / factor;
    } else {
      contact->base[slot] =
          (value[slot] - (a->nature == IFIT_BALANCE ? value[slot - 1] : 0)) / factor;
    }
    possible &= ifit_has_physical_value(contact, slot);
  }
  return possible;
}

static double from_point(const ifit_space *space, const ifit_contact *contact, int slot,
                         const axis *a, const void *point) {
  (void)contact, (void)a;
  const int j = space->coordinate[slot];
  return ((const double *)point)[j] / space->upper[j];
}

static double from_sample(const ifit_space *space, const ifit_contact *contact, int slot,
                          const axis *a, const void *unit) {
  (void)contact;
  return starting_share(a, unit ? ((const double *)unit)[space->coordinate[slot]] : 0.5);
}

/* From base values or, without them, from the user's start. NaN if none is given. */
static double started_value(const ifit_space *space, const ifit_contact *contact, int slot,
                            const double *base) {
  if (base)
    return growth(space, contact, slot) * base[slot];
  const ifit_given *start = &space->limits->start[slot];
  return start->setting
             ? growth(space, contact, slot) * ifit_to_base(contact, slot, start->form, start->value)
             : NAN;
}

static double from_start(const ifit_space *space, const ifit_contact *contact, int slot,
                         const axis *a, const void *base) {
  double value = started_value(space, contact, slot, base);
  const int amount_slot = a->nature == IFIT_BALANCE ? slot - 1 : slot;
  if (has_balance(space, amount_slot)) {
    const double asked = started_value(space, contact, amount_slot + 1, base);
    const double balance = isnan(asked) ? 0 : asked;
    if (is_split(space, amount_slot)) {
      const double amount = fmax(started_value(space, contact, amount_slot, base), fabs(asked));
      value = amount + (slot == amount_slot ? balance : -balance);
    } else if (slot != amount_slot) {
      value = contact->base[amount_slot] * growth(space, contact, slot) + balance;
    }
  }
  return isnan(value) ? starting_share(a, 0.5) : share_on(a, value);
}

static void number_coordinates(ifit_space *space) {
  space->dimension = 0;
  for (int slot = 0; slot < space->limits->blank.law->parameter_count; slot++)
    space->coordinate[slot] =
        space->limits->fixed[slot].setting || space->derived[slot] ? -1 : (int)space->dimension++;
}

void ifit_space_init(ifit_space *space, const ifit_limits *limits, ifit_scales scales) {
  const ifit_law *law = limits->blank.law;
  *space = (ifit_space){limits, scales};
  ifit_slot_order(law, space->order);
  for (int slot = 0; slot < law->parameter_count; slot++)
    space->limited[slot] = ifit_is_limited(limits, slot);
  number_coordinates(space);
  ifit_contact contact;
  double middle[IFIT_MAX_PARAMETERS];
  axis axes[IFIT_MAX_PARAMETERS] = {0};
  walk(space, from_sample, NULL, &contact, middle, axes);
  if (law->links) {
    for (int slot = 0; slot < law->parameter_count; slot++) {
      space->middle[slot] = contact.base[slot];
      space->derived[slot] = ifit_is_derived(limits, slot);
    }
    (void)ifit_linked_order(limits, space->order);
    number_coordinates(space);
    walk(space, from_sample, NULL, &contact, middle, axes);
  }
  for (int slot = 0; slot < law->parameter_count; slot++)
    if (space->coordinate[slot] >= 0)
      space->upper[space->coordinate[slot]] =
          fmin(100, fmax(1, length_to(&axes[slot], axes[slot].range.high)));
}

ifit_space ifit_space_holding(const ifit_space *space, const bool *held) {
  ifit_space rest = *space;
  rest.dimension = 0;
  for (int slot = 0; slot < space->limits->blank.law->parameter_count; slot++) {
    if (space->coordinate[slot] < 0)
      continue;
    rest.held[slot] = held[slot];
    rest.coordinate[slot] = held[slot] ? -1 : (int)rest.dimension;
    if (!held[slot])
      rest.upper[rest.dimension++] = space->upper[space->coordinate[slot]];
  }
  return rest;
}

bool ifit_space_contact(const ifit_space *space, const double *point, ifit_contact *contact) {
  double same[IFIT_MAX_PARAMETERS];
  axis axes[IFIT_MAX_PARAMETERS];
  return walk(space, from_point, point, contact, same, axes);
}

void ifit_space_place(const ifit_space *space, const double *unit, double *point) {
  ifit_contact contact;
  axis axes[IFIT_MAX_PARAMETERS] = {0};
  walk(space, from_sample, unit, &contact, point, axes);
}

void ifit_space_locate(const ifit_space *space, const double *base, double *point) {
  ifit_contact contact;
  axis axes[IFIT_MAX_PARAMETERS] = {0};
  walk(space, from_start, base, &contact, point, axes);
}

/* To first order, an amount's logarithmic coordinate has exponentially more room. */
void ifit_space_room(const ifit_space *space, const double *point, double *room) {
  const double most = 300;
  for (int slot = 0; slot < space->limits->blank.law->parameter_count; slot++) {
    const int j = space->coordinate[slot];
    if (j < 0)
      continue;
    const bool is_amount = parameter_at(space, slot)->nature > IFIT_STIFFNESS;
    room[j] = is_amount ? fmin(most, exp(space->upper[j] - point[j])) : space->upper[j] / 2;
  }
}

bool ifit_space_at_default(const ifit_space *space, const double *point, int slot) {
  ifit_contact contact;
  double same[IFIT_MAX_PARAMETERS];
  axis axes[IFIT_MAX_PARAMETERS] = {0};
  walk(space, from_point, point, &contact, same, axes);
  const int j = space->coordinate[slot];
  return j >= 0 && ((axes[slot].default_low && point[j] <= 0) ||
                    (axes[slot].default_high && point[j] >= space->upper[j]));
}

ifit_range ifit_space_limits(const ifit_space *space, ifit_parameter_id id) {
  const ifit_given *fixed = &space->limits->fixed[id.slot];
  if (fixed->setting && fixed->form == id.form)
    return (ifit_range){fixed->value, fixed->value};
  const ifit_range admissible = ifit_admissible_range(parameter_at(space, id.slot));
  const bool one_form =
      parameter_at(space, id.slot)->nature < IFIT_STIFFNESS && space->limits->blank.gauge == 1;
  const ifit_range bound = one_form ? ifit_leading_range(space->limits, id.slot)
                                    : space->limits->bound[id.slot][id.form].range;
  return (ifit_range){fmax(admissible.low, bound.low), fmin(admissible.high, bound.high)};
}

static double within(ifit_range range, double value) {
  if (value < range.low + 1e-13 * fabs(range.low))
    return range.low;
  return value > range.high - 1e-13 * fabs(range.high) ? range.high : value;
}

ifit_range ifit_space_allowed(const ifit_space *space, const ifit_contact *contact,
                              ifit_parameter_id id) {
  ifit_range range = ifit_space_limits(space, id);
  if (range.low == range.high)
    return range;
  const ifit_parameter_id partner = ifit_partner(contact->law, id.slot, id.form);
  if (has_balance(space, id.slot)) {
    const ifit_range other = ifit_space_limits(space, partner);
    range.low = fmax(range.low, fmax(other.low, -other.high));
  } else if (parameter_at(space, id.slot)->nature == IFIT_BALANCE) {
    const ifit_range own = ifit_space_limits(space, partner);
    const double most = within(own, ifit_contact_value(contact, partner.slot, partner.form));
    range = (ifit_range){fmax(range.low, -most), fmin(range.high, most)};
  }
  return range;
}

double ifit_space_value(const ifit_space *space, const ifit_contact *contact,
                        ifit_parameter_id id) {
  const double value = ifit_contact_value(contact, id.slot, id.form);
  /* Adding 0 turns -0 into 0. */
  return within(ifit_space_allowed(space, contact, id), value) + 0.0;
}
