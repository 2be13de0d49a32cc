#include "table/messages.h"

#include "table/fields.h"

void ifit_field_mention(const ifit_table *table, const ifit_field *field, ifit_text *text) {
  ifit_text_printf(text, "%zu", ifit_field_number(table, field));
  if (*field->header)
    ifit_text_printf(text, " (\"%.60s\")", field->header);
}

static void add_place(const ifit_table *table, size_t line, const ifit_field *field,
                      ifit_text *text) {
  ifit_text_printf(text, "%.300s", table->name);
  if (table->sheet)
    ifit_text_printf(text, ", sheet \"%.60s\"", table->sheet);
  if (line)
    ifit_text_printf(text, ", line %zu", line);
  if (field && !field->generated) {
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

bool ifit_field_check(const ifit_table *table, const ifit_field *field, ifit_error *error) {
  return !field->fault.line || ifit_table_reject(table, field->fault.line, field, error,
                                                 "\"%s\" %s", field->fault.text, field->problem);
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
  ifit_tidy_message(warning);
  table->warnings[table->warning_count++] = warning;
}

void ifit_table_keep_excerpt(ifit_table *table, ifit_excerpt *excerpt, size_t line,
                             const char *text) {
  if (excerpt->line)
    return;
  const char *copy = ifit_arena_printf(&table->arena, "%.60s", text);
  *excerpt = (ifit_excerpt){line, copy ? copy : ""};
}

void ifit_field_note_fault(ifit_table *table, ifit_field *field, size_t line, const char *text,
                           const char *problem) {
  if (!field->fault.line)
    field->problem = problem;
  ifit_table_keep_excerpt(table, &field->fault, line, text);
}
