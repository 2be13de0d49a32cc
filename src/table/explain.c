
#include "table/explain.h"

#include "core/escape.h"
#include "table/assumed.h"
#include "table/columns.h"
#include "table/contents.h"
#include "table/fields.h"
#include "table/skips.h"

#include <string.h>

const char *ifit_table_decimal_name(const ifit_table *table) {
  if (!table->delimiter)
    return NULL;
  if (table->decimal == IFIT_BOTH_MARKS)
    return "point and comma";
  return table->decimal == ',' ? "comma" : "point";
}

/* In characters: the bytes that do not continue one. */
static size_t width_of(const char *string) {
  size_t width = 0;
  for (; *string; string++)
    width += (*string & 0xc0) != 0x80;
  return width;
}

static void add_padded(ifit_text *text, const char *string, size_t width) {
  ifit_text_plain(text, string);
  for (size_t i = width_of(string); i < width; i++)
    ifit_text_add(text, " ");
  ifit_text_add(text, "  ");
}

static void explain_use(const ifit_table *table, const ifit_field *field, ifit_text *text) {
  if (field->meaning == IFIT_ROLE_NONE) {
    ifit_text_printf(text, "%s%s", field->claimed ? "" : "ignored: ", field->note);
    return;
  }
  ifit_text_add(text, ifit_column_name((ifit_column)field->meaning));
  if (ifit_field_is_labels(table, field)) {
    ifit_text_add(text, ", as labels");
    return;
  }
  if (!field->converted) {
    ifit_text_printf(text, "? one of %zu; pick with --column",
                     ifit_table_candidates(table, field->meaning));
    return;
  }
  const ifit_field_extent e = ifit_extent_of(table, field);
  const ifit_column meaning = (ifit_column)field->meaning;
  const char *si = ifit_is_in_pixels(table, meaning) ? "px" : ifit_column_unit(meaning);
  if (e.count > 0)
    ifit_text_printf(text, ", %.6g to %.6g%s%s", e.least, e.most, *si ? " " : "", si);
  if (ifit_field_unit_assumed(field))
    ifit_text_add(text, " (unit assumed)");
  if (field->factor != 1)
    ifit_text_printf(text, " (x %.9g)", field->factor);
  if (e.count < table->rows)
    ifit_text_printf(text, "; %zu empty", table->rows - e.count);
  if (field->note)
    ifit_text_printf(text, "; %s", field->note);
}

static void explain_fields(const ifit_table *table, ifit_text *text) {
  enum { WIDEST = 40 };
  size_t headers = strlen("header"), units = strlen("unit");
  for (size_t i = 0; i < table->field_count; i++) {
    const size_t header = width_of(table->fields[i].header);
    const size_t unit = width_of(table->fields[i].label.unit);
    headers = header > headers && header <= WIDEST ? header : headers;
    units = unit > units && unit <= WIDEST ? unit : units;
  }
  ifit_text_printf(text, "column     %-*s  %-*s  read as\n", (int)headers, "header", (int)units,
                   "unit");
  for (const ifit_field *f = table->fields; f < table->fields + table->field_count; f++) {
    if (!*f->header && f->numbers + f->words == 0)
      continue;
    if (f->generated)
      ifit_text_printf(text, "%6s     ", "-");
    else
      ifit_text_printf(text, "%6zu     ", ifit_field_number(table, f));
    add_padded(text, f->generated ? "" : f->header, headers);
    add_padded(text, f->label.unit, units);
    explain_use(table, f, text);
    ifit_text_add(text, "\n");
  }
}

static void explain_source(const ifit_table *table, ifit_text *text) {
  ifit_text_add(text, "file       ");
  ifit_text_plain(text, table->name);
  if (table->variables) {
    ifit_text_add(text, "\nvariables  ");
    ifit_text_plain(text, table->variables);
  }
  if (table->sheet) {
    ifit_text_add(text, "\nsheet      ");
    ifit_text_plain(text, table->sheet);
  }
  if (table->delimiter) {
    ifit_text_add(text, "\ndialect    ");
    ifit_text_plain(text, table->encoding);
    ifit_text_printf(text, ", delimiter %s, decimal %s", table->delimiter,
                     ifit_table_decimal_name(table));
  }
  ifit_text_add(text, "\n");
}

static void explain_header(const ifit_table *table, ifit_text *text) {
  if (table->header_line)
    ifit_text_printf(text, "header     line %zu", table->header_line);
  else
    ifit_text_add(text, "header     none");
  if (table->title_line)
    ifit_text_printf(text, ", with line %zu above it", table->title_line);
  if (table->units_line)
    ifit_text_printf(text, "; units in line %zu", table->units_line);
  if (table->runs > 1)
    ifit_text_printf(text, "\nruns       %zu side by side", table->runs);
  if (table->chosen_run)
    ifit_text_printf(text, "; run %zu is read", table->chosen_run);
  ifit_text_add(text, "\n");
}

void ifit_table_explain(const ifit_table *table, ifit_text *text) {
  enum { SHOWN_RANGES = 8 };
  explain_source(table, text);
  explain_header(table, text);
  ifit_text_printf(text, "rows       %zu, in lines %zu to %zu\n", table->rows,
                   ifit_table_line(table, 0), ifit_table_line(table, table->rows - 1));
  for (int i = 0; i < IFIT_SKIP_COUNT; i++) {
    if (table->skips[i].lines == 0)
      continue;
    ifit_text_printf(text, "skipped    %s: line%s ", ifit_skip_name((ifit_skip_reason)i),
                     table->skips[i].lines > 1 ? "s" : "");
    ifit_skips_list(&table->skips[i], SHOWN_RANGES, text);
    ifit_text_add(text, "\n");
  }
  explain_fields(table, text);
}
