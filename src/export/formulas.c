#include "export/formulas.h"

#include "law/values.h"

#include <math.h>
#include <string.h>

static double value_of(const ifit_contact *contact, const char *name, double otherwise) {
  ifit_parameter_id id;
  return ifit_parameter_find(contact->law, name, &id, NULL)
             ? ifit_contact_value(contact, id.slot, id.form)
             : otherwise;
}

static ifit_power_law spring_and_damper(const ifit_contact *contact, double q) {
  return (ifit_power_law){value_of(contact, "k", NAN),
                          value_of(contact, "c", NAN),
                          {value_of(contact, "p", 1), q, contact->law->pulls}};
}

static bool reduce_linear(const ifit_contact *contact, ifit_power_law *law) {
  *law = spring_and_damper(contact, 0);
  return value_of(contact, "k3", 0) == 0;
}

static bool reduce_hunt_crossley(const ifit_contact *contact, ifit_power_law *law) {
  *law = spring_and_damper(contact, value_of(contact, "p", NAN));
  return true;
}

static bool reduce_kuwabara_kono(const ifit_contact *contact, ifit_power_law *law) {
  *law = spring_and_damper(contact, value_of(contact, "p", NAN) - 1);
  return true;
}

static bool reduce_tsuji(const ifit_contact *contact, ifit_power_law *law) {
  *law = spring_and_damper(contact, (value_of(contact, "p", NAN) - 1) / 2);
  return true;
}

/* Without hysteresis z is A x, and with alpha = 1 it has no effect. */
static bool reduce_bw_shc(const ifit_contact *contact, ifit_power_law *law) {
  const double alpha = value_of(contact, "alpha", NAN), p = value_of(contact, "p", NAN);
  *law = spring_and_damper(contact, p);
  law->k *= alpha + (1 - alpha) * pow(contact->gauge, p);
  return alpha == 1 || value_of(contact, "beta", NAN) == 0;
}

static const char hysteretic[] = "the hysteretic share of the compression";

static const ifit_formula formulas[] = {
    {"bw-shc",
     {{"z", hysteretic}},
     {{"F", "k * (alpha * s(x, p) + (1 - alpha) * s(z, p)) + c * power(x, p) * v"}},
     {{"dz", "A * v - beta * s(z, n) * abs(v) - gamma * power(z, n) * v"}},
     reduce_bw_shc},
    {"bw-maxwell",
     {{"z", hysteretic}, {"y", "the spring's share of the compression"}},
     {{"F", "k * (alpha * s(y, p) + (1 - alpha) * s(z, p))"}},
     {{"dy", "v - F / c"}, {"dz", "A * dy - beta * s(z, n) * abs(dy) - gamma * power(z, n) * dy"}}},
    {"damper", .force = {{"F", "k * x + k3 * x * x * x + c * v"}}, .reduce = reduce_linear},
    {"spring-dashpot", .force = {{"F", "k * x + c * v"}}, .reduce = reduce_linear},
    {"hunt-crossley", .force = {{"F", "k * s(x, p) + c * power(x, p) * v"}},
     .reduce = reduce_hunt_crossley},
    {"kuwabara-kono", .force = {{"F", "k * s(x, p) + c * power(x, p - 1) * v"}},
     .reduce = reduce_kuwabara_kono},
    {"tsuji", .force = {{"F", "k * s(x, p) + c * power(x, (p - 1) / 2) * v"}},
     .reduce = reduce_tsuji},
    /* Loading is the top of the unloading curve from x itself, and before any yield that curve has
     * no dent. So one expression holds throughout. */
    {"thornton",
     {{"X", "the largest compression so far", .is_peak = true}},
     {{"deepest", "max(max(x, X), x_yield)"},
      {"recovery", "sqrt(x_yield / deepest) * (deepest + (deepest - x_yield) / 2)"},
      {"dent", "deepest - recovery"},
      {"F", "k * sqrt(deepest / recovery) * s(x - dent, 1.5)"}}},
};

const ifit_formula *ifit_formula_of(const ifit_law *law) {
  for (size_t i = 0; i < IFIT_COUNT(formulas); i++)
    if (strcmp(law->name, formulas[i].law) == 0)
      return &formulas[i];
  return NULL;
}
