/* Linear least squares in a few terms. */
#ifndef IFIT_EXPERIMENT_SIGNAL_REGRESSION_H
#define IFIT_EXPERIMENT_SIGNAL_REGRESSION_H

enum { IFIT_MOST_TERMS = 6 };

/* The sums of products of the terms and of the values, which come last. It starts as {0}. */
typedef struct {
  double products[IFIT_MOST_TERMS + 1][IFIT_MOST_TERMS + 1];
} ifit_sums;

typedef struct {
  double coefficient[IFIT_MOST_TERMS]; /* 0 for a term that is left out */
  double variance[IFIT_MOST_TERMS];    /* of each coefficient, if the values have a variance of 1 */
  double squares; /* that are left; infinite if the terms cannot be told apart */
} ifit_regression;

void ifit_add_row(ifit_sums *sums, const double *terms, int count, double value);

/* Bit k of `used` says that term k takes part. */
ifit_regression ifit_regress(const ifit_sums *sums, unsigned used);

#endif
