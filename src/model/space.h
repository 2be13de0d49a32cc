/* The law's piece of the parameter map: a box whose every point is an admissible law within the
 * user's limits.
 *
 * Coordinates describe the dimensionless parameters at a speed inside the data's range, where they
 * are least correlated. Parameters are settled one after another, and a coordinate gives a place
 * within the range that the earlier ones leave. So a bound on `k` is a face of the box, although
 * `k` depends on three coordinates. */
#ifndef IFIT_MODEL_SPACE_H
#define IFIT_MODEL_SPACE_H

#include "model/limits.h"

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
  bool limited[IFIT_MAX_PARAMETERS];   /* by ifit_is_limited */
  int coordinate[IFIT_MAX_PARAMETERS]; /* of a slot, or -1 if it is fixed, held or derived */
  /* A slot that is free, but has no coordinate here, is held where searches begin. */
  bool held[IFIT_MAX_PARAMETERS];
  size_t dimension;
  double upper[IFIT_MAX_PARAMETERS];
  /* Of a law with links (model/linked_space.h): the slots that follow from others, and the base
   * values of the middle start, which stand in for those that are still to be settled. */
  bool derived[IFIT_MAX_PARAMETERS];
  double middle[IFIT_MAX_PARAMETERS];
} ifit_space;

void ifit_space_init(ifit_space *space, const ifit_limits *limits, ifit_scales scales);

/* The same space, with the free slots among `held` taken out. */
ifit_space ifit_space_holding(const ifit_space *space, const bool *held);

/* False where limits in different forms leave no room, or a value is beyond double precision. */
bool ifit_space_contact(const ifit_space *space, const double *point, ifit_contact *contact);

/* A value to report: exactly the fixed one, and never a rounding error outside a limit. */
double ifit_space_value(const ifit_space *space, const ifit_contact *contact, ifit_parameter_id id);

/* The admissible values within a parameter's own limits. */
ifit_range ifit_space_limits(const ifit_space *space, ifit_parameter_id id);

/* The values that the limits leave a parameter, the others being as in `contact`. */
ifit_range ifit_space_allowed(const ifit_space *space, const ifit_contact *contact,
                              ifit_parameter_id id);

/* Whether a slot is held by a default bound that is no part of the admissible set. */
bool ifit_space_at_default(const ifit_space *space, const double *point, int slot);

/* For each coordinate, a move that spans about its whole range, to first order at this point. */
void ifit_space_room(const ifit_space *space, const double *point, double *room);

/* Turns a point of the unit cube into a promising start. Without `unit`, the middle start. */
void ifit_space_place(const ifit_space *space, const double *unit, double *point);

/* The point with these base values, or as near as the limits allow. NaN is a middling value.
 * Without `base`, the values are those of the user's start. */
void ifit_space_locate(const ifit_space *space, const double *base, double *point);

#endif
