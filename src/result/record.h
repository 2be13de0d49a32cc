/* A record where there is contact, and the quantities that an engineer reads from it. */
#ifndef IFIT_RESULT_RECORD_H
#define IFIT_RESULT_RECORD_H

#include "result/residuals.h"

/* One number, read in the same way from the measured record and from the law's. */
typedef struct {
  const char *words, *unit;
  double speed; /* of the impact, or NaN */
  double measured, fitted;
  double size;  /* what a miss is a share of */
  double doubt; /* the largest miss that the record's noise could make */
} ifit_feature;

enum { IFIT_MOST_FEATURES = 4 };

typedef struct {
  /* Only the points at which the law or the data have a force. A track keeps them all. */
  ifit_residuals contact;
  double size, noise; /* the signal's range without its noise, and that; in the residuals' unit */
  size_t feature_count;
  ifit_feature features[IFIT_MOST_FEATURES];
} ifit_record;

/* For a series that is not against speed. It has no points if memory runs out. */
ifit_record ifit_record_of(const ifit_experiment_result *experiment, size_t series,
                           ifit_arena *arena);

#endif
