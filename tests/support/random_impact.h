/* Seeded random impacts, with each edge of the admissible set drawn often. */
#ifndef IFIT_TESTS_RANDOM_IMPACT_H
#define IFIT_TESTS_RANDOM_IMPACT_H

#include "sim/impact.h"

#include <gsl/gsl_rng.h>

typedef enum {
  ORDINARY, /* no outside force */
  PRESSED,  /* a constant push or pull, and sometimes friction */
  SHAKEN,   /* a push table, and sometimes friction */
  EXTREME,  /* amounts up to 1e4 and exponents up to 5: often stiff */
  FAMILY_COUNT
} impact_family;

extern const char *const family_names[FAMILY_COUNT];

/* `job` points into the rest, so this must not be moved. */
typedef struct {
  ifit_job job;
  ifit_contact contact;
  ifit_loading loading;
  ifit_push_table table;
  double time[5], force[5];
} random_impact;

double random_between(gsl_rng *rng, double low, double high);
double random_scale(gsl_rng *rng, double low, double high); /* uniform in the logarithm */

void draw_impact(gsl_rng *rng, const ifit_law *law, impact_family family, random_impact *impact);

#endif
