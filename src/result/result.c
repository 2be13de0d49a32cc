#include "result/result.h"

#include "result/sticking.h"
#include "result/verdict.h"

#include <math.h>
#include <stdlib.h>

static void add_residuals(ifit_experiment_result *experiment, ifit_arena *arena) {
  const ifit_description *description = &experiment->description;
  experiment->residuals = IFIT_NEW(arena, double *, description->series_count);
  for (size_t s = 0; experiment->residuals && s < description->series_count; s++) {
    const ifit_data_series *series = &description->series[s];
    double *residuals = experiment->residuals[s] = IFIT_NEW(arena, double, series->count);
    for (size_t i = 0; residuals && i < series->count; i++)
      residuals[i] = series->measured[i] - series->fitted[i];
  }
}

static void join_rows(ifit_parameter_matrix *matrix, ifit_arena *arena) {
  if (!matrix)
    return;
  const size_t n = matrix->count;
  matrix->values = ifit_arena_alloc(arena, n, n * sizeof(double));
  for (size_t i = 0; matrix->values && i < n; i++)
    for (size_t j = 0; j < n; j++)
      matrix->values[i * n + j] = j < matrix->rows[i].count ? matrix->rows[i].values[j] : NAN;
}

bool ifit_result_complete(ifit_result *result) {
  ifit_arena *arena = &result->arena;
  if (result->comparison)
    result->comparison->warnings.arena = arena;
  for (ifit_fit_result *fit = result->fits; fit < result->fits + result->fit_count; fit++) {
    fit->warnings.arena = arena;
    /* A stored fit that states no level has the default one. */
    if (!(fit->level < 1))
      fit->level = IFIT_DEFAULT_LEVEL;
    for (size_t i = 0; i < fit->experiment_count; i++)
      add_residuals(&fit->experiments[i], arena);
    ifit_add_verdict(fit, arena);
    ifit_add_sticking(fit, arena);
    if (!fit->inference.region)
      continue;
    join_rows(fit->inference.region->covariance, arena);
    join_rows(fit->inference.region->correlation, arena);
  }
  return !arena->failed;
}

void ifit_result_free(ifit_result *result) {
  if (!result)
    return;
  ifit_arena_free(&result->arena);
  free(result);
}

const char *ifit_result_folder(const ifit_result *result) {
  return result->folder;
}

bool ifit_result_finished(const ifit_result *result) {
  return !(result->comparison ? result->comparison->unfinished : result->fits->unfinished);
}

bool ifit_result_parameter(const ifit_result *result, const char *name, ifit_fitted *fitted) {
  const ifit_parameter_result *found = ifit_fit_parameter(result->fits, name);
  if (!found)
    return false;
  const ifit_estimate *estimate = &found->estimate;
  *fitted = (ifit_fitted){estimate->value, estimate->interval.low, estimate->interval.high,
                          found->unit, ifit_standing_names[estimate->standing]};
  return true;
}

double ifit_result_rmse(const ifit_result *result, size_t experiment, const char *quantity) {
  if (experiment >= result->fits->experiment_count)
    return NAN;
  return ifit_description_rmse(&result->fits->experiments[experiment].description, quantity);
}
