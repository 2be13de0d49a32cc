/* Each parameter's value, interval and status. */
#ifndef IFIT_INFER_ESTIMATES_H
#define IFIT_INFER_ESTIMATES_H

#include "infer/region.h"

typedef struct {
  /* The material forms that are filled in are those of ifit_material_ids. */
  ifit_estimate of[IFIT_MAX_PARAMETERS][IFIT_MAX_FORMS];
} ifit_estimates;

/* Without a region, the interval of every free parameter is open. */
void ifit_estimate_all(ifit_estimates *estimates, const ifit_map *map, const double *optimum,
                       const ifit_region *region);

/* The same for a combination of parameters. */
ifit_estimate ifit_estimate_combination(const ifit_region *region, const ifit_profile *profile);

#endif
