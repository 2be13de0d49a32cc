/* A fitted value and its interval as text, rounded to suit its uncertainty. */
#ifndef IFIT_REPORT_ROUNDING_H
#define IFIT_REPORT_ROUNDING_H

#include "infer/estimate.h"

typedef struct {
  char value[32];
  /* "1.2 to 1.5", "at least 1.2", "at most 1.5", "open" or "not computed"; "" if it is fixed. */
  char interval[72];
} ifit_rounded_estimate;

ifit_rounded_estimate ifit_round_estimate(const ifit_estimate *estimate);

#endif
