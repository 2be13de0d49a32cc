/* Draws of a fit's coordinates, from its posterior or its bootstrap. */
#ifndef IFIT_INFER_SAMPLE_H
#define IFIT_INFER_SAMPLE_H

#include "model/map.h"

/* Each point has the first `width` coordinates of the map, or else all of those of its density
 * (model/density.h). */
typedef struct {
  const ifit_map *map;
  size_t count, width;
  double *points;     /* end to end */
  size_t evaluations; /* of the density; 0 for a bootstrap */
} ifit_sample;

#endif
