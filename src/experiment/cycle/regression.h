/* Linear least squares in a few terms, for the first guesses about a record. */
#ifndef IFIT_EXPERIMENT_CYCLE_REGRESSION_H
#define IFIT_EXPERIMENT_CYCLE_REGRESSION_H

enum { CYCLE_TERMS = 4 };

/* The sums of products of the terms and of the values, which come last. It starts as {0}. */
typedef struct {
  double products[CYCLE_TERMS + 1][CYCLE_TERMS + 1];
} cycle_sums;

typedef struct {
  double coefficient[CYCLE_TERMS]; /* 0 for a term that is left out */
  double variance[CYCLE_TERMS];    /* of each coefficient, if the values have a variance of 1 */
  double squares;                  /* that are left; infinite if the terms cannot be told apart */
} cycle_regression;

void ifit_cycle_add_row(cycle_sums *sums, const double terms[CYCLE_TERMS], double value);

/* Bit k of `used` says that term k takes part. */
cycle_regression ifit_cycle_regress(const cycle_sums *sums, unsigned used);

#endif
