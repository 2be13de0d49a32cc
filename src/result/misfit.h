/* How far a law is from one measured quantity, and whether it misses something systematic. */
#ifndef IFIT_RESULT_MISFIT_H
#define IFIT_RESULT_MISFIT_H

#include "result/record.h"

/* More experiments than this are a crowd, which is judged and drawn as a whole. */
enum { IFIT_CROWD = 24 };

/* In order: of several experiments, the greatest holds for them all. */
typedef enum { IFIT_PATTERN_UNTESTED, IFIT_PATTERN_ABSENT, IFIT_PATTERN_FOUND } ifit_pattern;

typedef struct {
  const char *quantity; /* as the experiment names it: "peak_force" */
  const char *words;    /* as a sentence does: "peak force" */
  const char *unit;
  double rms;      /* of a record, in contact; NaN if the law predicts nothing */
  double relative; /* rms over the quantity's size: its mean, or a record's range */

  /* The next three leave out the outliers that a robust loss ignored. */
  double inlier_relative; /* NaN if there are no outliers */
  double over_sd;         /* the rms in stated standard deviations, or NaN */
  double over_spread;     /* for impacts, the rms over that about their mean; else NaN */
  ifit_pattern pattern;
  bool of_record; /* whose noise may be correlated */

  double noise;      /* the data's own scatter, as a share like `relative`; 0 if not known */
  double systematic; /* the part of the relative error that noise cannot explain, or 0 */
  /* The largest relative miss beyond doubt over a stretch of speeds, or 0; and where it is. */
  double stretch_miss, stretch_speed;
} ifit_misfit;

/* The law against one experiment. */
typedef struct {
  size_t count, feature_count;
  ifit_misfit *items;      /* one for each rms error */
  ifit_feature *features;  /* of its records */
  ifit_range lines, times; /* that were judged; empty if they are not known */
} ifit_misfits;

/* The law against all the fitted experiments, or against all those that validate it. */
typedef struct {
  size_t experiment_count, points;
  /* One item and one feature a quantity. Each of their numbers is the worst over those
   * experiments. */
  ifit_misfits worst;
  ifit_grade grade; /* of the worst quantity */
} ifit_agreement;

/* It lasts as long as `fit` and `arena`, in which a failure shows. */
ifit_misfits ifit_misfits_of(const ifit_fit_result *fit, const ifit_experiment_result *experiment,
                             ifit_arena *arena);

/* Tests the residuals of all tables of one role together, for a pattern in the quantity of `worst`
 * that none of them shows alone. A failure shows in `arena`. */
void ifit_test_pooled_tables(const ifit_fit_result *fit, bool validating, ifit_misfit *worst,
                             ifit_arena *arena);

/* The warning that a column which the fit does not use explains its residuals. */
#define IFIT_UNUSED_COLUMN "unused-column-matters"

/* The relative error of the points that the fit heeded. */
double ifit_heeded_error(const ifit_misfit *misfit);

/* The relative miss of a feature, or 0 if noise could have made it. */
double ifit_feature_miss(const ifit_feature *feature);

/* The one rule for every quantity of every kind: its relative error, and the largest relative miss
 * that noise cannot explain. Noise alone makes a fit rough at worst. */
ifit_grade ifit_grade_for(double error, double miss);

ifit_grade ifit_grade_of(const ifit_misfit *misfit);

#endif
