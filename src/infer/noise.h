/* The pattern of a group's noise: how its size changes along the group and, in a record, how far
 * it is correlated. Sizes here are relative to the variance of the residuals. */
#ifndef IFIT_INFER_NOISE_H
#define IFIT_INFER_NOISE_H

#include "core/arena.h"
#include "solve/loss.h"

enum { IFIT_NOISE_BINS = 64, IFIT_NOISE_BLOCKS = 16 };

/* However doubtful a noise level is, it rests on this many degrees of freedom. */
#define IFIT_LEAST_FREEDOM 1.5

/* The size of a group's noise, by its own residuals and those of its pool. */
typedef struct {
  double variance, freedom;
  double doubt;      /* the variance of its logarithm, were the residuals independent */
  bool estimated;    /* it is neither stated nor assumed */
  bool assumed;      /* the group is too small to show it */
  bool sd_too_small; /* the residuals are larger than the stated errors allow */
} ifit_noise_size;

/* `borne` is the number of fitted parameters that each group pays for. */
void ifit_noise_sizes(const ifit_problem *problem, const ifit_noise *noise, const double *borne,
                      ifit_noise_size *sizes);

/* Working memory, for misfits of one width. */
typedef struct {
  double *binned, *columns; /* one row a bin, of the width and one more */
  double *matrix, *directions, *values;
} ifit_noise_workspace;

/* A failure shows in the arena. */
ifit_noise_workspace ifit_noise_workspace_new(size_t width, ifit_arena *arena);

/* A group's weighted residuals, and its rows of the orthonormal basis of what the fit can absorb.
 */
typedef struct {
  size_t count, width;
  const double *residuals, *basis;
  const ifit_noise_workspace *work;
} ifit_misfit;

typedef struct {
  size_t blocks;
  double size[IFIT_NOISE_BLOCKS]; /* in equal stretches of the group */
  /* A record is cut into bins. Their means, times the root of their counts, have this covariance by
   * lag, and the noise about those means has the variance `within`. 0 bins: no correlation. */
  size_t bins;
  double baseline_bins;
  double covariance[IFIT_NOISE_BINS], within;
  double doubt; /* the variance of the logarithm of the variance that all this implies */
} ifit_noise_pattern;

/* Noise that is not `estimated` is plain. */
void ifit_noise_study(const ifit_misfit *misfit, const ifit_group *group,
                      const ifit_noise_size *size, ifit_noise_pattern *pattern);

/* The covariance of the noise that falls on the basis. Plain noise gives basis' basis. */
void ifit_noise_absorbed(const ifit_misfit *misfit, const ifit_noise_pattern *pattern,
                         double *absorbed);

#endif
