/* From residuals to a cost: each group is weighted by its noise level, stated or estimated. */
#ifndef IFIT_SOLVE_LOSS_H
#define IFIT_SOLVE_LOSS_H

#include "solve/problem.h"

typedef struct {
  double spread; /* of a group's residuals, floor included */
  double level;  /* that they are weighted by: the spread, or 1 if their noise is known */
  double knee;   /* where a robust loss bends */
} ifit_noise;

/* The factor by which a loss raises the weights of small residuals. */
double ifit_loss_consistency(ifit_loss loss);

/* The score of a row, with the noise levels that suit it best, which go to `noise`. A robust loss
 * needs room for a row in `sorting`. */
ifit_score ifit_loss_score(const ifit_problem *problem, const double *row, ifit_noise *noise,
                           double *sorting);

/* The score of a row with the noise levels held. Lowering this lowers the cost. */
ifit_score ifit_loss_held(const ifit_problem *problem, const double *row, const ifit_noise *noise);

/* The weights w for which, near `row`, the held cost is sum(w r^2) / 2 plus a constant. */
void ifit_loss_weights(const ifit_problem *problem, const double *row, const ifit_noise *noise,
                       double *weights);

/* A loss rho is minus the logarithm of the density exp(-rho(r / level)) / (level Z). This gives the
 * sum of rho over some residuals. */
double ifit_loss_sum(ifit_loss loss, const double *residuals, size_t count, double level);

#endif
