/* The confidence region: the laws that the data cannot tell from the best. Its points have only
 * the map's shared coordinates. */
#ifndef IFIT_INFER_REGION_H
#define IFIT_INFER_REGION_H

#include "infer/profile.h"

enum { IFIT_MOST_MEMBERS = 1024, IFIT_MOST_OPTIMA = 4 };

typedef struct {
  /* Given. */
  const ifit_map *map;
  const ifit_linear *linear;
  ifit_likelihood *likelihood;
  int threads;
  ifit_progress *progress;
  ifit_arena *arena;

  double *room;        /* a move that spans about the allowed range of each coordinate */
  double *information; /* the linear view's, from the data alone */
  /* The eigenvalues of the information with the room's added, largest first, and their vectors. */
  double *curvatures, *axes;
  int profile_count;
  ifit_profile profiles[IFIT_MAX_QUANTITIES];
  int member_count; /* spots that are known to lie within */
  ifit_spot *members;
  double *measures;  /* for each member, every profile's quantity on its scale */
  int optimum_count; /* other optima within, apart from one another */
  ifit_spot *optima;
  int reached;       /* starts that ended about as low as the best */
  bool is_ellipse;   /* the linear view holds */
  ifit_spot *trials; /* working memory */
} ifit_region;

/* Takes the linear view, with the optimum as the only member. False if memory runs out. */
bool ifit_region_open(ifit_region *region);

/* Adds a spot to the members, if it lies within. */
void ifit_region_admit(ifit_region *region, const ifit_spot *spot);

/* Admits the spots that differ from one in a single coordinate, which is at a bound. */
void ifit_region_try_bounds(ifit_region *region, ifit_probe *probe, const double *point);

/* One of the region's quantities at one of its members, on its scale. */
double ifit_region_measure(const ifit_region *region, const ifit_profile *profile,
                           const ifit_spot *member);

/* The member that takes a quantity furthest to one side, and how far that is on its scale. */
const ifit_spot *ifit_region_extreme(const ifit_region *region, const ifit_profile *profile,
                                     int side, double *scaled);

/* Widens every interval to hold every member. */
void ifit_region_hold_members(ifit_region *region);

/* The profile of a parameter, or NULL if it cannot move. */
const ifit_profile *ifit_region_profile(const ifit_region *region, ifit_parameter_id id);

/* False for a combination that profiles passed over, where the linear view does not hold. */
bool ifit_region_vouches(const ifit_region *region, const ifit_profile *profile);

/* a' C b, for the linear view's covariance C and two slopes a and b. */
double ifit_slope_covariance(const ifit_region *region, const double *a, const double *b);

/* The correlation of two quantities in the linear view. */
double ifit_region_correlation(const ifit_region *region, const ifit_profile *a,
                               const ifit_profile *b);

/* The covariance of their values there. NaN if the bounds, more than the data, limit either. */
double ifit_region_covariance(const ifit_region *region, const ifit_profile *a,
                              const ifit_profile *b);

#endif
