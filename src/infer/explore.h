/* Profiles for all the quantities of a region. */
#ifndef IFIT_INFER_EXPLORE_H
#define IFIT_INFER_EXPLORE_H

#include "infer/region.h"

/* Replaces a surveyed region's linear view by profiles. False if memory runs out. */
bool ifit_region_explore(ifit_region *region);

#endif
