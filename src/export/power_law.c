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
  const bool is_elastic = law->c == 0 && law->f_pull == 0;
  return own->p == shape->p && (is_elastic || (own->q == shape->q && own->pulls == shape->pulls));
}

/* The larger root a = y^0.25 of a^4 - b a = x. Newton's method comes down on it from above, since
 * the quartic is convex, and rounding then ends its fall. */
static double neck_root(double b, double x) {
  double a = cbrt(b) + sqrt(sqrt(fmax(x, 0)));
  for (;;) {
    const double next = a - (a * (a * a * a - b) - x) / (4 * a * a * a - b);
    if (!(next < a))
      return a;
    a = next;
  }
}

static double power(double x, double exponent) {
  if (exponent == 0 || exponent == 1)
    return exponent == 0 ? 1 : x;
  return pow(x, exponent);
}

double ifit_power_law_force(const ifit_power_law *law, double x, double v) {
  if (law->f_pull == 0)
    return law->k * power(x, law->shape.p) + law->c * power(x, law->shape.q) * v;
  const double root = sqrt(law->f_pull / law->k), a = neck_root(4 * root / 3, x), cube = a * a * a;
  return law->k * cube * (cube - 2 * root) + law->c * a * a * v;
}

double ifit_power_law_release(const ifit_power_law *law) {
  return -pow(law->f_pull / law->k, 2.0 / 3) / 3;
}

ifit_power_law ifit_power_law_scaled(const ifit_power_law *law, double factor) {
  return (ifit_power_law){law->k * factor, law->c * factor, law->shape, law->f_pull * factor};
}

/* With x and t both multiplied by the factor, v is as it was and F is divided by it. */
ifit_power_law ifit_power_law_stretched(const ifit_power_law *law, double factor) {
  return (ifit_power_law){law->k / pow(factor, law->shape.p + 1),
                          law->c / pow(factor, law->shape.q + 1), law->shape, law->f_pull / factor};
}

ifit_contact ifit_power_law_contact(const ifit_power_law *law, double mass) {
  ifit_contact contact = {law->shape.pulls ? &pulling : &clamped, mass, 1,
                          .base = {[P] = law->shape.p, [DAMPING_POWER] = law->shape.q + 1}};
  contact.base[TIME] = ifit_to_base(&contact, TIME, IFIT_PHYSICAL, law->k);
  contact.base[SIGMA] = ifit_to_base(&contact, SIGMA, IFIT_PHYSICAL, law->c);
  return contact;
}

static void add_power(ifit_text *text, double exponent) {
  if (exponent == 1)
    ifit_text_add(text, " x");
  else if (exponent != 0)
    ifit_text_printf(text, " x^%g", exponent);
}

void ifit_power_law_describe(const ifit_power_law *law, ifit_text *text) {
  const ifit_power_shape *shape = &law->shape;
  if (law->f_pull > 0) {
    ifit_text_printf(text, "JKR, with k = %.6g, f_pull = %.6g and c = %.6g", law->k, law->f_pull,
                     law->c);
    return;
  }
  ifit_text_add(text, shape->pulls ? "F = k" : "F = max(0, k");
  add_power(text, shape->p);
  ifit_text_add(text, " + c");
  add_power(text, shape->q);
  ifit_text_printf(text, " v%s, with k = %.6g and c = %.6g", shape->pulls ? "" : ")", law->k,
                   law->c);
}
