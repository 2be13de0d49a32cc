/* The first look at a confidence region: its other valleys, and whether it is an ellipse. */
#ifndef IFIT_INFER_SURVEY_H
#define IFIT_INFER_SURVEY_H

#include "infer/region.h"

/* Opens the region and tests its linear view. False if memory runs out. */
bool ifit_region_survey(ifit_region *region, const ifit_rivals *rivals);

#endif
