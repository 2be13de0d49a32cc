/* What a fit found, and how sure that is. */
#ifndef IFIT_COMMAND_FIT_SOLUTION_H
#define IFIT_COMMAND_FIT_SOLUTION_H

#include "infer/bands.h"
#include "infer/estimates.h"
#include "infer/sample.h"
#include "model/constraint.h"
#include "solve/search.h"

typedef struct {
  /* From the search. */
  ifit_found found;
  bool finished;
  double constraints[IFIT_MAX_CONSTRAINTS];

  /* From ifit_assess. */
  ifit_contact contact; /* the shared law */
  ifit_method method;
  const ifit_region *region; /* NULL without intervals; the next three go with it */
  ifit_linear linear;
  ifit_spread *spread;
  double *axis_ends; /* the map's points at the ends of the spread's axes, end to end */
  ifit_estimates estimates;

  /* Of a posterior or a bootstrap. The bands on curves are then made of `drawn`, and not of axes.
   */
  ifit_sample draws;
  ifit_spread *drawn;
  double *drawn_points; /* of the map, one for each of its laws */
} ifit_solution;

#endif
