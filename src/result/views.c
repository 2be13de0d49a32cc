/* The public views. A view that gains members must still accept the sizes that it once had, and
 * then fill in no more than that. */
#include "result/views.h"

#include "result/result.h"
#include "result/trace.h"

#include <impactfit/views.h>
#include <string.h>

bool ifit_give_view(void *view, const void *filled, size_t size) {
  if (!view || *(const size_t *)view < size)
    return false;
  memcpy((size_t *)view + 1, (const size_t *)filled + 1, size - sizeof(size_t));
  return true;
}

static const ifit_fit_result *fit_at(const ifit_result *result, size_t fit) {
  return result && fit < result->fit_count ? &result->fits[fit] : NULL;
}

static const ifit_region_result *region_at(const ifit_result *result, size_t fit) {
  const ifit_fit_result *found = fit_at(result, fit);
  return found ? found->inference.region : NULL;
}

static const ifit_experiment_result *experiment_at(const ifit_result *result, size_t fit,
                                                   size_t index) {
  const ifit_fit_result *found = fit_at(result, fit);
  return found && index < found->experiment_count ? &found->experiments[index] : NULL;
}

bool ifit_view_fit(const ifit_result *result, size_t fit, ifit_fit_view *view) {
  const ifit_fit_result *found = fit_at(result, fit);
  if (!found)
    return false;
  const ifit_region_result *region = found->inference.region;
  const ifit_fit_view filled = {
      .model = found->model,
      .parameter_count =
          found->parameters[IFIT_PHYSICAL].count + found->parameters[IFIT_BASE].count,
      .experiment_count = found->experiment_count,
      .profile_count = region ? region->profile_count : 0,
  };
  return ifit_give_view(view, &filled, sizeof filled);
}

bool ifit_view_parameter(const ifit_result *result, size_t fit, size_t index,
                         ifit_parameter_view *view) {
  const ifit_fit_result *found = fit_at(result, fit);
  if (!found)
    return false;
  const size_t physical = found->parameters[IFIT_PHYSICAL].count;
  const bool base = index >= physical;
  const ifit_parameter_list *list = &found->parameters[base ? IFIT_BASE : IFIT_PHYSICAL];
  const size_t place = base ? index - physical : index;
  if (place >= list->count)
    return false;
  const ifit_parameter_result *parameter = &list->items[place];
  const ifit_estimate *estimate = &parameter->estimate;
  const ifit_parameter_view filled = {
      .name = parameter->name,
      .unit = parameter->unit,
      .status = ifit_standing_names[estimate->standing],
      .method = ifit_method_names[estimate->method],
      .value = estimate->value,
      .low = estimate->interval.low,
      .high = estimate->interval.high,
      .base = base,
  };
  return ifit_give_view(view, &filled, sizeof filled);
}

bool ifit_view_covariance(const ifit_result *result, size_t fit, ifit_covariance_view *view) {
  const ifit_region_result *region = region_at(result, fit);
  if (!region || !region->correlation)
    return false;
  const ifit_parameter_matrix *correlation = region->correlation, *covariance = region->covariance;
  const bool matches = covariance && covariance->count == correlation->count;
  const ifit_covariance_view filled = {
      .count = correlation->count,
      .names = correlation->names,
      .covariance = matches ? covariance->values : NULL,
      .correlation = correlation->values,
  };
  return ifit_give_view(view, &filled, sizeof filled);
}

bool ifit_view_experiment(const ifit_result *result, size_t fit, size_t index,
                          ifit_experiment_view *view) {
  const ifit_experiment_result *experiment = experiment_at(result, fit, index);
  if (!experiment)
    return false;
  const ifit_experiment_view filled = {
      .file = experiment->file,
      .kind = experiment->kind ? experiment->kind->name : "",
      .quantity_count = experiment->description.series_count,
      .validates = experiment->validates,
  };
  return ifit_give_view(view, &filled, sizeof filled);
}

bool ifit_view_quantity(const ifit_result *result, size_t fit, size_t experiment, size_t index,
                        ifit_quantity_view *view) {
  const ifit_experiment_result *found = experiment_at(result, fit, experiment);
  if (!found || index >= found->description.series_count)
    return false;
  const ifit_data_series *series = &found->description.series[index];
  const ifit_quantity_view filled = {
      .name = series->name,
      .unit = series->unit,
      .axis = series->axis,
      .axis_unit = series->axis_unit,
      .count = series->count,
      .at = series->at,
      .measured = series->measured,
      .fitted = series->fitted,
      .residual = found->residuals[index],
      .sd = series->sd,
      .curve_count = series->curve.count,
      .curve_at = series->curve.at,
      .curve = series->curve.value,
      .band_low = series->curve.low,
      .band_high = series->curve.high,
  };
  return ifit_give_view(view, &filled, sizeof filled);
}

bool ifit_view_profile(const ifit_result *result, size_t fit, size_t index,
                       ifit_profile_view *view) {
  const ifit_region_result *region = region_at(result, fit);
  if (!region || index >= region->profile_count)
    return false;
  const ifit_profile_result *profile = &region->profiles[index];
  const ifit_profile_view filled = {
      .name = profile->name,
      .count = profile->count,
      .value = profile->value,
      .rise = profile->rise,
      .threshold = region->threshold,
  };
  return ifit_give_view(view, &filled, sizeof filled);
}

bool ifit_view_trace(const ifit_impact_trace *trace, size_t column, ifit_column_view *view) {
  if (!trace || column >= trace->count)
    return false;
  const ifit_column_view filled = {
      .name = trace->names[column], .count = IFIT_TRACE_ROWS, .values = trace->columns[column]};
  return ifit_give_view(view, &filled, sizeof filled);
}
