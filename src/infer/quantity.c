#include "infer/quantity.h"

#include "core/algebra.h"
#include "law/link/scale.h"

#include <math.h>

static const ifit_law *law_of(const ifit_quantity *quantity) {
  return ifit_map_law(quantity->map);
}

double ifit_quantity_at(const ifit_quantity *quantity, const double *point) {
  const ifit_space *space = &quantity->map->law;
  const ifit_parameter_id id = quantity->id;
  ifit_contact contact;
  ifit_map_shared_contact(quantity->map, point, &contact);
  const double value = ifit_space_value(space, &contact, id);
  switch (quantity->role) {
  case IFIT_TIME_SCALE:
    return value * pow(space->scales.speed, ifit_speed_power(contact.law, contact.base, id.slot));
  case IFIT_TIMES_SHARE:
  case IFIT_TIMES_REST:
    return (quantity->role == IFIT_TIMES_SHARE ? value : 1 - value) *
           ifit_contact_value(&contact, ifit_stiffness_slot(contact.law), IFIT_PHYSICAL);
  case IFIT_PLUS_BALANCE:
    return fmax(0, value + ifit_contact_value(&contact, id.slot + 1, id.form));
  case IFIT_MINUS_BALANCE:
    return fmax(0, value - ifit_contact_value(&contact, id.slot + 1, id.form));
  default:
    return value;
  }
}

double ifit_quantity_scaled(const ifit_quantity *quantity, double value) {
  if (quantity->knee == 0)
    return log(value);
  return quantity->reciprocal ? -asinh(quantity->knee / value) : asinh(value / quantity->knee);
}

double ifit_quantity_unscaled(const ifit_quantity *quantity, double scaled) {
  if (quantity->knee == 0)
    return exp(scaled);
  if (quantity->reciprocal)
    return scaled < 0 ? quantity->knee / sinh(-scaled) : INFINITY;
  return quantity->knee * sinh(scaled);
}

double ifit_quantity_measure(const void *quantity, const double *point) {
  return ifit_quantity_scaled(quantity, ifit_quantity_at(quantity, point));
}

double ifit_quantity_rate(const ifit_quantity *quantity, double scaled) {
  if (quantity->knee == 0)
    return exp(scaled);
  return quantity->knee * cosh(scaled) / (quantity->reciprocal ? pow(sinh(scaled), 2) : 1);
}

/* A quantity depends only on the law's coordinates, with which a point begins. */
typedef struct {
  double at[IFIT_MAX_PARAMETERS];
} law_point;

static law_point law_part(const ifit_map *map, const double *point) {
  law_point part = {{0}};
  ifit_copy(part.at, point, map->law.dimension);
  return part;
}

void ifit_quantity_slope(const ifit_quantity *quantity, const double *point, double *slope) {
  const ifit_map *map = quantity->map;
  const double here = ifit_quantity_measure(quantity, point);
  const double length = 1e-6, rounding = 1e-13 * (1 + fabs(here));
  ifit_zero(slope, map->shared);
  for (size_t j = 0; j < map->law.dimension; j++) {
    const double step = point[j] + length > map->upper[j] ? -length : length;
    law_point moved = law_part(map, point);
    moved.at[j] += step;
    const double change = ifit_quantity_measure(quantity, moved.at) - here;
    slope[j] = fabs(change) > rounding ? change / step : 0;
  }
}

/* An amount's knee is where its coordinate turns from linear to logarithmic. */
static double amount_knee(const ifit_map *map, const double *optimum, ifit_parameter_id id) {
  const ifit_law *law = ifit_map_law(map);
  const bool has_balance =
      id.slot + 1 < law->parameter_count && law->parameters[id.slot + 1].nature == IFIT_BALANCE;
  law_point small = law_part(map, optimum);
  for (int slot = id.slot; slot <= id.slot + has_balance; slot++)
    if (ifit_map_coordinate(map, slot) >= 0)
      small.at[ifit_map_coordinate(map, slot)] = log(2);
  const double knee = ifit_quantity_at(&(ifit_quantity){map, id}, small.at);
  return knee > 0 && isfinite(knee) ? knee : 1;
}

/* A factor of a whole link errs by a ratio, down to this share of its value. */
static const double least_factor = 0.01;

static double coefficient_knee(const ifit_map *map, const double *optimum, int slot) {
  ifit_contact contact;
  ifit_map_shared_contact(map, optimum, &contact);
  return ifit_is_factor(&contact, slot) && fabs(contact.base[slot]) > 0
             ? least_factor * fabs(contact.base[slot])
             : ifit_coefficient_scale(&contact, &map->source.limits->blank, slot);
}

ifit_quantity ifit_quantity_of(const ifit_map *map, const double *optimum, ifit_parameter_id id) {
  ifit_quantity q = {map, id, IFIT_ITSELF, false, ifit_space_limits(&map->law, id)};
  const ifit_parameter *parameter = &law_of(&q)->parameters[id.slot];
  const ifit_parameter_id amount = ifit_partner(law_of(&q), id.slot, id.form);
  q.reciprocal = parameter->nature == IFIT_AMOUNT && ifit_form_falls(law_of(&q), id.slot, id.form);
  if (parameter->nature == IFIT_AMOUNT)
    q.knee = amount_knee(map, optimum, id);
  else if (parameter->nature == IFIT_BALANCE)
    q.knee = fmax(amount_knee(map, optimum, amount),
                  ifit_quantity_at(&(ifit_quantity){map, amount}, optimum) / 10);
  else if (parameter->nature == IFIT_COEFFICIENT)
    q.knee = coefficient_knee(map, optimum, id.slot);
  else if (parameter->nature != IFIT_STIFFNESS)
    q.knee = parameter->nature == IFIT_SHARE ? 0.25 : 0.5;
  return q;
}

/* It looks at a point nearby, since at 0 a slope hides a multiple. */
bool ifit_quantity_moves(const ifit_quantity *quantity, const double *optimum) {
  const ifit_map *map = quantity->map;
  if (map->law.held[quantity->id.slot])
    return false;
  law_point beside = law_part(map, optimum);
  for (size_t j = 0; j < map->law.dimension; j++)
    beside.at[j] += (map->upper[j] / 2 - beside.at[j]) * 0.01 * (double)(j + 1) + 1e-3;
  const double here = ifit_quantity_at(quantity, optimum);
  return fabs(ifit_quantity_at(quantity, beside.at) - here) > 1e-12 * fabs(here);
}

static int add(ifit_quantity *list, int count, ifit_quantity quantity, const double *optimum) {
  list[count] = quantity;
  return count + ifit_quantity_moves(&quantity, optimum);
}

static int add_combinations(const ifit_map *map, const double *optimum, int slot,
                            ifit_quantity *list, int count) {
  const ifit_law *law = ifit_map_law(map);
  const ifit_nature nature = law->parameters[slot].nature;
  const ifit_range positive = {0, INFINITY};
  if (nature == IFIT_STIFFNESS)
    return add(list, count,
               (ifit_quantity){map, {slot, IFIT_BASE}, IFIT_TIME_SCALE, false, positive}, optimum);
  /* What a user's pure numbers mean is not known. */
  if (ifit_map_coordinate(map, slot) < 0 || law->in_si)
    return count;
  if (nature == IFIT_SHARE && !law->typed) {
    const ifit_quantity stiffness = {map, {ifit_stiffness_slot(law), IFIT_PHYSICAL}};
    const double knee = 1e-4 * ifit_quantity_at(&stiffness, optimum);
    for (ifit_role role = IFIT_TIMES_SHARE; role <= IFIT_TIMES_REST; role++)
      count =
          add(list, count, (ifit_quantity){map, {slot, IFIT_PHYSICAL}, role, false, positive, knee},
              optimum);
  }
  for (ifit_role role = IFIT_PLUS_BALANCE; nature == IFIT_BALANCE && role <= IFIT_MINUS_BALANCE;
       role++) {
    const ifit_parameter_id amount = {slot - 1, IFIT_BASE};
    count =
        add(list, count,
            (ifit_quantity){map, amount, role, false, positive, amount_knee(map, optimum, amount)},
            optimum);
  }
  return count;
}

int ifit_quantities_of(const ifit_map *map, const double *optimum, ifit_quantity *list) {
  const ifit_contact *blank = &map->source.limits->blank;
  int count = 0;
  for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
    for (int slot = 0; slot < blank->law->parameter_count; slot++) {
      const ifit_nature nature = blank->law->parameters[slot].nature;
      const bool one_form = nature == IFIT_EXPONENT || nature == IFIT_COEFFICIENT ||
                            (nature == IFIT_SHARE && blank->gauge == 1);
      if (form == IFIT_PHYSICAL || !one_form)
        count = add(list, count, ifit_quantity_of(map, optimum, (ifit_parameter_id){slot, form}),
                    optimum);
    }
  ifit_parameter_id ids[IFIT_MAX_CONSTANTS];
  for (int i = 0, n = ifit_material_ids(blank, ids); i < n; i++) {
    /* The intervals of the others follow from one of these. */
    const ifit_constant *constant = ifit_constant_of(blank->law, ids[i].form);
    if (constant->body < 0 && !constant->is_parameter)
      count = add(list, count, ifit_quantity_of(map, optimum, ids[i]), optimum);
  }
  for (int slot = 0; slot < blank->law->parameter_count; slot++)
    count = add_combinations(map, optimum, slot, list, count);
  return count;
}

void ifit_quantity_name(const ifit_quantity *quantity, ifit_text *text) {
  const ifit_law *law = law_of(quantity);
  const ifit_parameter_id id = quantity->id, balance = {id.slot + 1, id.form};
  const char *name = ifit_parameter_name(law, id);
  const char *stiffness = law->parameters[ifit_stiffness_slot(law)].physical;
  if (quantity->role == IFIT_TIMES_SHARE)
    ifit_text_printf(text, "%s*%s", stiffness, name);
  else if (quantity->role == IFIT_TIMES_REST)
    ifit_text_printf(text, "%s*(1-%s)", stiffness, name);
  else if (quantity->role >= IFIT_PLUS_BALANCE)
    ifit_text_printf(text, "%s%c%s", name, quantity->role == IFIT_PLUS_BALANCE ? '+' : '-',
                     ifit_parameter_name(law, balance));
  else
    ifit_text_add(text, quantity->role == IFIT_TIME_SCALE ? "T_c" : name);
}

void ifit_quantity_unit(const ifit_quantity *quantity, const ifit_contact *contact,
                        ifit_text *text) {
  const bool is_stiffness = quantity->role == IFIT_TIMES_SHARE || quantity->role == IFIT_TIMES_REST;
  ifit_slot_unit(contact->law, contact->base,
                 is_stiffness ? ifit_stiffness_slot(contact->law) : quantity->id.slot,
                 quantity->id.form, text);
}
