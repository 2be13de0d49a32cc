/* A fitting problem as the solvers see it: residuals and constraints over a box. */
#ifndef IFIT_SOLVE_PROBLEM_H
#define IFIT_SOLVE_PROBLEM_H

#include "core/error.h"
#include "core/group.h"

enum { IFIT_MAX_DIMENSION = 10, IFIT_MAX_CONSTRAINTS = 32 };

/* Coordinates, each from 0 to the problem's `upper`. A change of 1 is a large change. */
typedef struct {
  double at[IFIT_MAX_DIMENSION];
} ifit_point;

typedef enum { IFIT_SQUARES, IFIT_HUBER, IFIT_CAUCHY } ifit_loss;
extern const char *const ifit_loss_names[]; /* up to a NULL */

typedef struct {
  int dimension, constraint_count, group_count;
  ifit_point upper;
  size_t residual_count;
  const ifit_group *groups;
  ifit_loss loss;
  double difference_step; /* for derivatives; well above the noise of `evaluate` */

  /* For each point, writes a row of the residuals and then the constraints, which are met at 0 or
   * below. A value that is not finite marks a failed point. Points come in batches of up to
   * IFIT_MAX_DIMENSION so that they can share vector lanes. Threads call this at once, each with
   * `scratch_size` bytes of its own. */
  void (*evaluate)(const void *context, void *scratch, const ifit_point *points, int count,
                   double *rows);
  const void *context;
  size_t scratch_size;
} ifit_problem;

/* How good a point is. A failed one has both infinite. */
typedef struct {
  double cost;      /* minus the log-likelihood, up to a constant */
  double violation; /* of the worst constraint, or 0 */
} ifit_score;

/* A constraint counts as met up to this, which allows for rounding. */
#define IFIT_FEASIBLE 1e-10

/* A constraint that is met by less than this holds the fit. */
#define IFIT_ACTIVE 1e-5

/* Where a local search stands. */
typedef struct {
  ifit_point point;
  ifit_score score;
  bool converged;
  double damping, reach; /* what the method needs to go on from here; 0 at first */
} ifit_candidate;

/* Feasible beats infeasible; then the lower cost, or the lower violation, wins. */
bool ifit_is_better(ifit_score a, ifit_score b);

#endif
