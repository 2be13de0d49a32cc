#include "io/simulation_json.h"

#include "io/result_schema.h"

#include <math.h>

typedef struct {
  double speed;
  const ifit_impact *impact;
  const ifit_impact_band *band;
} row;

typedef struct {
  const char *name;
  size_t count;
  const double *values;
} column;

typedef struct {
  size_t count;
  ifit_named_value *items;
} value_list;

/* It has either rows or columns. */
typedef struct {
  const char *model;
  double mass, radius;
  value_list parameters[IFIT_FORM_COUNT], material;
  size_t row_count, column_count;
  const ifit_band_scope *scope;
  row *rows;
  column *columns;
  ifit_warnings warnings;
} document;

static const char *const statuses[] = {"no-separation", "separated", NULL};

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in them. */
#define VALUES(key, list) \
  {IFIT_ITEMS(key, IS_MAP, document, list.items, list.count, ifit_named_value), \
   .each = &(const ifit_rule){IFIT_FIELD(NULL, IS_NUMBER, ifit_named_value, value)}, .sparse = true}
/* NOLINTEND(bugprone-macro-parentheses) */

static const ifit_rule schema = {.type = IS_OBJECT, IFIT_MEMBERS(
    {IFIT_FIELD("model", IS_TEXT, document, model)},
    {IFIT_FIELD("mass", IS_NUMBER, document, mass)},
    {IFIT_FIELD("radius", IS_NUMBER, document, radius), .sparse = true},
    VALUES("parameters", parameters[IFIT_PHYSICAL]),
    VALUES("base", parameters[IFIT_BASE]),
    VALUES("material", material),
    {IFIT_FIELD("bands", IS_OBJECT, document, scope), .size = sizeof(ifit_band_scope), IFIT_MEMBERS(
        {IFIT_FIELD("level", IS_NUMBER, ifit_band_scope, level)},
        {IFIT_FIELD("specimen", IS_TEXT, ifit_band_scope, specimen), .sparse = true},
        {IFIT_ITEMS("laws", IS_LIST, ifit_band_scope, laws, count, const char *), .each = &ifit_text_schema})},
    {IFIT_ITEMS("warnings", IS_LIST, document, warnings.items, warnings.count, ifit_warning),
     .each = &ifit_warning_schema},
    {IFIT_ITEMS("impacts", IS_LIST, document, rows, row_count, row), .sparse = true, IFIT_EACH_OBJECT(
        {IFIT_FIELD("speed", IS_NUMBER, row, speed)},
        {IFIT_FIELD(NULL, IS_OBJECT, row, impact), .size = sizeof(ifit_impact), IFIT_MEMBERS(
            {IFIT_FIELD("status", IS_EITHER, ifit_impact, separated), .names = statuses},
            {IFIT_FIELD("cor", IS_NUMBER, ifit_impact, cor)},
            {IFIT_FIELD("duration", IS_NUMBER, ifit_impact, duration)},
            {IFIT_FIELD("max_compression", IS_NUMBER, ifit_impact, max_compression)},
            {IFIT_FIELD("peak_force", IS_NUMBER, ifit_impact, peak_force)})},
        {IFIT_FIELD("band", IS_OBJECT, row, band), .size = sizeof(ifit_impact_band), IFIT_MEMBERS(
            {IFIT_FIELD("cor", IS_INTERVAL, ifit_impact_band, of[IFIT_COR])},
            {IFIT_FIELD("duration", IS_INTERVAL, ifit_impact_band, of[IFIT_DURATION])},
            {IFIT_FIELD("max_compression", IS_INTERVAL, ifit_impact_band, of[IFIT_MAX_COMPRESSION])},
            {IFIT_FIELD("peak_force", IS_INTERVAL, ifit_impact_band, of[IFIT_PEAK_FORCE])})})},
    {IFIT_ITEMS("trace", IS_MAP, document, columns, column_count, column), .sparse = true,
     .each = &(const ifit_rule){IFIT_ITEMS(NULL, IS_LIST, column, values, count, double),
                                .each = &ifit_number_schema}})};
/* clang-format on */

/* Adds the law to a document, and writes that. */
static void write_with_law(document d, const ifit_contact *contact, ifit_text *text) {
  const ifit_law *law = contact->law;
  ifit_named_value values[IFIT_FORM_COUNT][IFIT_MAX_PARAMETERS + 1];
  for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++) {
    value_list *list = &d.parameters[form];
    list->items = values[form];
    for (int slot = 0; slot < law->parameter_count; slot++)
      list->items[list->count++] =
          (ifit_named_value){ifit_parameter_name(law, (ifit_parameter_id){slot, form}),
                             ifit_contact_value(contact, slot, form)};
    if (form == IFIT_PHYSICAL && contact->gauge != 1)
      list->items[list->count++] = (ifit_named_value){law->gauge, contact->gauge};
  }
  ifit_named_value constants[IFIT_MAX_CONSTANTS];
  ifit_parameter_id ids[IFIT_MAX_CONSTANTS];
  d.material.items = contact->radius > 0 ? constants : NULL;
  for (int i = 0, count = ifit_material_ids(contact, ids); i < count; i++)
    if (ifit_constant_of(law, ids[i].form)->body < 0)
      constants[d.material.count++] = (ifit_named_value){
          ifit_parameter_name(law, ids[i]), ifit_contact_value(contact, ids[i].slot, ids[i].form)};
  d.radius = contact->radius > 0 ? contact->radius : NAN;
  d.model = law->name;
  d.mass = contact->mass;
  ifit_schema_write(&schema, &d, text);
}

void ifit_write_impacts_json(const ifit_impact_table *table, const ifit_warnings *warnings,
                             ifit_text *text) {
  ifit_arena arena = {0};
  const size_t count = table->speeds.count;
  row *rows = count > 0 ? IFIT_NEW(&arena, row, count) : NULL;
  for (size_t i = 0; rows && i < count; i++)
    rows[i] =
        (row){table->speeds.values[i], &table->impacts[i], table->bands ? &table->bands[i] : NULL};
  text->failed |= arena.failed;
  write_with_law(
      (document){.row_count = count, .scope = table->scope, .rows = rows, .warnings = *warnings},
      &table->model->contact, text);
  ifit_arena_free(&arena);
}

void ifit_write_trace_json(const ifit_model *model, const ifit_impact_trace *trace,
                           const ifit_warnings *warnings, ifit_text *text) {
  column columns[IFIT_MOST_TRACE_COLUMNS];
  for (size_t c = 0; c < trace->count; c++)
    columns[c] = (column){trace->names[c], IFIT_TRACE_ROWS, trace->columns[c]};
  write_with_law(
      (document){.column_count = trace->count, .columns = columns, .warnings = *warnings},
      &model->contact, text);
}
