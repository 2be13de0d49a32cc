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

enum { IFIT_SQUARE_SIZE = 12 };

/* A matrix of which a top left corner is in use. */
typedef struct {
  double at[IFIT_SQUARE_SIZE][IFIT_SQUARE_SIZE];
} ifit_square;

/* The eigenvalues of a symmetric matrix that has no negative ones, largest first, and their vectors
 * as rows. A matrix with a number that is not finite counts as 0. */
ifit_square ifit_eigenvectors(const ifit_square *matrix, int size, double *values);

/* A power of such a matrix, after its eigenvalues are brought within 1/limit to limit. */
ifit_square ifit_matrix_power(const ifit_square *matrix, int size, double power, double limit);

#endif
