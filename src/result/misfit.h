/* How far a law is from one measured quantity, and whether it misses something systematic. */
#ifndef IFIT_RESULT_MISFIT_H
#define IFIT_RESULT_MISFIT_H

#include "result/fit.h"

/* In order: of several experiments, the greatest holds for them all. */
typedef enum { IFIT_PATTERN_UNTESTED, IFIT_PATTERN_ABSENT, IFIT_PATTERN_FOUND } ifit_pattern;

typedef enum {
  IFIT_FITS_CLOSELY,
  IFIT_FITS_FAIRLY,
  IFIT_FITS_ROUGHLY,
  IFIT_FITS_POORLY
} ifit_grade;

typedef struct {
  const char *quantity; /* as the experiment names it: "peak_force" */
  const char *words;    /* as a sentence does: "peak force" */
  const char *unit;
  double rms;      /* NaN if the law predicts nothing */
  double relative; /* rms over the quantity's size: its mean, or a record's range */

  /* The next three leave out the outliers that a robust loss ignored. */
  double inlier_relative; /* NaN if there are no outliers */
  double over_sd;         /* the rms in stated standard deviations, or NaN */
  double over_spread;     /* for impacts, the rms over that about their mean; else NaN */
  ifit_pattern pattern;
} ifit_misfit;

/* The misfit of the experiment's `index`th rms error. Its texts last as long as `fit` and `arena`.
 */
ifit_misfit ifit_misfit_of(const ifit_fit_result *fit, const ifit_experiment_result *experiment,
                           size_t index, ifit_arena *arena);

/* The relative error of the points that the fit heeded. */
double ifit_heeded_error(const ifit_misfit *misfit);

ifit_grade ifit_grade_of(const ifit_misfit *misfit);

#endif
