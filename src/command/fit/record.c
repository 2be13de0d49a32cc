/* Writes down a fit as result.json, format version 1. docs/results.md describes it. */
#include "command/fit/uncertainty.h"
#include "core/escape.h"
#include "io/json.h"
#include "io/typed_settings.h"
#include "result/json_result.h"

#include <sha2.h>
#include <string.h>
#include <sys/stat.h>

static json_t *record_estimate(const ifit_solution *solution, ifit_parameter_id id) {
  const ifit_estimate *estimate = &solution->estimates.of[id.slot][id.form];
  ifit_text unit = {0};
  ifit_slot_unit(solution->contact.law, solution->contact.base, id.slot, id.form, &unit);
  json_t *json = ifit_record_estimate(estimate, ifit_text_view(&unit));
  ifit_text_free(&unit);
  return json;
}

static json_t *record_parameters(const ifit_solution *solution, ifit_form form) {
  const ifit_law *law = solution->contact.law;
  const double gauge = solution->contact.gauge;
  json_t *all = json_object();
  int failures = 0;
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const ifit_parameter_id id = {slot, form};
    failures +=
        json_object_set_new(all, ifit_parameter_name(law, id), record_estimate(solution, id));
  }
  if (form == IFIT_PHYSICAL && gauge != 1)
    failures += json_object_set_new(
        all, law->gauge, ifit_record_estimate(&(ifit_estimate){gauge, {gauge, gauge}}, ""));
  if (failures == 0)
    return all;
  json_decref(all);
  return NULL;
}

static json_t *member(json_t *object, const char *key, json_t *(*create)(void)) {
  if (!json_object_get(object, key))
    json_object_set_new(object, key, create());
  return json_object_get(object, key);
}

/* As they were typed. Where the output goes and how many threads ran do not change the numbers. */
static json_t *record_settings(const ifit_options *options, unsigned uses) {
  json_t *settings = json_object();
  for (const ifit_setting *s = options->first; s; s = s->next) {
    const char *key = s->key->name;
    if (!(s->key->uses & uses) || strcmp(key, "out") == 0 || strcmp(key, "threads") == 0)
      continue;
    json_t *value = ifit_json_string(s->value), *name = ifit_json_string(s->name);
    if (s->key->shape == IFIT_KEY_SINGLE)
      json_object_set_new(settings, key, value);
    else if (s->key->shape == IFIT_KEY_LIST)
      json_array_append_new(member(settings, key, json_array), value);
    else
      json_object_set_new(member(settings, key, json_object), json_string_value(name), value);
    json_decref(name);
  }
  return settings;
}

static json_t *record_digest(const char *path) {
  char digest[SHA256_DIGEST_STRING_LENGTH];
  struct stat status;
  /* A pipe cannot be read twice. */
  const bool known =
      path && stat(path, &status) == 0 && S_ISREG(status.st_mode) && SHA256File(path, digest);
  return known ? json_string(digest) : json_null();
}

static json_t *record_experiment(const ifit_plan *plan, const ifit_part *part,
                                 const ifit_contact *contact, ifit_error *error) {
  const ifit_experiment *experiment = &part->experiment;
  ifit_arena arena = {0};
  ifit_experiment_result one = {
      .kind = experiment->kind,
      .validates = experiment->validates,
      .file = part->entry->name,
      .weight = experiment->weight,
      .points = experiment->points,
      .mass = experiment->mass > 0 ? experiment->mass : 1,
      .settings = ifit_options_as_typed(&part->options, IFIT_FOR_EXPERIMENT, &arena)};
  json_t *json = NULL;
  if (ifit_experiment_describe(experiment, contact, &one.description, &arena, plan->warnings,
                               error)) {
    json = ifit_schema_json(&ifit_experiment_schema, &one);
    json_object_set_new(json, "sha256", record_digest(part->entry->path));
  }
  ifit_arena_free(&arena);
  return json;
}

static json_t *record_solver(const ifit_plan *plan, const ifit_solution *solution) {
  const ifit_found *found = &solution->found;
  return json_pack("{ss ss sI si so* sf sb}", "name", ifit_solver_names[plan->solver], "loss",
                   ifit_loss_names[plan->loss], "evaluations", (json_int_t)found->evaluations,
                   "starts", found->starts, "reached",
                   solution->region ? json_integer(solution->region->reached < found->starts
                                                       ? solution->region->reached
                                                       : found->starts)
                                    : NULL,
                   "cost", found->best.score.cost, "converged",
                   solution->finished && found->best.converged);
}

static json_t *record_head(const ifit_plan *plan, const ifit_solution *solution) {
  const ifit_setting *title = ifit_options_get(&plan->options, "title");
  const ifit_setup *setup = &plan->setup;
  return json_pack("{ss si ss so sb ss sf so* sb}", "format", IFIT_RESULT_FORMAT, "version",
                   IFIT_RESULT_VERSION, "impactfit", ifit_version(), "title",
                   ifit_json_string(title ? title->value : ifit_study_name(plan->study)),
                   "unfinished", !solution->finished, "model", solution->contact.law->name, "mass",
                   setup->mass2 > 0 ? setup->mass1 : solution->contact.mass, "mass2",
                   setup->mass2 > 0 ? json_real(setup->mass2) : NULL, "per_kilogram",
                   plan->per_kilogram);
}

json_t *ifit_record_fit(const ifit_plan *plan, const ifit_solution *solution, ifit_error *error) {
  json_t *experiments = json_array();
  for (size_t i = 0; i < plan->part_count; i++) {
    json_t *one = record_experiment(plan, &plan->parts[i], &solution->contact, error);
    if (!one || (json_array_append_new(experiments, one) != 0 && !ifit_no_memory(error))) {
      json_decref(experiments);
      return NULL;
    }
    if (solution->region)
      ifit_record_bands(&plan->parts[i].experiment, solution->spread, one);
  }
  ifit_add_cautions(plan, solution);
  json_t *json = record_head(plan, solution);
  json_t *rest = json_pack(
      "{so so so ss sI so so so so}", "parameters", record_parameters(solution, IFIT_PHYSICAL),
      "base", record_parameters(solution, IFIT_BASE), "solver", record_solver(plan, solution),
      "uncertainty", ifit_method_names[solution->method], "seed", (json_int_t)plan->seed,
      "settings", record_settings(&plan->options, ~0U), "warnings",
      ifit_json_warnings(plan->warnings), "inference",
      ifit_record_inference(plan, solution, experiments), "experiments", experiments);
  if (json_object_update_new(json, rest) == 0)
    return json;
  json_decref(json);
  (void)ifit_no_memory(error);
  return NULL;
}
