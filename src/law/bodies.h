/* The two bodies' elasticity, which makes the effective modulus:
 * 1/E = (1 - nu1^2)/E1 + (1 - nu2^2)/E2. */
#ifndef IFIT_LAW_BODIES_H
#define IFIT_LAW_BODIES_H

#include "core/error.h"

enum { IFIT_BODY_COUNT = 2 };

/* What is known of one body. Starts as {0}. */
typedef struct {
  double modulus; /* Young's: 0 if not known, and infinite for a rigid body */
  double poisson;
  bool has_poisson;
} ifit_body;

/* By body: "E1" and "E2", and "nu1" and "nu2". */
extern const char *const ifit_modulus_names[IFIT_BODY_COUNT];
extern const char *const ifit_poisson_names[IFIT_BODY_COUNT];

/* Whether the modulus of `body` follows from the effective one. The error names what is missing. */
bool ifit_check_solvable(const ifit_body *bodies, int body, ifit_error *error);

/* That modulus. It is infinite where the other body alone is as soft as the pair. */
double ifit_body_modulus(const ifit_body *bodies, int body, double effective);

/* The effective modulus, if that of `body` is `modulus`. */
double ifit_effective_modulus(const ifit_body *bodies, int body, double modulus);

#endif
