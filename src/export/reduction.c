#include "export/reduction.h"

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

static bool reduce_jkr(const ifit_contact *contact, ifit_power_law *law) {
  *law = spring_and_damper(contact, 0.5);
  law->shape.p = 1.5;
  law->f_pull = value_of(contact, "f_pull", NAN);
  return true;
}

static const struct {
  const char *law;
  bool (*reduce)(const ifit_contact *contact, ifit_power_law *law);
} reductions[] = {
    {"bw-shc", reduce_bw_shc},
    {"damper", reduce_linear},
    {"spring-dashpot", reduce_linear},
    {"hunt-crossley", reduce_hunt_crossley},
    {"kuwabara-kono", reduce_kuwabara_kono},
    {"tsuji", reduce_tsuji},
    {"jkr", reduce_jkr},
};

bool ifit_reduce(const ifit_contact *contact, ifit_power_law *law) {
  for (size_t i = 0; i < IFIT_COUNT(reductions); i++)
    if (strcmp(contact->law->name, reductions[i].law) == 0)
      return reductions[i].reduce(contact, law);
  return false;
}
