/* One thread's means of evaluating and differentiating a problem, with all the memory it needs. */
#ifndef IFIT_SOLVE_EVALUATOR_H
#define IFIT_SOLVE_EVALUATOR_H

#include "core/arena.h"
#include "core/progress.h"
#include "solve/loss.h"
#include "solve/step.h"

typedef struct {
  const ifit_problem *problem; /* it may be exchanged for a looser version of itself */
  ifit_progress *progress;     /* or NULL */
  size_t width;                /* of a row: residuals and constraints */
  double *here, *trial;        /* one row each */
  /* One row for each shared coordinate. Row j after those holds, at each block's residuals, the
   * slopes along that block's coordinate j. There is room for at least IFIT_BATCH rows. */
  double *slopes;
  double *weights;      /* of the residuals in `here` */
  ifit_noise *noise;    /* of the groups in `here` */
  ifit_quadratic model; /* of the held cost, by Gauss-Newton */
  long evaluations;

  /* For the local methods: one number for each coordinate, and in `reaches` for each block. */
  double *current, *next, *kept, *step, *bent, *bent_gradient, *reaches;
  ifit_stepper stepper;

  ifit_noise *trial_noise;
  double *sorting, *neighbours, *retry;
  void *scratch;
  ifit_arena arena; /* also for the caller, until it is closed */
} ifit_evaluator;

/* False if memory runs out. Close it either way. */
bool ifit_evaluator_open(ifit_evaluator *evaluator, const ifit_problem *problem,
                         ifit_progress *progress);
void ifit_evaluator_close(ifit_evaluator *evaluator);

/* An evaluator that lies wholly in a pool, and needs no closing. */
ifit_evaluator ifit_evaluator_in(ifit_pool *pool, const ifit_problem *problem);

/* Any number of points, which lie end to end. */
void ifit_evaluate(ifit_evaluator *evaluator, const double *points, size_t count, double *rows);

/* The score of a row, with the noise levels that suit it best. */
ifit_score ifit_score_row(ifit_evaluator *evaluator, const double *row);

/* Takes `here` as the current row: sets `noise` and `weights` from it, and returns its score. */
ifit_score ifit_settle(ifit_evaluator *evaluator);

/* Evaluates a point into `here`, and settles there. */
ifit_score ifit_move_to(ifit_evaluator *evaluator, const double *point);

/* The version of the problem whose errors are far below the residuals in `here`: below one of them
 * or, with `of_mean`, below the standard error of their mean. */
const ifit_problem *ifit_accurate_enough(const ifit_evaluator *evaluator, bool of_mean);

/* A misfit that runs along a record makes a unit of cost mean less, by the inflation for the
 * correlation of neighbours in `here`. This is the least of any group's factors. */
double ifit_serial_inflation(const ifit_evaluator *evaluator);

/* The score of a row with the noise levels held at those of `here`. */
ifit_score ifit_held_score(const ifit_evaluator *evaluator, const double *row);

/* Evaluates a point into `trial`, and returns its held score. */
ifit_score ifit_try_point(ifit_evaluator *evaluator, const double *point);

/* Fills `slopes` at `point`, whose row is `here`, by differences over a signed step. The step turns
 * round at a bound or a failed point. One evaluation moves a coordinate of every block. */
void ifit_differentiate(ifit_evaluator *evaluator, const double *point, double step);

/* The same for the blocks' coordinates alone. */
void ifit_differentiate_blocks(ifit_evaluator *evaluator, const double *point, double step);

/* The slopes along coordinate j of a block, from that block's first residual on. */
double *ifit_block_slopes(const ifit_evaluator *evaluator, const ifit_problem_block *block,
                          size_t j);

/* The gradient of the held cost, if the residuals were `row` and the slopes as they are. */
void ifit_gradient(const ifit_evaluator *evaluator, const double *row, double *gradient);

/* Builds `model` from `here`, `weights` and `slopes`. */
void ifit_build_model(ifit_evaluator *evaluator);

/* Builds only one block's gradient, and the entries among its own coordinates. */
void ifit_build_block_model(ifit_evaluator *evaluator, const ifit_problem_block *block);

/* Differentiates at `point` and builds `model` there. */
void ifit_linearise(ifit_evaluator *evaluator, const double *point, double step);

/* Adds the change that the slopes predict for a block's part of `step`, times `sign`, to a row. */
void ifit_add_block_change(const ifit_evaluator *evaluator, const ifit_problem_block *block,
                           const double *step, double sign, double *row);

#endif
