/* The keys of a fit and of a comparison. See also experiment_schema.c and region_schema.c. */
#include "io/result_schema.h"

#include "io/json.h"
#include "io/law_codec.h"
#include "io/link_schema.h"
#include "io/typed_settings.h"
#include "result/result.h"

#include <string.h>

#define WHOLE IFIT_NEEDED_WHOLE
#define ALWAYS IFIT_NEEDED_ALWAYS

/* The format and its version are checked before a schema is chosen. A verdict is worked out afresh,
 * so that it always suits the data beside it. */
static bool read_nothing(json_t *json, void *value, ifit_arena *arena) {
  (void)json, (void)value, (void)arena;
  return true;
}

static json_t *write_format(const void *value) {
  (void)value;
  return json_string(IFIT_RESULT_FORMAT);
}

static json_t *write_version(const void *value) {
  (void)value;
  return json_integer(IFIT_RESULT_VERSION);
}

/* Anything but a quality's name leaves it unstated. */
static bool read_quality(json_t *json, void *value, ifit_arena *arena) {
  (void)arena;
  for (ifit_grade grade = 0; json_is_string(json) && ifit_grade_names[grade]; grade++)
    if (strcmp(json_string_value(json), ifit_grade_names[grade]) == 0)
      *(ifit_grade *)value = grade;
  return true;
}

static json_t *write_quality(const void *value) {
  return json_string(ifit_grade_names[*(const ifit_grade *)value]);
}

static json_t *write_sentences(const void *value) {
  const ifit_sentences *sentences = value;
  json_t *list = json_array();
  for (size_t i = 0; list && i < sentences->count; i++)
    if (json_array_append_new(list, json_string(sentences->items[i])) != 0) {
      json_decref(list);
      return NULL;
    }
  return list;
}

const ifit_json_custom ifit_quality_json = {"", read_quality, write_quality};
static const ifit_json_custom verdict_json = {"", read_nothing, write_sentences};
static const ifit_json_custom format_json = {"", read_nothing, write_format};
static const ifit_json_custom version_json = {"", read_nothing, write_version};

/* clang-format off */
#define FORMAT_AND_VERSION \
  {"format", IS_CUSTOM, .custom = &format_json}, {"version", IS_CUSTOM, .custom = &version_json}
#define WARNINGS(owner) \
  IFIT_ITEMS("warnings", IS_LIST, owner, warnings.items, warnings.count, ifit_warning), \
  .each = &ifit_warning_schema

const ifit_rule ifit_text_schema = {.type = IS_TEXT};

static const ifit_rule parameter[] = {
    {IFIT_FIELD("value", IS_NUMBER, ifit_parameter_result, estimate.value), ALWAYS},
    {IFIT_FIELD("unit", IS_TEXT, ifit_parameter_result, unit), WHOLE},
    {IFIT_FIELD("status", IS_CHOICE, ifit_parameter_result, estimate.standing), WHOLE,
     .names = ifit_standing_names},
    {IFIT_FIELD("interval", IS_INTERVAL, ifit_parameter_result, estimate.interval), WHOLE},
    {IFIT_FIELD("method", IS_CHOICE, ifit_parameter_result, estimate.method),
     .names = ifit_method_names},
    {IFIT_SPREAD},
    {.last = true}};

const ifit_rule ifit_parameter_schema = {.type = IS_OBJECT, .members = parameter};

const ifit_rule ifit_warning_schema = {.type = IS_OBJECT, IFIT_MEMBERS(
    {IFIT_FIELD("code", IS_TEXT, ifit_warning, code)},
    {IFIT_FIELD("message", IS_TEXT, ifit_warning, message), WHOLE})};

static const ifit_rule search[] = {
    {IFIT_FIELD("name", IS_CHOICE, ifit_search_result, solver), WHOLE, .names = ifit_solver_names},
    {IFIT_FIELD("loss", IS_CHOICE, ifit_search_result, loss), WHOLE, .names = ifit_loss_names},
    {IFIT_FIELD("evaluations", IS_COUNT, ifit_search_result, evaluations), WHOLE},
    {IFIT_FIELD("starts", IS_COUNT, ifit_search_result, starts), WHOLE},
    {IFIT_FIELD("reached", IS_COUNT, ifit_search_result, reached), .sparse = true},
    {IFIT_FIELD("cost", IS_NUMBER, ifit_search_result, cost), .nullable = true},
    {IFIT_FIELD("converged", IS_FLAG, ifit_search_result, converged), WHOLE},
    {.last = true}};

static const ifit_rule inference[] = {
    {IFIT_FIELD("speeds", IS_INTERVAL, ifit_inference_result, speeds), .nullable = true,
     .sparse = true},
    {IFIT_FIELD("reference_speed", IS_NUMBER, ifit_inference_result, reference_speed),
     .nullable = true},
    {IFIT_FIELD(NULL, IS_OBJECT, ifit_inference_result, region), .size = sizeof(ifit_region_result),
     .members = ifit_region_members},
    {.last = true}};

static const ifit_rule fit[] = {
    FORMAT_AND_VERSION,
    {IFIT_FIELD("unfinished", IS_FLAG, ifit_fit_result, unfinished)},
    {IFIT_FIELD("model", IS_TEXT, ifit_fit_result, model), ALWAYS},
    {IFIT_FIELD("law", IS_CUSTOM, ifit_fit_result, typed_law), .custom = &ifit_law_definition_json},
    {IFIT_FIELD("own_law", IS_FLAG, ifit_fit_result, own_law)},
    {IFIT_FIELD("quality", IS_CUSTOM, ifit_fit_result, quality), .custom = &ifit_quality_json},
    {IFIT_FIELD("verdict", IS_CUSTOM, ifit_fit_result, verdict), .custom = &verdict_json},
    {IFIT_FIELD("mass", IS_POSITIVE, ifit_fit_result, mass), WHOLE},
    {IFIT_FIELD("mass2", IS_POSITIVE, ifit_fit_result, mass2), .sparse = true},
    {IFIT_FIELD("per_kilogram", IS_FLAG, ifit_fit_result, per_kilogram)},
    {IFIT_FIELD("radius", IS_POSITIVE, ifit_fit_result, radius), .sparse = true},
    {IFIT_FIELD("radius2", IS_POSITIVE, ifit_fit_result, radius2), .sparse = true},
    {IFIT_PARAMETERS("parameters", ifit_fit_result, parameters[IFIT_PHYSICAL]), .need = WHOLE,
     .filled = true},
    {IFIT_PARAMETERS("base", ifit_fit_result, parameters[IFIT_BASE]), .need = WHOLE},
    {IFIT_PARAMETERS("material", ifit_fit_result, material), .sparse = true},
    {IFIT_FIELD(NULL, IS_OBJECT, ifit_fit_result, links), .members = ifit_link_members},
    {IFIT_FIELD(NULL, IS_OBJECT, ifit_fit_result, specimens), .members = ifit_specimens_members},
    {IFIT_FIELD("sticking_speed", IS_OBJECT, ifit_fit_result, sticking_speed),
     .size = sizeof(ifit_parameter_result), .members = parameter},
    {IFIT_FIELD("title", IS_TEXT, ifit_fit_result, title), WHOLE},
    {IFIT_FIELD("impactfit", IS_TEXT, ifit_fit_result, release), WHOLE},
    {IFIT_FIELD("solver", IS_OBJECT, ifit_fit_result, search), WHOLE, .members = search},
    {IFIT_FIELD("uncertainty", IS_CHOICE, ifit_fit_result, uncertainty), WHOLE,
     .names = ifit_method_names},
    {IFIT_FIELD("level", IS_POSITIVE, ifit_fit_result, level)},
    {IFIT_FIELD("seed", IS_COUNT, ifit_fit_result, seed), WHOLE},
    {IFIT_FIELD("settings", IS_CUSTOM, ifit_fit_result, settings), WHOLE,
     .custom = &ifit_typed_settings_json},
    {IFIT_ITEMS("paths", IS_LIST, ifit_fit_result, paths.items, paths.count, const char *),
     .each = &ifit_text_schema, .sparse = true},
    {WARNINGS(ifit_fit_result), .need = WHOLE},
    {IFIT_FIELD("simpler", IS_OBJECT, ifit_fit_result, simpler), .size = sizeof(ifit_simpler_law),
     IFIT_MEMBERS(
        {IFIT_FIELD("model", IS_TEXT, ifit_simpler_law, model)},
        {IFIT_FIELD("free_parameters", IS_COUNT, ifit_simpler_law, free_parameters)},
        {IFIT_FIELD("command", IS_TEXT, ifit_simpler_law, command)})},
    {IFIT_FIELD("inference", IS_OBJECT, ifit_fit_result, inference), .members = inference},
    {IFIT_ITEMS("experiments", IS_LIST, ifit_fit_result, experiments, experiment_count,
                ifit_experiment_result),
     .need = WHOLE, .each = &ifit_experiment_schema, .filled = true},
    {.last = true}};

const ifit_rule ifit_fit_schema = {.type = IS_OBJECT, .members = fit};

static const ifit_rule place[] = {
    {IFIT_FIELD("label", IS_TEXT, ifit_place_result, label), WHOLE},
    {IFIT_FIELD("aicc", IS_NUMBER, ifit_place_result, aicc), WHOLE},
    {IFIT_FIELD("delta_aicc", IS_NUMBER, ifit_place_result, delta_aicc), WHOLE},
    {IFIT_FIELD("bic", IS_NUMBER, ifit_place_result, bic), WHOLE},
    {IFIT_FIELD("cv_error", IS_NOT_NEGATIVE, ifit_place_result, cv_error), .nullable = true},
    {IFIT_FIELD("free_parameters", IS_COUNT, ifit_place_result, free_parameters), WHOLE},
    {IFIT_FIELD("tied", IS_FLAG, ifit_place_result, tied)},
    {.last = true}};

static const ifit_rule comparison[] = {
    FORMAT_AND_VERSION,
    {IFIT_FIELD("impactfit", IS_TEXT, ifit_comparison_result, release), WHOLE},
    {IFIT_FIELD("title", IS_TEXT, ifit_comparison_result, title), WHOLE},
    {IFIT_FIELD("unfinished", IS_FLAG, ifit_comparison_result, unfinished)},
    {IFIT_FIELD("effective_points", IS_NUMBER, ifit_comparison_result, effective_points),
     .nullable = true},
    {IFIT_ITEMS("verdict", IS_LIST, ifit_comparison_result, verdict, verdict_count, const char *),
     .each = &ifit_text_schema},
    {WARNINGS(ifit_comparison_result)},
    {IFIT_ITEMS("failures", IS_LIST, ifit_comparison_result, failures, failure_count, ifit_failed_law),
     IFIT_EACH_OBJECT(
        {IFIT_FIELD("label", IS_TEXT, ifit_failed_law, label)},
        {IFIT_FIELD("model", IS_TEXT, ifit_failed_law, model)},
        {IFIT_FIELD("message", IS_TEXT, ifit_failed_law, message), WHOLE})},
    {.last = true}};

const ifit_rule ifit_comparison_schema = {.type = IS_OBJECT, IFIT_MEMBERS(
    {IFIT_FIELD(NULL, IS_OBJECT, ifit_result, comparison), ALWAYS,
     .size = sizeof(ifit_comparison_result), .members = comparison},
    {IFIT_ITEMS("ranking", IS_LIST, ifit_result, fits, fit_count, ifit_fit_result), .need = ALWAYS,
     .filled = true,
     IFIT_EACH_OBJECT(
        {IFIT_FIELD(NULL, IS_OBJECT, ifit_fit_result, place), ALWAYS,
         .size = sizeof(ifit_place_result), .members = place},
        {.type = IS_OBJECT, .members = fit})})};
/* clang-format on */
