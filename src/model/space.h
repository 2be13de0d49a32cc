/* The search space: a box whose every point is an admissible law within the user's limits.
 *
 * Coordinates describe the dimensionless parameters at a speed inside the data's range, where they
 * are least correlated. Parameters are settled one after another, and a coordinate gives a place
 * within the range that the earlier ones leave. So a bound on `k` is a face of the box, although
 * `k` depends on three coordinates. */
#ifndef IFIT_MODEL_SPACE_H
#define IFIT_MODEL_SPACE_H

#include "model/limits.h"
#include "solve/problem.h"

/* What the data suggest. The times are T_c at that speed. */
typedef struct {
  double speed;
  ifit_range time_search, time_starts;
  /* The speed at which rate terms are felt, over `speed`, where a machine imposes it. Else 0. */
  double pace;
} ifit_scales;

typedef struct {
  const ifit_limits *limits;
  ifit_scales scales;
  int order[IFIT_MAX_PARAMETERS];
  int coordinate[IFIT_MAX_PARAMETERS]; /* of a slot, or -1 if it is fixed */
  int dimension;
  ifit_point upper;
} ifit_space;

void ifit_space_init(ifit_space *space, const ifit_limits *limits, ifit_scales scales);

/* False where limits in different forms leave no room, or a value is beyond double precision. */
bool ifit_space_contact(const ifit_space *space, const ifit_point *point, ifit_contact *contact);

/* A value to report: exactly the fixed one, and never a rounding error outside a limit. */
double ifit_space_value(const ifit_space *space, const ifit_contact *contact, ifit_parameter_id id);

/* The admissible values within a parameter's own limits. */
ifit_range ifit_space_limits(const ifit_space *space, ifit_parameter_id id);

/* The values that the limits leave a parameter, the others being as in `contact`. */
ifit_range ifit_space_allowed(const ifit_space *space, const ifit_contact *contact,
                              ifit_parameter_id id);

/* Whether a slot is held by a default bound that is no part of the admissible set. */
bool ifit_space_at_default(const ifit_space *space, const ifit_point *point, int slot);

/* An ifit_search's `place`, with the space as its context. Without `unit`, the middle start. */
void ifit_space_place(const void *space, const double *unit, ifit_point *point);

/* The point with these base values, or as near as the limits allow. NaN is a middling value. */
ifit_point ifit_space_locate(const ifit_space *space, const double *base);

/* The user's start, completed with middling values. False if none was given. */
bool ifit_space_start(const ifit_space *space, ifit_point *point);

#endif
