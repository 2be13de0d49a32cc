/* The F test for lack of fit, with near neighbours standing in for replicates. */
#include "infer/pattern.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <stdlib.h>

enum { FEWEST_BANDS = 4, FEWEST_SPARE = 3, MOST_SPARE = 10000 };

bool ifit_cut_bands(const double *places, size_t count, int bands, int *band) {
  double *sorted = calloc(count + 1, sizeof *sorted);
  if (!sorted)
    return false;
  size_t known = 0;
  for (size_t i = 0; i < count; i++)
    if (!isnan(places[i]))
      sorted[known++] = places[i];
  gsl_sort(sorted, 1, known);
  for (size_t i = 0; i < count; i++) {
    band[i] = isnan(places[i]) ? IFIT_NO_BAND : 0;
    for (size_t b = 1; b < (size_t)bands && known > 0; b++)
      band[i] += places[i] >= sorted[b * known / (size_t)bands];
  }
  free(sorted);
  return true;
}

int ifit_bands_for_test(size_t count) {
  return (int)fmax(FEWEST_BANDS, fmin(IFIT_MOST_BANDS, (double)count / 3));
}

/* The fitted parameters take no degrees of freedom from the bands, which errs towards silence. */
double ifit_pattern_chance(const double *residuals, const int *band, size_t count, double limit) {
  double sums[IFIT_MOST_BANDS] = {0}, sizes[IFIT_MOST_BANDS] = {0}, squares = 0;
  for (size_t i = 0; i < count; i++) {
    if (band[i] == IFIT_NO_BAND)
      continue;
    const double residual = fmax(-limit, fmin(limit, residuals[i]));
    sums[band[i]] += residual;
    sizes[band[i]]++;
    squares += residual * residual;
  }
  double between = 0, used = 0, spare = 0;
  for (int b = 0; b < IFIT_MOST_BANDS; b++)
    if (sizes[b] > 0) {
      between += sums[b] * sums[b] / sizes[b];
      used++;
      spare += sizes[b] - 1;
    }
  if (spare < FEWEST_SPARE || !(between > 0))
    return 1;
  const double within = fmax(squares - between, 1e-12 * squares);
  return gsl_cdf_fdist_Q(between / used / (within / spare), used, fmin(spare, MOST_SPARE));
}
