/* Dense linear algebra. A matrix is an array of doubles, stored row by row. */
#ifndef IFIT_CORE_ALGEBRA_H
#define IFIT_CORE_ALGEBRA_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

static inline double ifit_dot(const double *a, const double *b, size_t size) {
  double sum = 0;
  for (size_t i = 0; i < size; i++)
    sum += a[i] * b[i];
  return sum;
}

/* The same for long vectors, summed in several lanes and so rounded differently. */
double ifit_quick_dot(const double *a, const double *b, size_t size);

static inline void ifit_copy(double *to, const double *from, size_t size) {
  memmove(to, from, size * sizeof *to);
}

static inline void ifit_zero(double *values, size_t size) {
  memset(values, 0, size * sizeof *values);
}

/* A = L L', with L replacing the lower triangle. False unless A is positive definite, which GSL's
 * version would answer by aborting. */
bool ifit_cholesky(double *a, size_t size);

/* Solves L x = b for that L, with x replacing b. */
void ifit_solve_lower(const double *lower, size_t size, double *b);

/* A = U diag(singular) V', largest first, with U replacing A. It needs at least one column, at
 * least as many rows, and finite numbers. It is false otherwise, and if memory runs out. */
bool ifit_svd(double *a, size_t rows, size_t columns, double *singular, double *v);

/* The eigenvalues of a symmetric matrix that has no negative ones, largest first, and their vectors
 * as the rows of `vectors`. A matrix that cannot be decomposed counts as 0. */
void ifit_symmetric_eigen(const double *matrix, size_t size, double *values, double *vectors);

/* A power of such a matrix, after its eigenvalues are brought within 1/limit to limit. `raised` may
 * be `matrix`. False if memory runs out. */
bool ifit_symmetric_power(const double *matrix, size_t size, double power, double limit,
                          double *raised);

#endif
