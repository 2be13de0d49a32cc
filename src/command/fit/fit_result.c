#include "command/fit/fit_result.h"
#include "core/digest.h"
#include "core/standard_input.h"

#include "command/fit/cautions.h"
#include "command/fit/curve_bands.h"
#include "command/fit/links.h"
#include "command/fit/material.h"
#include "command/fit/region_result.h"
#include "core/escape.h"
#include "io/typed_settings.h"
#include "result/folder.h"
#include "result/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void list_inputs(ifit_result *result, const ifit_plan *plan) {
  result->inputs = IFIT_NEW(&result->arena, const char *, 2 * plan->part_count + 1);
  ifit_result_add_input(result, plan->study->path);
  for (size_t i = 0; i < plan->part_count; i++) {
    ifit_result_add_input(result, plan->parts[i].entry->path);
    ifit_result_add_input(result, ifit_push_table_path(&plan->parts[i].options));
  }
}

ifit_result *ifit_result_prepare(const ifit_plan *plan, size_t most_fits, ifit_error *error) {
  ifit_result *result = calloc(1, sizeof *result);
  if (!result) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  const char *asked = plan->settings.folder;
  result->threads = plan->settings.threads;
  result->force = plan->settings.force;
  result->folder = asked ? ifit_arena_printf(&result->arena, "%s", asked)
                         : ifit_default_folder(ifit_study_name(plan->study), &result->arena);
  result->fits = IFIT_NEW(&result->arena, ifit_fit_result, most_fits);
  list_inputs(result, plan);
  if (result->arena.failed)
    (void)ifit_no_memory(error);
  else if (!asked || ifit_result_check_folder(result, result->folder, error))
    return result;
  ifit_result_free(result);
  return NULL;
}

ifit_warnings ifit_warnings_for_result(const ifit_warnings *warnings, ifit_arena *arena) {
  ifit_warnings copy = {0, warnings->count, IFIT_NEW(arena, ifit_warning, warnings->count), arena};
  for (size_t i = 0; copy.items && i < warnings->count; i++)
    copy.items[copy.count++] =
        (ifit_warning){ifit_arena_valid_text(arena, warnings->items[i].code),
                       ifit_arena_valid_text(arena, warnings->items[i].message)};
  return copy;
}

/* Names are copied, since a user's own law may be freed before the result is. */
static ifit_parameter_list parameters_in(const ifit_solution *solution, ifit_form form,
                                         ifit_arena *arena) {
  const ifit_contact *contact = &solution->contact;
  const ifit_law *law = contact->law;
  ifit_parameter_list list = {
      0, IFIT_NEW(arena, ifit_parameter_result, (size_t)law->parameter_count + 1)};
  if (!list.items)
    return list;
  for (int slot = 0; slot < law->parameter_count; slot++) {
    ifit_text unit = {0};
    ifit_slot_unit(law, contact->base, slot, form, &unit);
    list.items[list.count++] = (ifit_parameter_result){
        ifit_arena_valid_text(arena, ifit_parameter_name(law, (ifit_parameter_id){slot, form})),
        ifit_arena_valid_text(arena, ifit_text_view(&unit)), solution->estimates.of[slot][form]};
    ifit_text_free(&unit);
  }
  const double gauge = contact->gauge;
  if (form == IFIT_PHYSICAL && gauge != 1)
    list.items[list.count++] = (ifit_parameter_result){law->gauge, "", {gauge, {gauge, gauge}}};
  return list;
}

static const char *digest_of(const char *path, ifit_arena *arena) {
  path = path ? ifit_readable_path(path, NULL) : NULL;
  const ifit_digest digest = path ? ifit_file_digest(path) : (ifit_digest){""};
  return *digest.hex ? ifit_arena_printf(arena, "%s", digest.hex) : NULL;
}

/* Curves against speed are smooth, yet they would be most of the result of so many experiments. */
enum { MOST_WITH_DENSE_CURVES = 100, CURVE_STRIDE = 4 };

/* Keeps both ends, and returns the new count. */
static size_t thin(double *values, size_t count) {
  const size_t kept = count > 0 ? (count + CURVE_STRIDE - 2) / CURVE_STRIDE + 1 : 0;
  for (size_t i = 1; values && i < kept; i++)
    values[i] = values[i + 1 < kept ? i * CURVE_STRIDE : count - 1];
  return kept;
}

static void thin_smooth_curves(const ifit_description *description) {
  for (size_t s = 0; s < description->series_count; s++) {
    ifit_law_curve *curve = &description->series[s].curve;
    if (!ifit_is_against_speed(&description->series[s]))
      continue;
    thin(curve->at, curve->count);
    thin(curve->low, curve->count);
    thin(curve->high, curve->count);
    curve->count = thin(curve->value, curve->count);
  }
}

static bool build_experiment(ifit_experiment_result *result, const ifit_plan *plan, size_t index,
                             const ifit_solution *solution, ifit_arena *arena, ifit_error *error) {
  const ifit_part *part = &plan->parts[index];
  ifit_experiment experiment;
  ifit_contact contact;
  if (!ifit_map_experiment_at(&plan->map, index, solution->found.best.point, &experiment, &contact,
                              arena))
    return ifit_no_memory(error);
  /* The specimens of one table follow one another, and its file is hashed once. */
  const char *path = part->entry->path, *before = index > 0 ? part[-1].entry->path : NULL;
  const bool same_file = path && before && strcmp(path, before) == 0;
  *result = (ifit_experiment_result){
      .file = ifit_arena_valid_text(arena, part->entry->name),
      .sha256 = same_file ? result[-1].sha256 : digest_of(path, arena),
      .kind = experiment.kind,
      .validates = experiment.validates,
      .weight = experiment.weight,
      .points = experiment.points,
      .mass = experiment.mass > 0 ? experiment.mass : 1,
      .settings = ifit_options_as_typed(&part->options, IFIT_FOR_EXPERIMENT, arena)};
  if (arena->failed)
    return ifit_no_memory(error);
  result->diameter = ifit_typed_diameter(&result->settings);
  if (!ifit_experiment_describe(&experiment, &contact, &result->description, arena, plan->warnings,
                                error))
    return false;
  if (solution->region)
    ifit_add_curve_bands(solution, index, &result->description, arena);
  if (plan->part_count > MOST_WITH_DENSE_CURVES)
    thin_smooth_curves(&result->description);
  return true;
}

static ifit_search_result search_of(const ifit_plan *plan, const ifit_solution *solution) {
  const ifit_found *found = &solution->found;
  const int reached = solution->region ? solution->region->reached : 0;
  return (ifit_search_result){.solver = plan->settings.solver,
                              .loss = plan->settings.loss,
                              .evaluations = (size_t)found->evaluations,
                              .starts = (size_t)found->starts,
                              .reached =
                                  (size_t)(reached < found->starts ? reached : found->starts),
                              .cost = found->best.score.cost,
                              .converged = solution->finished && found->best.converged};
}

bool ifit_fit_result_build(ifit_fit_result *fit, const ifit_plan *plan,
                           const ifit_solution *solution, ifit_arena *arena, ifit_error *error) {
  const ifit_setup *setup = &plan->settings.setup;
  *fit =
      (ifit_fit_result){.release = ifit_version(),
                        .title = ifit_arena_valid_text(arena, ifit_plan_title(plan)),
                        .unfinished = !solution->finished,
                        .model = ifit_arena_valid_text(arena, solution->contact.law->name),
                        .typed_law = solution->contact.law->typed ? solution->contact.law : NULL,
                        .own_law = solution->contact.law->in_si,
                        .mass = setup->mass2 > 0 ? setup->mass1 : solution->contact.mass,
                        .mass2 = setup->mass2 > 0 ? setup->mass2 : NAN,
                        .per_kilogram = plan->per_kilogram,
                        .search = search_of(plan, solution),
                        .uncertainty = solution->method,
                        .level = plan->settings.level,
                        .seed = plan->settings.seed,
                        .settings = ifit_options_as_typed(plan->law->options, ~0U, arena),
                        .paths = ifit_study_paths(plan->study, arena),
                        .experiment_count = plan->part_count,
                        .experiments = IFIT_NEW(arena, ifit_experiment_result, plan->part_count)};
  if (arena->failed)
    return ifit_no_memory(error);
  for (size_t i = 0; i < plan->part_count; i++)
    if (!build_experiment(&fit->experiments[i], plan, i, solution, arena, error))
      return false;
  for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
    fit->parameters[form] = parameters_in(solution, form, arena);
  ifit_add_material(fit, plan, solution, arena);
  ifit_add_links(fit, &solution->contact, plan->warnings, arena);
  ifit_add_cautions(plan, solution);
  fit->warnings = ifit_warnings_for_result(plan->warnings, arena);
  ifit_grade_fit(fit, plan->warnings, arena);
  const ifit_range speeds = ifit_fit_speeds(fit);
  fit->inference = (ifit_inference_result){
      speeds.high > 0 ? speeds : (ifit_range){-INFINITY, INFINITY}, plan->map.law.scales.speed,
      solution->region ? ifit_region_result_new(plan, solution, arena) : NULL};
  return !arena->failed || ifit_no_memory(error);
}
