/* The sweep operator (Goodnight, 1979), which gives coefficients, variances and squares at once. */
#include "experiment/signal/regression.h"

#include <math.h>

enum { VALUE = IFIT_MOST_TERMS };

/* A term is lost in rounding if the earlier ones leave less than this share of its squares. */
static const double least_own_share = 1e-10;

void ifit_add_row(ifit_sums *sums, const double *terms, int count, double value) {
  for (int j = 0; j < count; j++) {
    for (int k = j; k < count; k++)
      sums->products[j][k] += terms[j] * terms[k];
    sums->products[j][VALUE] += terms[j] * value;
  }
  sums->products[VALUE][VALUE] += value * value;
}

static void sweep(ifit_sums *sums, int k) {
  double(*const a)[VALUE + 1] = sums->products;
  const double pivot = a[k][k];
  for (int j = 0; j <= VALUE; j++)
    a[k][j] /= pivot;
  for (int i = 0; i <= VALUE; i++) {
    if (i == k)
      continue;
    const double factor = a[i][k];
    for (int j = 0; j <= VALUE; j++)
      a[i][j] -= factor * a[k][j];
    a[i][k] = -factor / pivot;
  }
  a[k][k] = 1 / pivot;
}

ifit_regression ifit_regress(const ifit_sums *sums, unsigned used) {
  ifit_sums swept = *sums;
  for (int j = 0; j <= VALUE; j++)
    for (int k = 0; k < j; k++)
      swept.products[j][k] = swept.products[k][j];
  for (int k = 0; k < IFIT_MOST_TERMS; k++) {
    if (!(used >> k & 1))
      continue;
    if (!(swept.products[k][k] > least_own_share * sums->products[k][k]))
      return (ifit_regression){.squares = INFINITY};
    sweep(&swept, k);
  }
  ifit_regression fit = {.squares = fmax(0, swept.products[VALUE][VALUE])};
  for (int k = 0; k < IFIT_MOST_TERMS; k++)
    if (used >> k & 1) {
      fit.coefficient[k] = swept.products[k][VALUE];
      fit.variance[k] = swept.products[k][k];
    }
  return fit;
}
