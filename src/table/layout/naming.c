#include "table/layout/naming.h"

#include "table/cell.h"
#include "table/columns.h"
#include "table/label.h"
#include "table/limits.h"
#include "table/messages.h"
#include "table/row.h"
#include "table/storage.h"
#include "table/vocabulary.h"

#include <stdio.h>
#include <string.h>

/* Joins a name that takes two rows, such as "Peak" above "force". */
static bool join_title(const ifit_layout *layout, size_t column, char *name) {
  size_t first = column; /* of the cells that the title is merged across */
  while (first > 0 && layout->title && first < layout->title->count &&
         layout->title->cells[first].merged && layout->title->cells[first].length == 0)
    first--;
  const char *upper = ifit_record_text(layout->title, first);
  const char *lower = ifit_record_text(layout->names, column);
  snprintf(name, IFIT_LABEL_SIZE, "%.90s%s%.100s", upper, *lower ? " " : "", lower);
  const ifit_label whole = ifit_label_read(name), part = ifit_label_read(lower);
  if (*upper && ifit_record_extent(layout->title) > 1 && ifit_term_known(&whole.term) &&
      (whole.term.role != part.term.role || whole.term.sd != part.term.sd))
    return true;
  snprintf(name, IFIT_LABEL_SIZE, "%s", lower);
  return false;
}

static void take_unit(ifit_table *table, ifit_field *field, const ifit_cell *cell) {
  char unit[IFIT_KEY_SIZE];
  if (ifit_cell_read(cell, 0, NULL).kind == IFIT_CELL_NUMBER)
    return;
  const bool plausible = ifit_label_read_unit(cell->text, unit);
  if (!*unit || strcmp(unit, field->label.unit) == 0)
    return;
  if (*field->label.unit && !plausible) {
    ifit_table_warn(table, table->units_line, field,
                    "\"%.60s\" is neither a number nor a unit, and is passed over", cell->text);
    return;
  }
  const ifit_dimension hint = ifit_role_dimension(field->label.term.role);
  ifit_unit above, below;
  if (*field->label.unit && ifit_label_parse_unit(field->label.unit, hint, &above)) {
    if (!ifit_label_parse_unit(unit, hint, &below) || below.factor != above.factor) {
      ifit_table_keep_excerpt(table, &field->fault, table->units_line, cell->text);
      field->problem = "is not the unit in the header; remove one of the two";
    }
    return;
  }
  memcpy(field->label.unit, unit, sizeof unit);
  const char *header =
      ifit_arena_printf(&table->arena, "%s%s(%s)", field->header, *field->header ? " " : "", unit);
  field->header = header ? header : "";
}

static bool same_term(const ifit_field *a, const ifit_field *b) {
  return *a->label.term.key && strcmp(a->label.term.key, b->label.term.key) == 0 &&
         a->label.term.sd == b->label.term.sd;
}

/* Runs side by side repeat their names. The columns before the first repeat are shared. */
static bool same_name(const ifit_field *a, const ifit_field *b) {
  return same_term(a, b) && strcmp(a->label.unit, b->label.unit) == 0;
}

void ifit_find_runs(ifit_table *table) {
  ifit_field *const end = table->fields + table->field_count;
  for (ifit_field *first = table->fields; first + 2 < end && table->runs < 2; first++) {
    if (same_term(first, first + 1))
      break; /* the axes of one sensor, or the cells under one plate */
    table->runs = 0;
    for (ifit_field *field = table->fields; field < end; field++) {
      table->runs += field >= first && same_name(first, field);
      field->run = table->runs;
    }
  }
  for (ifit_field *field = table->fields; field < end && table->runs < 2; field++)
    field->run = 0;
}

static bool take_groups(ifit_table *table, const ifit_record *title) {
  const char *group = NULL;
  size_t groups = 0;
  for (size_t i = 0; table->runs > 1 && i < table->field_count; i++) {
    if (*ifit_record_text(title, i)) {
      group = ifit_arena_printf(&table->arena, "%.60s", ifit_record_text(title, i));
      groups++;
    }
    table->fields[i].group = group;
  }
  return groups > 0;
}

static size_t width_of(const ifit_layout *layout) {
  size_t width = layout->names ? layout->names->count : layout->reference->count;
  if (layout->units && layout->units->count > width)
    width = layout->units->count;
  return width;
}

/* With more words than columns, nothing tells which name belongs to which. */
static bool check_aligned_header(const ifit_reader *reader, ifit_error *error) {
  const ifit_record *names = reader->layout.names;
  size_t widest = 0;
  for (size_t i = reader->layout.first_row; i < reader->head_count; i++)
    if (!reader->head[i].comment && reader->head[i].count > widest)
      widest = reader->head[i].count;
  return !reader->aligned || !names || names->count <= widest ||
         ifit_table_reject(reader->table, names->line, NULL, error,
                           "the header has %zu words for %zu columns; put two spaces between the "
                           "names, or give --header none and --column",
                           names->count, widest);
}

bool ifit_name_fields(ifit_reader *reader, ifit_error *error) {
  ifit_table *table = reader->table;
  const ifit_layout *layout = &reader->layout;
  const size_t width = width_of(layout);
  if (!check_aligned_header(reader, error))
    return false;
  if (!ifit_table_reserve_fields(table, reader->sparse ? IFIT_MOST_COLUMNS : width))
    return ifit_no_memory(error);
  table->has_header = layout->names || layout->units;
  table->header_line = layout->names ? layout->names->line : 0;
  table->units_line = layout->units ? layout->units->line : 0;
  bool titled = false;
  for (size_t i = 0; i < width; i++) {
    char name[IFIT_LABEL_SIZE];
    titled |= join_title(layout, i, name);
    ifit_field *field = ifit_table_add_field(table, name);
    field->body = layout->body[i];
    field->mark = reader->decimal;
    if (layout->units && i < layout->units->count)
      take_unit(table, field, &layout->units->cells[i]);
  }
  ifit_find_runs(table);
  titled |= take_groups(table, layout->title);
  if (layout->title && titled)
    table->title_line = layout->title->line;
  return true;
}
