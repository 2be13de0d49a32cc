#include "result/batch_summary.h"

#include "result/residuals.h"

#include <math.h>
#include <string.h>

const char *const ifit_row_status_names[] = {"ok", "failed", "pending", NULL};

bool ifit_is_listed(const ifit_name_list *list, const char *name) {
  for (size_t i = 0; i < list->count; i++)
    if (strcmp(list->items[i], name) == 0)
      return true;
  return false;
}

/* These lists are short, so each addition copies the whole. */
static void add_once(ifit_name_list *list, const char *name, ifit_arena *arena) {
  if (ifit_is_listed(list, name))
    return;
  const char **items = IFIT_NEW(arena, const char *, list->count + 1);
  const char *copy = ifit_arena_printf(arena, "%s", name);
  if (!items || !copy)
    return;
  for (size_t i = 0; i < list->count; i++)
    items[i] = list->items[i];
  items[list->count++] = copy;
  list->items = items;
}

/* With n_i measurements of rms error e_i, the pooled error is sqrt(sum n_i e_i^2 / sum n_i).
 * `counts` has the sum of n_i so far for each item of `pooled`, and both have room. */
static void pool_experiment(ifit_pooled_errors *pooled, double *counts,
                            const ifit_experiment_result *experiment) {
  const ifit_description *description = &experiment->description;
  for (size_t q = 0; q < description->rmse_count; q++) {
    ifit_named_value rmse = description->rmse[q];
    const ifit_data_series *series = ifit_series_named(description, rmse.name);
    const double count = (double)(series ? series->count : experiment->points);
    size_t i = 0;
    while (i < pooled->count && strcmp(pooled->items[i].name, rmse.name) != 0)
      i++;
    if (i == pooled->count)
      pooled->count++;
    if (counts[i] > 0)
      rmse.value = hypot(sqrt(count) * rmse.value, sqrt(counts[i]) * pooled->items[i].value) /
                   sqrt(count + counts[i]);
    pooled->items[i] = rmse;
    counts[i] += count;
  }
}

/* Over the experiments that were fitted, or else over those that validate. */
static ifit_pooled_errors pool_errors(const ifit_fit_result *fit, bool validating,
                                      ifit_arena *arena) {
  size_t most = 0;
  for (size_t i = 0; i < fit->experiment_count; i++)
    most += fit->experiments[i].description.rmse_count;
  ifit_pooled_errors pooled = {0, IFIT_NEW(arena, ifit_named_value, most)};
  double *counts = IFIT_NEW(arena, double, most);
  if (!pooled.items || !counts)
    return pooled;
  for (size_t i = 0; i < fit->experiment_count; i++)
    if (fit->experiments[i].validates == validating)
      pool_experiment(&pooled, counts, &fit->experiments[i]);
  return pooled;
}

static void add_codes(ifit_name_list *codes, const ifit_warnings *warnings, ifit_arena *arena) {
  for (size_t i = 0; i < warnings->count; i++)
    add_once(codes, warnings->items[i].code, arena);
}

static ifit_name_list tied_laws(const ifit_result *result, ifit_arena *arena) {
  ifit_name_list labels = {0, IFIT_NEW(arena, const char *, result->fit_count)};
  for (size_t i = 1; labels.items && i < result->fit_count; i++)
    if (result->fits[i].place->tied)
      labels.items[labels.count++] = result->fits[i].place->label;
  return labels;
}

ifit_fit_outline ifit_outline_result(const ifit_result *result, ifit_arena *arena) {
  const ifit_fit_result *fit = &result->fits[0];
  ifit_fit_outline outline = {
      .model = fit->model,
      .quality = fit->quality,
      .verdict = fit->verdict,
      .level = fit->level,
      .mass = fit->per_kilogram ? NAN : fit->mass,
      .material = fit->material,
      .rmse = pool_errors(fit, false, arena),
      .validation_rmse = pool_errors(fit, true, arena),
  };
  memcpy(outline.parameters, fit->parameters, sizeof outline.parameters);
  add_codes(&outline.warnings, &fit->warnings, arena);
  if (result->comparison) {
    add_codes(&outline.warnings, &result->comparison->warnings, arena);
    outline.tied = tied_laws(result, arena);
  }
  return outline;
}

/* An exponent is in both forms, and counts once. */
static void include_spread(ifit_batch_summary *summary, const ifit_fit_outline *fit,
                           ifit_arena *arena) {
  const ifit_parameter_list *physical = &fit->parameters[IFIT_PHYSICAL];
  const ifit_parameter_list *lists[] = {physical, &fit->material, &fit->parameters[IFIT_BASE]};
  for (size_t l = 0; l < IFIT_COUNT(lists); l++)
    for (size_t i = 0; i < lists[l]->count; i++) {
      const ifit_parameter_result *parameter = &lists[l]->items[i];
      if (parameter->spread)
        add_once(&summary->scattered, parameter->name, arena);
      if (fit->quality != IFIT_FITS_POORLY &&
          (l == 0 || !ifit_parameter_in(physical, parameter->name)))
        ifit_tally_parameter(&summary->spread, fit->model, parameter, arena);
    }
}

void ifit_summary_include(ifit_batch_summary *summary, const ifit_batch_row *row,
                          ifit_arena *arena) {
  summary->count++;
  summary->by_status[row->status]++;
  if (strlen(row->input) > summary->longest_input)
    summary->longest_input = strlen(row->input);
  const ifit_fit_outline *fit = row->fit;
  if (!fit)
    return;
  include_spread(summary, fit, arena);
  summary->poor += fit->quality == IFIT_FITS_POORLY;
  summary->level = fmax(summary->level, fit->level);
  summary->has_comparison |= fit->tied.items != NULL;
  for (int form = 0; form < IFIT_FORM_COUNT; form++)
    for (size_t i = 0; i < fit->parameters[form].count; i++)
      add_once(&summary->parameters[form], fit->parameters[form].items[i].name, arena);
  for (size_t i = 0; i < fit->material.count; i++)
    add_once(&summary->material, fit->material.items[i].name, arena);
  for (size_t i = 0; i < fit->rmse.count; i++)
    add_once(&summary->rmse, fit->rmse.items[i].name, arena);
  for (size_t i = 0; i < fit->validation_rmse.count; i++)
    add_once(&summary->validation_rmse, fit->validation_rmse.items[i].name, arena);
}
