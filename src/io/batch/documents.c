#include "io/batch/documents.h"
#include "io/schema_read.h"

#include "io/result_schema.h"

#define ALWAYS IFIT_NEEDED_ALWAYS

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in them. */
#define NAMES(key, list) \
  IFIT_ITEMS(key, IS_LIST, ifit_fit_outline, list.items, list.count, const char *), .each = &a_name
#define PARAMETERS(key, list) \
  IFIT_ITEMS(key, IS_MAP, ifit_fit_outline, list.items, list.count, ifit_parameter_result), \
  .each = &a_parameter
#define ERRORS(key, list) \
  IFIT_ITEMS(key, IS_MAP, ifit_fit_outline, list.items, list.count, ifit_named_value), \
  .each = &an_error
/* NOLINTEND(bugprone-macro-parentheses) */
#define STATUS(owner) \
  IFIT_FIELD("status", IS_CHOICE, owner, status), ALWAYS, .names = ifit_row_status_names
#define FIT(owner) \
  IFIT_FIELD(NULL, IS_OBJECT, owner, fit), ALWAYS, .members = outline, \
  .size = sizeof(ifit_fit_outline)

static const ifit_rule a_name = {.type = IS_TEXT};
static const ifit_rule an_error = {IFIT_FIELD(NULL, IS_NUMBER, ifit_named_value, value),
                                   .nullable = true};

/* As in a result, except that a value which overflowed still gets its row. */
static const ifit_rule a_parameter = {.type = IS_OBJECT, IFIT_MEMBERS(
    {IFIT_FIELD("value", IS_NUMBER, ifit_parameter_result, estimate.value), .nullable = true},
    {IFIT_FIELD("unit", IS_TEXT, ifit_parameter_result, unit)},
    {IFIT_FIELD("status", IS_CHOICE, ifit_parameter_result, estimate.standing),
     .names = ifit_standing_names},
    {IFIT_FIELD("interval", IS_INTERVAL, ifit_parameter_result, estimate.interval)},
    {IFIT_FIELD("method", IS_CHOICE, ifit_parameter_result, estimate.method),
     .names = ifit_method_names},
    {IFIT_SPREAD})};

static const ifit_rule outline[] = {
    {IFIT_FIELD("model", IS_TEXT, ifit_fit_outline, model), ALWAYS},
    {IFIT_FIELD("quality", IS_CUSTOM, ifit_fit_outline, quality), .custom = &ifit_quality_json},
    {NAMES("verdict", verdict)},
    {IFIT_FIELD("level", IS_POSITIVE, ifit_fit_outline, level), .sparse = true},
    {NAMES("tied", tied), .sparse = true},
    {IFIT_FIELD("mass", IS_NUMBER, ifit_fit_outline, mass), .nullable = true},
    {PARAMETERS("parameters", parameters[IFIT_PHYSICAL])},
    {PARAMETERS("base", parameters[IFIT_BASE])},
    {PARAMETERS("material", material), .sparse = true},
    {ERRORS("rmse", rmse)},
    {ERRORS("validation_rmse", validation_rmse)},
    {NAMES("warnings", warnings)},
    {.last = true}};

static const ifit_rule record_of_fit = {.type = IS_OBJECT, IFIT_MEMBERS(
    {IFIT_FIELD("fingerprint", IS_TEXT, ifit_batch_record, fingerprint)},
    {IFIT_FIELD("sha256", IS_TEXT, ifit_batch_record, sha256)},
    {"row", IS_OBJECT, .need = ALWAYS, IFIT_MEMBERS(
        {STATUS(ifit_batch_record)},
        {FIT(ifit_batch_record)})})};

static const ifit_rule record_of_failure = {.type = IS_OBJECT, IFIT_MEMBERS(
    {IFIT_FIELD("bad_input", IS_FLAG, ifit_batch_record, bad_input)},
    {"row", IS_OBJECT, .need = ALWAYS, IFIT_MEMBERS(
        {STATUS(ifit_batch_record)},
        {IFIT_FIELD("message", IS_TEXT, ifit_batch_record, message)})})};

typedef struct {
  ifit_parameter_tally tally;
  ifit_tally_outcome outcome;
} population_row;

static const ifit_rule a_population_row = {.type = IS_OBJECT, IFIT_MEMBERS(
    {IFIT_FIELD("model", IS_TEXT, population_row, tally.model)},
    {IFIT_FIELD("name", IS_TEXT, population_row, tally.name)},
    {IFIT_FIELD("unit", IS_TEXT, population_row, tally.unit)},
    {IFIT_FIELD("units_differ", IS_FLAG, population_row, tally.units_differ), .sparse = true},
    {IFIT_FIELD("count", IS_COUNT, population_row, tally.count)},
    {IFIT_FIELD("mean", IS_NUMBER, population_row, outcome.mean.value)},
    {IFIT_FIELD("interval", IS_INTERVAL, population_row, outcome.mean.interval)},
    {IFIT_FIELD("spread", IS_OBJECT, population_row, outcome.spread), .members = ifit_spread_members})};

static const ifit_rule summary_row = {.type = IS_OBJECT, IFIT_MEMBERS(
    {IFIT_FIELD("input", IS_TEXT, ifit_batch_row, input)},
    {STATUS(ifit_batch_row)},
    {IFIT_FIELD("message", IS_TEXT, ifit_batch_row, message)},
    {IFIT_FIELD("folder", IS_TEXT, ifit_batch_row, folder), .sparse = true},
    {FIT(ifit_batch_row)})};
/* clang-format on */

void ifit_write_batch_record(ifit_text *text, const ifit_batch_record *record) {
  ifit_schema_write(record->fit ? &record_of_fit : &record_of_failure, record, text);
}

ifit_batch_record ifit_read_batch_record(const char *path, ifit_arena *arena) {
  json_t *json = json_load_file(path, JSON_DECODE_INT_AS_REAL, NULL);
  const bool has_fit = json_object_get(json, "sha256") != NULL;
  const ifit_rule *schema = has_fit ? &record_of_fit : &record_of_failure;
  ifit_batch_record record = {.message = ""};
  ifit_schema_faults faults = {0};
  const bool read = json && ifit_schema_read(schema, json, &record, arena, &faults);
  ifit_text_free(&faults.fault);
  ifit_text_free(&faults.incomplete);
  json_decref(json);
  if (!read || record.status != (has_fit ? IFIT_ROW_OK : IFIT_ROW_FAILED))
    return (ifit_batch_record){IFIT_ROW_PENDING, .message = ""};
  return record;
}

void ifit_write_batch_json(ifit_text *text, const ifit_batch_summary *summary,
                           ifit_row_source rows) {
  const size_t *counts = summary->by_status;
  ifit_text_printf(text,
                   "{\"format\": \"impactfit-batch\", \"version\": 1, \"impactfit\": \"%s\", "
                   "\"ok\": %zu, \"failed\": %zu, \"pending\": %zu, \"results\": [\n",
                   ifit_version(), counts[IFIT_ROW_OK], counts[IFIT_ROW_FAILED],
                   counts[IFIT_ROW_PENDING]);
  const char *separator = "";
  for (const ifit_batch_row *row = rows.next(rows.context); row; row = rows.next(rows.context)) {
    ifit_text_add(text, separator);
    ifit_schema_write(&summary_row, row, text);
    separator = ",";
  }
  ifit_text_add(text, "], \"population\": [\n");
  separator = "";
  for (size_t i = 0; i < summary->spread.count; i++) {
    population_row row = {summary->spread.items[i]};
    if (!ifit_tally_result(&row.tally, summary->level, &row.outcome))
      continue;
    ifit_text_add(text, separator);
    ifit_schema_write(&a_population_row, &row, text);
    separator = ",";
  }
  ifit_text_add(text, "]}\n");
}
