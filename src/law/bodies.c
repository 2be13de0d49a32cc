#include "law/bodies.h"

#include <math.h>

const char *const ifit_modulus_names[] = {"E1", "E2"};
const char *const ifit_poisson_names[] = {"nu1", "nu2"};

bool ifit_check_solvable(const ifit_body *bodies, int body, ifit_error *error) {
  const int other = 1 - body;
  if (bodies[other].modulus == 0)
    return ifit_reject(error,
                       "%s is one body's modulus, so it needs the other's too: give %s and %s, or "
                       "%s=rigid",
                       ifit_modulus_names[body], ifit_modulus_names[other],
                       ifit_poisson_names[other], ifit_modulus_names[other]);
  for (int i = 0; i < IFIT_BODY_COUNT; i++)
    if (!bodies[i].has_poisson && (i == body || isfinite(bodies[i].modulus)))
      return ifit_reject(error, "%s needs that body's Poisson's ratio too: give %s",
                         ifit_modulus_names[i], ifit_poisson_names[i]);
  return true;
}

static double compliance(const ifit_body *body, double modulus) {
  return (1 - body->poisson * body->poisson) / modulus;
}

double ifit_body_modulus(const ifit_body *bodies, int body, double effective) {
  const ifit_body *other = &bodies[1 - body];
  const double own = 1 / effective - compliance(other, other->modulus);
  return own <= 0 ? INFINITY : compliance(&bodies[body], own);
}

double ifit_effective_modulus(const ifit_body *bodies, int body, double modulus) {
  const ifit_body *other = &bodies[1 - body];
  return 1 / (compliance(&bodies[body], modulus) + compliance(other, other->modulus));
}
