/* Questions to a table that has been read, and the messages that name places in it. */
#include "table/model.h"

const char *ifit_table_name(const ifit_table *table) {
  return table->name;
}

size_t ifit_table_rows(const ifit_table *table) {
  return table->rows;
}

bool ifit_table_has_header(const ifit_table *table) {
  return table->has_header;
}

size_t ifit_table_unknown_columns(const ifit_table *table) {
  size_t count = 0;
  for (size_t i = 0; i < table->field_count; i++)
    count += table->fields[i].unknown;
  return count;
}

bool ifit_field_is_numeric(const ifit_field *field) {
  return field->numbers > 0 && (field->body || field->numbers >= field->words);
}

size_t ifit_table_candidates(const ifit_table *table, int meaning) {
  size_t count = 0;
  for (size_t i = 0; i < table->field_count; i++)
    count += table->fields[i].meaning == meaning;
  return count;
}

ifit_field *ifit_table_field(const ifit_table *table, int meaning) {
  for (size_t i = 0; i < table->field_count; i++)
    if (table->fields[i].meaning == meaning)
      return &table->fields[i];
  return NULL;
}

bool ifit_table_has(const ifit_table *table, ifit_column column) {
  return ifit_table_field(table, (int)column) != NULL;
}

size_t ifit_field_number(const ifit_table *table, const ifit_field *field) {
  return (size_t)(field - table->fields) + 1;
}

void ifit_field_mention(const ifit_table *table, const ifit_field *field, ifit_text *text) {
  ifit_text_printf(text, "%zu", ifit_field_number(table, field));
  if (*field->header)
    ifit_text_printf(text, " (\"%.60s\")", field->header);
}

static bool reject_rivals(const ifit_table *table, const ifit_field *first, ifit_error *error) {
  enum { MOST_NAMED = 6 };
  const char *name = ifit_column_name((ifit_column)first->meaning);
  const size_t count = ifit_table_candidates(table, first->meaning);
  ifit_text list = {0};
  size_t named = 0;
  for (const ifit_field *field = first; named < count && named < MOST_NAMED; field++)
    if (field->meaning == first->meaning) {
      ifit_text_add(&list, named == 0 ? "" : named + 1 == count ? " and " : ", ");
      ifit_field_mention(table, field, &list);
      named++;
    }
  (void)ifit_table_reject(table, table->header_line, NULL, error,
                          "columns %s%s could each be the %s; choose one, as in --column %s=%zu%s",
                          ifit_text_view(&list), named < count ? " and more" : "", name, name,
                          ifit_field_number(table, first),
                          table->runs > 1 && !table->chosen_run ? ", or a run with --run 1" : "");
  ifit_text_free(&list);
  return false;
}

bool ifit_table_get(const ifit_table *table, ifit_column column, const double **values,
                    ifit_error *error) {
  const ifit_field *field = ifit_table_field(table, (int)column);
  *values = field && field->converted ? field->values : NULL;
  return !field || field->converted || reject_rivals(table, field, error);
}

static void add_place(const ifit_table *table, size_t line, const ifit_field *field,
                      ifit_text *text) {
  ifit_text_printf(text, "%.300s", table->name);
  if (table->sheet)
    ifit_text_printf(text, ", sheet \"%.60s\"", table->sheet);
  if (line)
    ifit_text_printf(text, ", line %zu", line);
  if (field && !field->made) {
    ifit_text_add(text, ", column ");
    ifit_field_mention(table, field, text);
  }
}

void ifit_table_place(const ifit_table *table, size_t line, const ifit_field *field,
                      ifit_error *error) {
  ifit_text place = {0};
  add_place(table, line, field, &place);
  ifit_error_prefix(error, "%s", ifit_text_view(&place));
  ifit_text_free(&place);
}

bool ifit_table_blame(const ifit_table *table, size_t row, ifit_column column, ifit_error *error) {
  const ifit_field *field = column < IFIT_COL_COUNT ? ifit_table_field(table, (int)column) : NULL;
  ifit_table_place(table, ifit_table_line(table, row), field, error);
  return false;
}

void ifit_table_warn(ifit_table *table, size_t line, const ifit_field *field, const char *format,
                     ...) {
  if (table->warning_count == IFIT_MOST_WARNINGS) {
    table->warnings[IFIT_MOST_WARNINGS - 1] = "more warnings about this file are not shown";
    return;
  }
  ifit_text text = {0};
  add_place(table, line, field, &text);
  ifit_text_add(&text, ": ");
  va_list arguments;
  va_start(arguments, format);
  ifit_text_vprintf(&text, format, arguments);
  va_end(arguments);
  char *warning = ifit_arena_printf(&table->arena, "%s", ifit_text_view(&text));
  table->arena.failed |= text.failed;
  ifit_text_free(&text);
  if (!warning)
    return;
  for (char *c = warning; *c; c++) /* it quotes the file, and goes to a terminal */
    if ((unsigned char)*c < ' ' || *c == 0x7f)
      *c = ' ';
  table->warnings[table->warning_count++] = warning;
}

const char *ifit_table_warning(const ifit_table *table, size_t index) {
  return index < table->warning_count ? table->warnings[index] : NULL;
}

void ifit_table_spot(ifit_table *table, ifit_spot *spot, size_t line, const char *text) {
  if (spot->line)
    return;
  const char *copy = ifit_arena_printf(&table->arena, "%.60s", text);
  *spot = (ifit_spot){line, copy ? copy : ""};
}
