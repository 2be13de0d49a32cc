/* The sweep operator (Goodnight, 1979), which gives coefficients, variances and squares at once. */
#include "experiment/cycle/regression.h"

#include <math.h>

enum { VALUE = CYCLE_TERMS };

/* A term is lost in rounding if the earlier ones leave less than this share of its squares. */
static const double least_own_share = 1e-10;

void ifit_cycle_add_row(cycle_sums *sums, const double terms[CYCLE_TERMS], double value) {
  for (int j = 0; j < CYCLE_TERMS; j++) {
    for (int k = j; k < CYCLE_TERMS; k++)
      sums->products[j][k] += terms[j] * terms[k];
    sums->products[j][VALUE] += terms[j] * value;
  }
  sums->products[VALUE][VALUE] += value * value;
}

static void sweep(cycle_sums *sums, int k) {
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

cycle_regression ifit_cycle_regress(const cycle_sums *sums, unsigned used) {
  cycle_sums swept = *sums;
  for (int j = 0; j <= VALUE; j++)
    for (int k = 0; k < j; k++)
      swept.products[j][k] = swept.products[k][j];
  for (int k = 0; k < CYCLE_TERMS; k++) {
    if (!(used >> k & 1))
      continue;
    if (!(swept.products[k][k] > least_own_share * sums->products[k][k]))
      return (cycle_regression){.squares = INFINITY};
    sweep(&swept, k);
  }
  cycle_regression fit = {.squares = fmax(0, swept.products[VALUE][VALUE])};
  for (int k = 0; k < CYCLE_TERMS; k++)
    if (used >> k & 1) {
      fit.coefficient[k] = swept.products[k][VALUE];
      fit.variance[k] = swept.products[k][k];
    }
  return fit;
}
