/* The profile of a quantity: the least chi-squared at each of its values, out to the region's edge.
 */
#ifndef IFIT_INFER_PROFILE_H
#define IFIT_INFER_PROFILE_H

#include "infer/estimate.h"
#include "infer/probe.h"
#include "infer/quantity.h"
#include "infer/reach.h"

typedef enum {
  IFIT_DATA_STOP,   /* chi-squared reaches the threshold */
  IFIT_LIMIT_STOPS, /* before that, admissibility or the user's limits do */
  IFIT_NONE_STOPS,  /* only the default bounds of the search do */
} ifit_stop;

enum { IFIT_MOST_STEPS = 24 };

/* An end this far out on its scale, a factor of 1,000, counts as open. */
#define IFIT_BOUNDLESS 6.9

/* One side of a profile. */
typedef struct {
  ifit_stop stop;
  double end;         /* on the quantity's scale */
  ifit_spot farthest; /* that is within the region */
  int count;
  struct {
    double scaled, rise;
  } steps[IFIT_MOST_STEPS];
} ifit_flank;

typedef struct {
  ifit_quantity quantity;
  double value, scaled;
  const double *slope;
  ifit_reach reach;   /* by the linear view */
  ifit_method method; /* that gave the flanks */
  ifit_flank flanks[IFIT_SIDES];
} ifit_profile;

/* Walks one flank outwards, from the optimum or from another spot within the region. */
void ifit_profile_walk(ifit_probe *probe, ifit_profile *profile, int side, const ifit_spot *from);

/* Ends a flank at a point within the region beyond which nothing is known to stop it. */
void ifit_profile_leave(ifit_profile *profile, int side, const double *point);

/* Whether a spot within the region, where the quantity is `scaled`, shows by itself that the data
 * do not close a flank. */
bool ifit_profile_runs_out(const ifit_profile *profile, int side, double scaled);

/* The values at the ends. An open one is infinite. */
ifit_range ifit_profile_interval(const ifit_profile *profile);

#endif
