/* The bounces of a ball that meets a fresh plate each time (Wood and Byrne, 1981). Speeds are over
 * sigma_w. */
#ifndef IFIT_SIM_PLATE_MEMORYLESS_H
#define IFIT_SIM_PLATE_MEMORYLESS_H

#include "core/error.h"
#include "sim/plate/restitution.h"

enum { IFIT_DENSITY_POINTS = 120 };

typedef struct {
  double mean; /* V_WB */
  /* P_WB at the middles of equal cells from 0 to `fastest`, beyond which there is next to none. */
  double fastest, density[IFIT_DENSITY_POINTS];
} ifit_memoryless;

/* Rejects a ball that loses too little to have a steady state. */
bool ifit_memoryless_solve(const ifit_restitution *law, ifit_memoryless *reference,
                           ifit_error *error);

#endif
