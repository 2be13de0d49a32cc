/* Information criteria, and the order that they put laws in. */
#ifndef IFIT_INFER_CRITERIA_H
#define IFIT_INFER_CRITERIA_H

#include <stdbool.h>
#include <stddef.h>

/* A difference in AICc that the data cannot be said to show. */
#define IFIT_TIE 2.0

typedef struct {
  double deviance; /* -2 log likelihood */
  int parameters;  /* that the data can move */
  int estimates;   /* those and the noise levels */
  int searched;    /* parameters that were not fixed */
  double aicc, bic;
} ifit_merit;

/* Fills in `aicc` and `bic`. False if the points are too few for AICc to be defined; it then gets a
 * penalty above any that is. */
bool ifit_merit_judge(ifit_merit *merit, double points);

/* By the parameters that the data can move, and then by those that were searched. */
bool ifit_is_simpler(const ifit_merit *a, const ifit_merit *b);

/* Lists the indices best first: by AICc, but led by the simplest of those that tie with the best.
 */
void ifit_merits_order(const ifit_merit *merits, int count, int *order);

/* How many times fewer independent points a record has than residuals, up to `most`. */
double ifit_correlation_length(const double *residuals, size_t count, double most);

#endif
