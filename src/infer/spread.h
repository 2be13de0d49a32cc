/* Picking the laws that stand for a region in bands. */
#ifndef IFIT_INFER_SPREAD_H
#define IFIT_INFER_SPREAD_H

#include "infer/bands.h"
#include "infer/region.h"

/* Returns the spots behind the ends of the spread's axes, or NULL if memory runs out. Where there
 * are more axes than a spread can hold, it gets the longest. */
const ifit_spot *ifit_region_spread(const ifit_region *region, ifit_spread *spread);

#endif
