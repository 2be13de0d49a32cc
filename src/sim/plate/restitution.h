/* The cor of a ball on the plate: a constant, or a table over the logarithm of the impact speed. */
#ifndef IFIT_SIM_PLATE_RESTITUTION_H
#define IFIT_SIM_PLATE_RESTITUTION_H

#include <math.h>
#include <stddef.h>

enum { IFIT_CORS_PER_OCTAVE = 32 };

typedef struct {
  size_t count; /* 1 for a constant */
  const double *cor;
  double slowest; /* the speed of the first entry, over sigma_w */
} ifit_restitution;

/* At an impact speed over sigma_w. The table's ends are held. */
static inline double ifit_restitution_at(const ifit_restitution *law, double speed) {
  if (law->count == 1 || speed <= law->slowest)
    return law->cor[0];
  const double place = IFIT_CORS_PER_OCTAVE * log2(speed / law->slowest);
  if (place >= (double)(law->count - 1))
    return law->cor[law->count - 1];
  const size_t below = (size_t)place;
  return law->cor[below] + (place - (double)below) * (law->cor[below + 1] - law->cor[below]);
}

#endif
