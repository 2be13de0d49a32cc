#include "law/scaling.h"

#include "expr/expr.h"

#include <math.h>
#include <string.h>

int ifit_stiffness_slot(const ifit_law *law) {
  int slot = 0;
  while (law->parameters[slot].nature != IFIT_STIFFNESS)
    slot++;
  return slot;
}

void ifit_slot_order(const ifit_law *law, int *order) {
  for (ifit_nature nature = 0; nature < IFIT_NATURE_COUNT; nature++)
    for (int slot = 0; slot < law->parameter_count; slot++)
      if (law->parameters[slot].nature == nature)
        *order++ = slot;
}

const ifit_constant *ifit_constant_of(const ifit_law *law, ifit_form form) {
  return form >= IFIT_MATERIAL ? &law->constants[form - IFIT_MATERIAL] : NULL;
}

bool ifit_form_falls(const ifit_law *law, int slot, ifit_form form) {
  const ifit_parameter *parameter = &law->parameters[slot];
  const ifit_constant *constant = ifit_constant_of(law, form);
  const bool physical_falls = parameter->inverse || parameter->nature == IFIT_STIFFNESS;
  return form != IFIT_BASE && physical_falls != (constant && constant->falls);
}

/* The unit's powers at these values. One that needs an exponent that is NaN is NaN. */
static ifit_unit_term powers_of(const ifit_law_unit *unit, const double *base) {
  ifit_unit_term sum = {0, unit->newtons, unit->seconds,
                        (unit->metres - (unit->has_over ? base[unit->over] : 0)) /
                            (unit->rooted ? 2 : 1)};
  for (int i = 0; i < unit->term_count; i++) {
    const ifit_unit_term *term = &unit->terms[i];
    const double excess = base[term->slot] - 1;
    sum.newtons += term->newtons * excess;
    sum.seconds += term->seconds * excess;
    sum.metres += term->metres * excess;
  }
  return sum;
}

static ifit_dimension unit_dimension(const ifit_law_unit *unit, const double *base) {
  const ifit_unit_term p = powers_of(unit, base);
  return (ifit_dimension){p.newtons, p.newtons + p.metres, p.seconds - 2 * p.newtons, 0};
}

static ifit_dimension dimension_of(const ifit_law *law, const double *base, int slot) {
  return unit_dimension(&law->parameters[slot].unit, base);
}

ifit_dimension ifit_slot_dimension(const ifit_contact *contact, int slot, ifit_form form) {
  if (form >= IFIT_MATERIAL)
    return unit_dimension(&ifit_constant_of(contact->law, form)->unit, contact->base);
  if (form == IFIT_PHYSICAL)
    return dimension_of(contact->law, contact->base, slot);
  return contact->law->parameters[slot].nature == IFIT_STIFFNESS ? IFIT_TIME : IFIT_PURE;
}

static double gauge_factor(const ifit_contact *contact, int slot) {
  return contact->gauge == 1 ? 1 : contact->law->gauge_factor(slot, contact->base, contact->gauge);
}

static double scale_odds(double share, double factor) {
  return factor == 1 ? share : share * factor / (share * factor + (1 - share));
}

/* physical = factor * base^power.
 *
 * At 1 m/s the units of length and of time are the same number, T_b. So a parameter of dimension
 * kg^a m^b s^c is its base value times m^a T_b^(b+c). The stiffness is 1 in those units, and T_b
 * takes its place: k = m^a T_b^(b+c). */
typedef struct {
  double factor, power;
} relation;

/* pow, without the call for the powers that most parameters have. */
static double raised(double value, double power) {
  return power == 1 ? value : power == 0 ? 1 : pow(value, power);
}

static relation relation_of(const ifit_contact *contact, int slot) {
  const ifit_parameter *parameter = &contact->law->parameters[slot];
  const ifit_dimension d = dimension_of(contact->law, contact->base, slot);
  const double factor = raised(contact->mass, d.mass) * gauge_factor(contact, slot);
  if (parameter->nature == IFIT_STIFFNESS)
    return (relation){factor, d.length + d.time};
  const double time = contact->base[ifit_stiffness_slot(contact->law)];
  return (relation){factor * pow(time, d.length + d.time), parameter->inverse ? -1 : 1};
}

static double physical_from_base(const ifit_contact *contact, int slot, double base) {
  const ifit_nature nature = contact->law->parameters[slot].nature;
  if (nature == IFIT_EXPONENT || nature == IFIT_COEFFICIENT)
    return base;
  if (nature == IFIT_SHARE)
    return scale_odds(base, gauge_factor(contact, slot));
  const relation r = relation_of(contact, slot);
  return r.factor * raised(base, r.power);
}

static double physical_to_base(const ifit_contact *contact, int slot, double value) {
  const ifit_nature nature = contact->law->parameters[slot].nature;
  if (nature == IFIT_EXPONENT || nature == IFIT_COEFFICIENT)
    return value;
  if (nature == IFIT_SHARE)
    return scale_odds(value, 1 / gauge_factor(contact, slot));
  const relation r = relation_of(contact, slot);
  return pow(value / r.factor, 1 / r.power);
}

/* A constant's expression, if its own parameter has this physical value. */
static double expression_at(const ifit_contact *contact, const ifit_constant *constant,
                            double physical) {
  double inputs[IFIT_CONSTANT_INPUTS] = {contact->radius > 0 ? contact->radius : NAN,
                                         contact->mass};
  for (int slot = 0; slot < contact->law->parameter_count; slot++)
    if (constant->uses[IFIT_INPUT_SLOTS + slot] && slot != constant->slot)
      inputs[IFIT_INPUT_SLOTS + slot] = physical_from_base(contact, slot, contact->base[slot]);
  inputs[IFIT_INPUT_SLOTS + constant->slot] = physical;
  return ifit_expr_value(constant->tree, inputs);
}

double ifit_from_base(const ifit_contact *contact, int slot, ifit_form form, double base) {
  if (form == IFIT_BASE)
    return base;
  const double physical = physical_from_base(contact, slot, base);
  const ifit_constant *constant = ifit_constant_of(contact->law, form);
  if (!constant)
    return physical;
  const double value = expression_at(contact, constant, physical);
  return constant->body < 0 ? value : ifit_body_modulus(contact->bodies, constant->body, value);
}

/* A constant is factor * physical^power, so its values at 1 and at 2 give both numbers. */
double ifit_to_base(const ifit_contact *contact, int slot, ifit_form form, double value) {
  const ifit_constant *constant = ifit_constant_of(contact->law, form);
  if (!constant)
    return form == IFIT_BASE ? value : physical_to_base(contact, slot, value);
  if (constant->body >= 0)
    value = ifit_effective_modulus(contact->bodies, constant->body, value);
  const double factor = expression_at(contact, constant, 1);
  const double power = log2(expression_at(contact, constant, 2) / factor);
  return physical_to_base(contact, slot, copysign(pow(fabs(value) / factor, 1 / power), value));
}

/* At speed v the units are T_c and X_c = v T_c. A stiffness of dimension m^b s^c stays 1 if
 * X_c^b T_c^c does not change, so T_c goes as v^(-b/(b+c)). Another parameter, of dimension
 * m^b' s^c', is divided by X_c^b' T_c^c' = v^b' T_c^(b'+c'). */
double ifit_speed_power(const ifit_law *law, const double *base, int slot) {
  const ifit_parameter *parameter = &law->parameters[slot];
  if (parameter->nature < IFIT_STIFFNESS)
    return 0;
  const ifit_dimension stiffness = dimension_of(law, base, ifit_stiffness_slot(law));
  const double time_power = -stiffness.length / (stiffness.length + stiffness.time);
  if (parameter->nature == IFIT_STIFFNESS)
    return time_power;
  const ifit_dimension d = dimension_of(law, base, slot);
  const double power = d.length + (d.length + d.time) * time_power;
  return parameter->inverse ? power : -power;
}

double ifit_contact_value(const ifit_contact *contact, int slot, ifit_form form) {
  return ifit_from_base(contact, slot, form, contact->base[slot]);
}

/* Any 20 such numbers, or their inverses, have a product within double precision. */
static bool is_ordinary(double size) {
  return size > 1e-15 && size < 1e15;
}

bool ifit_has_physical_value(const ifit_contact *contact, int slot) {
  const ifit_law *law = contact->law;
  const ifit_dimension d = dimension_of(law, contact->base, slot);
  /* This spares most points of a search the powers. */
  if (contact->gauge == 1 && is_ordinary(contact->mass) && is_ordinary(fabs(contact->base[slot])) &&
      is_ordinary(contact->base[ifit_stiffness_slot(law)]) &&
      1 + fabs(d.mass) + fabs(d.length + d.time) <= 20)
    return true;
  const double physical = ifit_contact_value(contact, slot, IFIT_PHYSICAL);
  return isfinite(physical) && (physical > 0 || law->parameters[slot].nature != IFIT_STIFFNESS);
}

double ifit_state_unit(const ifit_contact *contact, int state, double speed, double time_scale) {
  const double length = speed * time_scale;
  if (state < IFIT_INTERNAL)
    return state == IFIT_X ? length : speed;
  const ifit_dimension d =
      unit_dimension(&contact->law->internal_units[state - IFIT_INTERNAL], contact->base);
  return raised(contact->mass, d.mass) * raised(length, d.length) * raised(time_scale, d.time) *
         (state == IFIT_INTERNAL ? contact->gauge : 1);
}

ifit_contact ifit_contact_with_mass(const ifit_contact *contact, double mass) {
  ifit_contact other = *contact;
  if (mass == contact->mass)
    return other;
  other.mass = mass;
  int order[IFIT_MAX_PARAMETERS];
  ifit_slot_order(contact->law, order);
  for (int i = 0; i < contact->law->parameter_count; i++) {
    const double physical = ifit_contact_value(contact, order[i], IFIT_PHYSICAL);
    other.base[order[i]] = ifit_to_base(&other, order[i], IFIT_PHYSICAL, physical);
  }
  return other;
}

/* Powers are printed to four digits, so nearer than this to 0 or 1 they look the same. */
static const double unseen_power = 5e-4;

/* Adds a symbol to the side of a unit that its power puts it on. */
static void add_power(ifit_text sides[2], const char *symbol, double power) {
  if (fabs(power) < unseen_power)
    return;
  ifit_text *side = &sides[power < 0];
  ifit_text_join(side, " ", symbol);
  if (fabs(fabs(power) - 1) >= unseen_power)
    ifit_text_printf(side, "^%.4g", fabs(power));
}

static void add_named_metres(ifit_text *below, const ifit_law *law, const ifit_law_unit *unit) {
  const char *name = law->parameters[unit->over].physical;
  ifit_text_join(below, " ", unit->rooted ? "m^(" : "m^");
  if (unit->metres != 0)
    ifit_text_printf(below, "(%s%+g)", name, -unit->metres);
  else
    ifit_text_add(below, name);
  ifit_text_add(below, unit->rooted ? "/2)" : "");
}

void ifit_slot_unit(const ifit_law *law, const double *base, int slot, ifit_form form,
                    ifit_text *text) {
  const ifit_parameter *parameter = &law->parameters[slot];
  if (form >= IFIT_MATERIAL)
    ifit_law_unit_text(law, &ifit_constant_of(law, form)->unit, NULL, text);
  else if (form == IFIT_BASE || parameter->nature < IFIT_STIFFNESS)
    ifit_text_add(text, parameter->nature == IFIT_STIFFNESS ? "s" : "");
  else
    ifit_law_unit_text(law, &parameter->unit, base, text);
}

void ifit_law_unit_text(const ifit_law *law, const ifit_law_unit *unit, const double *base,
                        ifit_text *text) {
  if (unit->text && !base) {
    ifit_text_add(text, unit->text);
    return;
  }
  const ifit_unit_term powers =
      base ? powers_of(unit, base)
           : (ifit_unit_term){0, unit->newtons, unit->seconds, unit->metres};
  ifit_text sides[2] = {{0}};
  add_power(sides, "N", powers.newtons);
  add_power(sides, "s", powers.seconds);
  if (unit->has_over && !base)
    add_named_metres(&sides[1], law, unit);
  else
    add_power(sides, "m", powers.metres);
  const char *above = ifit_text_view(&sides[0]), *below = ifit_text_view(&sides[1]);
  ifit_text_add(text, *below && !*above ? "1" : above);
  if (*below)
    ifit_text_printf(text, strchr(below, ' ') ? "/(%s)" : "/%s", below);
  text->failed |= sides[0].failed || sides[1].failed;
  ifit_text_free(&sides[0]);
  ifit_text_free(&sides[1]);
}
