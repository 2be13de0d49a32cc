#include "core/algebra.h"

#include <gsl/gsl_linalg.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Working memory. Most matrices here are small and are decomposed often, so they use the stack. */
typedef struct {
  double *at;
  double small[256];
} workspace;

static double *reserve(workspace *work, size_t count) {
  const bool fits = count * sizeof(double) <= sizeof work->small;
  work->at = fits ? work->small : malloc(count * sizeof(double));
  return work->at;
}

static void release(workspace *work) {
  if (work->at != work->small)
    free(work->at);
}

double ifit_quick_dot(const double *a, const double *b, size_t size) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (size_t i = 0; i < size; i++)
    sum += a[i] * b[i];
  return sum;
}

bool ifit_cholesky(double *a, size_t size) {
  for (size_t i = 0; i < size; i++) {
    double *row = a + i * size;
    for (size_t j = 0; j < i; j++)
      row[j] = (row[j] - ifit_dot(row, a + j * size, j)) / a[j * size + j];
    const double pivot = row[i] - ifit_dot(row, row, i);
    if (!(pivot > 0))
      return false;
    row[i] = sqrt(pivot);
  }
  return true;
}

void ifit_solve_lower(const double *lower, size_t size, double *b) {
  for (size_t i = 0; i < size; i++)
    b[i] = (b[i] - ifit_dot(lower + i * size, b, i)) / lower[i * size + i];
}

/* GSL aborts the process on an error, so it only gets input that it is sure to accept. */
bool ifit_svd(double *a, size_t rows, size_t columns, double *singular, double *v) {
  if (columns == 0 || rows < columns)
    return false;
  double largest = 1e-300;
  for (size_t i = 0; i < rows * columns; i++) {
    if (!isfinite(a[i]))
      return false;
    largest = fmax(largest, fabs(a[i]));
  }
  /* Its iteration can stall on numbers whose squares underflow. */
  for (size_t i = 0; i < rows * columns; i++)
    a[i] = fabs(a[i]) < 1e-60 * largest ? 0 : a[i] / largest;

  workspace spare;
  if (!reserve(&spare, columns))
    return false;
  gsl_matrix_view u_view = gsl_matrix_view_array(a, rows, columns);
  gsl_matrix_view v_view = gsl_matrix_view_array(v, columns, columns);
  gsl_vector_view s_view = gsl_vector_view_array(singular, columns);
  gsl_vector_view work = gsl_vector_view_array(spare.at, columns);
  const int status =
      gsl_linalg_SV_decomp(&u_view.matrix, &v_view.matrix, &s_view.vector, &work.vector);
  release(&spare);
  if (status != 0)
    return false;
  for (size_t j = 0; j < columns; j++)
    singular[j] *= largest;
  return true;
}

void ifit_symmetric_eigen(const double *matrix, size_t size, double *values, double *vectors) {
  workspace v;
  memmove(vectors, matrix, size * size * sizeof *matrix);
  const bool found = reserve(&v, size * size) && ifit_svd(vectors, size, size, values, v.at);
  for (size_t k = 0; k < size; k++) {
    values[k] = found ? values[k] : 0;
    for (size_t j = 0; j < size; j++)
      vectors[k * size + j] = found ? v.at[j * size + k] : j == k;
  }
  release(&v);
}

bool ifit_symmetric_power(const double *matrix, size_t size, double power, double limit,
                          double *raised) {
  workspace work;
  double *values = reserve(&work, size + size * size);
  if (!values)
    return false;
  double *vectors = values + size;
  ifit_symmetric_eigen(matrix, size, values, vectors);
  memset(raised, 0, size * size * sizeof *raised);
  for (size_t k = 0; k < size; k++) {
    const double value = pow(fmax(1 / limit, fmin(limit, values[k])), power);
    const double *vector = vectors + k * size;
    for (size_t i = 0; i < size; i++)
      for (size_t j = 0; j < size; j++)
        raised[i * size + j] += value * vector[i] * vector[j];
  }
  release(&work);
  return true;
}
