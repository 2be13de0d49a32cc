/* One thread's means of evaluating a problem: its memory, and the cost of a row of residuals. */
#ifndef IFIT_SOLVE_EVALUATOR_H
#define IFIT_SOLVE_EVALUATOR_H

#include "core/arena.h"
#include "core/progress.h"
#include "solve/problem.h"

typedef struct {
  double spread; /* of a group's residuals, floor included */
  double level;  /* that they are weighted by: the spread, or 1 if their noise is known */
  double knee;   /* where a robust loss bends */
} ifit_noise;

/* The factor by which a loss raises the weights of small residuals. */
double ifit_loss_consistency(ifit_loss loss);

typedef struct {
  const ifit_problem *problem;
  ifit_progress *progress; /* or NULL */
  size_t width;            /* of a row: residuals and constraints */
  double *here, *trial;    /* one row each */
  double *slopes;          /* one row a coordinate */
  double *weights;         /* of the residuals in `here` */
  ifit_noise *noise;       /* of the groups in `here` */
  long evaluations;

  ifit_noise *trial_noise;
  double *sorting;
  void *scratch;
  ifit_arena arena;
} ifit_evaluator;

/* False if memory runs out. Close it either way. */
bool ifit_evaluator_open(ifit_evaluator *evaluator, const ifit_problem *problem,
                         ifit_progress *progress);
void ifit_evaluator_close(ifit_evaluator *evaluator);

void ifit_evaluate(ifit_evaluator *evaluator, const ifit_point *points, int count, double *rows);

/* The score of a row, with the noise levels that suit it best. */
ifit_score ifit_score_row(ifit_evaluator *evaluator, const double *row);

/* Takes `here` as the current row: sets `noise` and `weights` from it, and returns its score. */
ifit_score ifit_settle(ifit_evaluator *evaluator);

/* Evaluates a point into `here`, and settles there. */
ifit_score ifit_move_to(ifit_evaluator *evaluator, const ifit_point *point);

/* The loss of a row with the noise levels held at those of `here`. Lowering this lowers the cost,
 * and near `here` it is half the sum of the squared residuals times `weights`. */
ifit_score ifit_held_score(const ifit_evaluator *evaluator, const double *row);

/* Evaluates a point into `trial`, and returns its held score. */
ifit_score ifit_try_point(ifit_evaluator *evaluator, const ifit_point *point);

/* Fills `slopes` at `point`, whose row is `here`, by differences over a signed step. The step turns
 * round at a bound or a failed point. */
void ifit_differentiate(ifit_evaluator *evaluator, const ifit_point *point, double step);

/* The held cost to second order, by Gauss-Newton. */
typedef struct {
  double gradient[IFIT_MAX_DIMENSION], hessian[IFIT_MAX_DIMENSION][IFIT_MAX_DIMENSION];
} ifit_quadratic;

/* Differentiates at `point` and builds the quadratic there. */
void ifit_linearise(ifit_evaluator *evaluator, const ifit_point *point, double step,
                    ifit_quadratic *model);

/* The gradient of the held cost, if the residuals were `row` and the slopes as they are. */
void ifit_gradient(const ifit_evaluator *evaluator, const double *row, double *gradient);

#endif
