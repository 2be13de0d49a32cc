/* Typed, read-only views of the arrays in a result or a trace. Nothing is copied: what a view
 * points to lasts as long as its handle. A number that is not known is NaN.
 *
 * Each view begins with its size, which the caller sets so that later releases can add members:
 *
 *     ifit_quantity_view view = {.size = sizeof view};
 *     if (ifit_view_quantity(result, 0, 0, 0, &view)) ...
 *
 * Indices count from 0. `fit` is 0 for a single fit, and a place in the ranking for a comparison.
 * A call is false, and leaves the view as it was, if an index is past the last or `size` is too
 * small. */
#ifndef IMPACTFIT_VIEWS_H
#define IMPACTFIT_VIEWS_H

#include <impactfit/fit.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One fitted law, and how many of each other view it has. */
typedef struct {
  size_t size;
  const char *model;
  size_t parameter_count, experiment_count, profile_count;
} ifit_fit_view;

bool ifit_view_fit(const ifit_result *result, size_t fit, ifit_fit_view *view);

/* A parameter with its interval, as in ifit_fitted. The physical ones come first, and then the
 * base ones; an exponent is among both. `method` says how the interval was found. */
typedef struct {
  size_t size;
  const char *name, *unit, *status, *method;
  double value, low, high;
  bool base;
} ifit_parameter_view;

bool ifit_view_parameter(const ifit_result *result, size_t fit, size_t index,
                         ifit_parameter_view *view);

/* The free physical parameters, as far as the fit is linear in them. Each matrix is `count` by
 * `count`, row after row. Where a parameter is not "determined", trust its interval instead.
 * `covariance` is NULL for a stored result that has only the correlation. */
typedef struct {
  size_t size;
  size_t count;
  const char *const *names;
  const double *covariance, *correlation;
} ifit_covariance_view;

/* False too for a fit without intervals. */
bool ifit_view_covariance(const ifit_result *result, size_t fit, ifit_covariance_view *view);

typedef struct {
  size_t size;
  const char *file, *kind;
  size_t quantity_count;
  bool validates; /* it was predicted, and not fitted */
} ifit_experiment_view;

bool ifit_view_experiment(const ifit_result *result, size_t fit, size_t index,
                          ifit_experiment_view *view);

/* One measured quantity along an axis, such as "cor" against "speed". */
typedef struct {
  size_t size;
  const char *name, *unit, *axis, *axis_unit;
  /* The measurements. A residual is measured less fitted, and `sd` is NULL unless it was given. */
  size_t count;
  const double *at, *measured, *fitted, *residual, *sd;
  /* The law's curve, and its band; the band's arrays are NULL for a fit without intervals. */
  size_t curve_count;
  const double *curve_at, *curve, *band_low, *band_high;
} ifit_quantity_view;

bool ifit_view_quantity(const ifit_result *result, size_t fit, size_t experiment, size_t index,
                        ifit_quantity_view *view);

/* The rise in chi-squared as one parameter is moved and the others are fitted again. The interval
 * ends where it reaches `threshold`. */
typedef struct {
  size_t size;
  const char *name;
  size_t count;
  const double *value, *rise;
  double threshold;
} ifit_profile_view;

bool ifit_view_profile(const ifit_result *result, size_t fit, size_t index,
                       ifit_profile_view *view);

/* The course of one impact. */
typedef struct ifit_impact_trace ifit_impact_trace;

/* Simulates the impact at one speed. The trace may outlast the model. */
ifit_impact_trace *ifit_model_trace(const ifit_model *model, double speed, ifit_error *error);

/* A column of `simulate --trace`: "time", "compression", "velocity", "force", and then any others.
 */
typedef struct {
  size_t size;
  const char *name;
  size_t count;
  const double *values;
} ifit_column_view;

bool ifit_view_trace(const ifit_impact_trace *trace, size_t column, ifit_column_view *view);

/* Releases a trace. NULL is allowed. */
void ifit_impact_trace_free(ifit_impact_trace *trace);

#ifdef __cplusplus
}
#endif
#endif
