/* This law is in no catalogue, and a refit is small, so it has only the portable variant. */
#include "export/power_law.h"

#include "core/wide.h"

#include <math.h>

/* DAMPING_POWER is q + 1, since a law's exponents start at 1. */
enum { TIME, SIGMA, P, DAMPING_POWER, COUNT };

static const ifit_parameter parameters[] = {
    [TIME] = {"k", "T_b", "stiffness", IFIT_STIFFNESS, .unit = {1, 0, 0, true, P}},
    [SIGMA] = {"c", "sigma_b", "damping", IFIT_AMOUNT, .unit = {1, 1, 0, true, DAMPING_POWER}},
    [P] = {"p", "p", "exponent of the spring", IFIT_EXPONENT},
    [DAMPING_POWER] = {"r", "r", "exponent of the damper, plus 1", IFIT_EXPONENT},
};

static void evaluate(const ifit_law_lanes *lanes) {
  const ifit_row *q = lanes->parameter;
  for (int i = lanes->first_pack; i < lanes->end_pack; i++) {
    const wide x = lanes->state[IFIT_X].pack[i], v = lanes->state[IFIT_V].pack[i];
    const wide log_x = wide_log2(x);
    lanes->force->pack[i] =
        x * wide_exp2((q[P].pack[i] - 1) * log_x) +
        q[SIGMA].pack[i] * v * wide_exp2((q[DAMPING_POWER].pack[i] - 1) * log_x);
  }
}

static void set_sizes(const double *q, double *size) {
  size[IFIT_X] = pow(fmax(1, q[SIGMA]), -1 / q[DAMPING_POWER]);
}

#define POWER_LAW                                                                                  \
  .name = "power-law", .parameters = parameters, .parameter_count = COUNT, .state_count = 2,       \
  .driver = IFIT_X, .rough = 1 << IFIT_X, .abrupt = true, .isa = WIDE_ISA, .evaluate = evaluate,   \
  .set_sizes = set_sizes

static const ifit_law clamped = {POWER_LAW}, pulling = {POWER_LAW, .pulls = true};

bool ifit_power_law_has_shape(const ifit_power_law *law, const ifit_power_shape *shape) {
  const ifit_power_shape *own = &law->shape;
  /* Without damping, nothing can pull and q means nothing. */
  return own->p == shape->p && (law->c == 0 || (own->q == shape->q && own->pulls == shape->pulls));
}

ifit_contact ifit_power_law_contact(const ifit_power_law *law, double mass) {
  ifit_contact contact = {law->shape.pulls ? &pulling : &clamped, mass, 1,
                          .base = {[P] = law->shape.p, [DAMPING_POWER] = law->shape.q + 1}};
  contact.base[TIME] = ifit_to_base(&contact, TIME, IFIT_PHYSICAL, law->k);
  contact.base[SIGMA] = ifit_to_base(&contact, SIGMA, IFIT_PHYSICAL, law->c);
  return contact;
}

static void add_power(ifit_text *text, double power) {
  if (power == 1)
    ifit_text_add(text, " x");
  else if (power != 0)
    ifit_text_printf(text, " x^%g", power);
}

void ifit_power_shape_describe(const ifit_power_shape *shape, ifit_text *text) {
  ifit_text_add(text, shape->pulls ? "F = k" : "F = max(0, k");
  add_power(text, shape->p);
  ifit_text_add(text, " + c");
  add_power(text, shape->q);
  ifit_text_add(text, shape->pulls ? " v" : " v)");
}
