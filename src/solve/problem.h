/* A fitting problem as the solvers see it: residuals and constraints over a box.
 *
 * A point is an array of coordinates, each from 0 to its `upper`, on a scale where 1 is a large
 * change. The shared coordinates come first. Blocks may follow, each with coordinates of its own
 * that touch only its own residuals. The Gauss-Newton matrix then has the shape of an arrow, and
 * time and memory are linear in the number of blocks. */
#ifndef IFIT_SOLVE_PROBLEM_H
#define IFIT_SOLVE_PROBLEM_H

#include "core/error.h"
#include "core/group.h"

/* The most points in one call of `evaluate`. They come together to share vector lanes. */
enum { IFIT_BATCH = 10 };

typedef enum { IFIT_SQUARES, IFIT_HUBER, IFIT_CAUCHY } ifit_loss;
extern const char *const ifit_loss_names[]; /* up to a NULL */

/* Consecutive coordinates, and the only residuals that they change. They change no constraint. */
typedef struct {
  size_t first, count;
  size_t first_residual, residual_count;
} ifit_problem_block;

/* For each of `count` points, which lie end to end, writes a row of the residuals and then the
 * constraints, which are met at 0 or below. A value that is not finite marks a failed point. */
typedef void ifit_evaluation(const void *context, void *scratch, const double *points, int count,
                             double *rows);

typedef struct ifit_problem {
  size_t dimension;
  int constraint_count, group_count;
  const double *upper;
  size_t residual_count;
  const ifit_group *groups;
  ifit_loss loss;
  double difference_step; /* for derivatives; well above the noise of `evaluate` */

  ifit_evaluation *evaluate; /* threads call it at once, each with a scratch of its own */
  const void *context;
  size_t scratch_size;

  /* In the order of their coordinates, which fill the end of a point, and of their residuals. */
  size_t block_count;
  const ifit_problem_block *blocks;

  /* The same problem, evaluated sooner and less accurately; or NULL. It may have one in turn. */
  const struct ifit_problem *looser;
  double tolerance; /* of `evaluate`, as a share of each group's scale */
} ifit_problem;

/* The same problem with another `evaluate`, which the caller goes on to adapt. It has no looser
 * versions, since those would bypass it. */
ifit_problem ifit_wrapped_problem(const ifit_problem *inner, ifit_evaluation *evaluate,
                                  const void *context);

/* A tolerance that does not show in a group whose residuals have this deviation: it is far below
 * one of them or, with `of_mean`, below the standard error of their mean. */
double ifit_unfelt_tolerance(const ifit_group *group, double deviation, bool of_mean);

/* The loosest version of a problem whose tolerance is no more than this, or else the problem. */
const ifit_problem *ifit_loosest(const ifit_problem *problem, double tolerance);

/* The number of coordinates that belong to no block. */
size_t ifit_shared_dimension(const ifit_problem *problem);

/* The most coordinates in one block. */
size_t ifit_widest_block(const ifit_problem *problem);

/* The length of a row: the residuals and the constraints. */
size_t ifit_row_width(const ifit_problem *problem);

/* Whether no earlier group shares a group's noise level. */
bool ifit_leads_pool(const ifit_problem *problem, int group);

/* The next group that shares it, or `group_count`. */
int ifit_next_in_pool(const ifit_problem *problem, int group);

/* Replaces each group's value by the sum over those that share its noise level. */
void ifit_sum_over_pools(const ifit_problem *problem, double *values);

/* How good a point is. A failed one has both infinite. */
typedef struct {
  double cost;      /* minus the log-likelihood, up to a constant */
  double violation; /* of the worst constraint, or 0 */
} ifit_score;

/* A constraint counts as met up to this, which allows for rounding. */
#define IFIT_FEASIBLE 1e-10

/* Solvers aim this far inside a constraint, so that it still holds when a user simulates it. */
#define IFIT_MARGIN 2e-7

/* A constraint that is met by less than this holds the fit. */
#define IFIT_ACTIVE 1e-5

/* Feasible beats infeasible; then the lower cost, or the lower violation, wins. */
bool ifit_is_better(ifit_score a, ifit_score b);

/* Where a local search stands. */
typedef struct {
  double *point; /* the caller's memory, which the search updates */
  ifit_score score;
  bool converged;
  double damping, reach; /* what the method needs to go on from here; 0 at first */
} ifit_candidate;

enum { IFIT_MAX_RIVALS = 32 };

/* Where the starts of a global search ended, other than the best. */
typedef struct {
  size_t count;
  double *points; /* their shared coordinates, end to end */
} ifit_rivals;

/* How long a local search may go on. */
typedef struct {
  int rounds;       /* at most: iterations of least squares, or restarts of a direct method */
  double tolerance; /* it has converged when several rounds together gain less cost than this */
} ifit_effort;

#endif
