/* Ranking several laws on the same measurements. */
#ifndef IMPACTFIT_COMPARE_H
#define IMPACTFIT_COMPARE_H

#include <impactfit/fit.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A law's place in a comparison. `cv_error` is NaN if the data cannot be cross-validated, and
 * `tied` says that they cannot tell this law from the first. The strings last as long as the
 * result. */
typedef struct {
  const char *label, *model;
  double aicc, bic, cv_error;
  int free_parameters;
  bool tied;
} ifit_ranked;

/* Fits and ranks the laws of the option "models", or else all, under the options of `compare`. It
 * fails only if every law does. Calls that take one fit take the result's first law. */
ifit_result *ifit_compare(const ifit_study *study, const ifit_options *options, ifit_error *error);

/* Looks up a place in a comparison, counted from 0. False past the last, or for a single fit. */
bool ifit_result_ranked(const ifit_result *result, size_t place, ifit_ranked *ranked);

#ifdef __cplusplus
}
#endif
#endif
