#include "core/algebra.h"

#include <gsl/gsl_linalg.h>
#include <math.h>

enum { MOST_COLUMNS = 16 };

/* GSL aborts the process on an error, so it only gets input that it is sure to accept. */
bool ifit_svd(double *a, size_t rows, size_t columns, double *singular, double *v) {
  if (columns == 0 || columns > MOST_COLUMNS || rows < columns)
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

  double spare[MOST_COLUMNS];
  gsl_matrix_view u_view = gsl_matrix_view_array(a, rows, columns);
  gsl_matrix_view v_view = gsl_matrix_view_array(v, columns, columns);
  gsl_vector_view s_view = gsl_vector_view_array(singular, columns);
  gsl_vector_view work = gsl_vector_view_array(spare, columns);
  if (gsl_linalg_SV_decomp(&u_view.matrix, &v_view.matrix, &s_view.vector, &work.vector) != 0)
    return false;
  for (size_t j = 0; j < columns; j++)
    singular[j] *= largest;
  return true;
}
