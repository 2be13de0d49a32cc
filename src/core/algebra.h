/* Small dense linear algebra. */
#ifndef IFIT_CORE_ALGEBRA_H
#define IFIT_CORE_ALGEBRA_H

#include <stdbool.h>
#include <stddef.h>

static inline double ifit_dot(const double *a, const double *b, size_t size) {
  double sum = 0;
  for (size_t i = 0; i < size; i++)
    sum += a[i] * b[i];
  return sum;
}

/* A = U diag(singular) V', largest first, by rows, with U replacing A. It needs 1 to 16 columns,
 * at least as many rows, and finite numbers, and is false otherwise. */
bool ifit_svd(double *a, size_t rows, size_t columns, double *singular, double *v);

#endif
