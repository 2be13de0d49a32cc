/* Tells the names, the units and the titles of the columns from the text above the data. */
#include "table/reader.h"

#include "core/words.h"

#include <stdio.h>

enum { MOST_LOOKED_AT = 12 };

/* The cells of a record that stand above the body columns. */
typedef struct {
  size_t filled, known, units, names, with_unit, phrases, figures;
} tally;

static tally count_cells(const ifit_layout *layout, const ifit_record *record) {
  tally t = {0};
  for (size_t i = 0; record && i < record->count; i++) {
    const char *text = record->cells[i].text;
    if (!layout->body[i] || !text[strspn(text, "=*_")] || strspn(text, "-") > 1)
      continue; /* empty, or part of a ruled line */
    char unit[IFIT_KEY_SIZE];
    const ifit_label label = ifit_label_read(text);
    const bool known = ifit_term_known(&label.term), is_unit = ifit_label_read_unit(text, unit);
    t.filled++;
    t.known += known;
    t.units += is_unit;
    t.names += known && !is_unit;
    t.with_unit += !known && *label.unit;
    t.phrases += strchr(text, ' ') != NULL;
    t.figures += ifit_is_digit(*text);
  }
  return t;
}

size_t ifit_known_names(const ifit_record *record) {
  size_t known = 0;
  for (size_t i = 0; i < record->count; i++) {
    const ifit_label label = ifit_label_read(record->cells[i].text);
    known += ifit_term_known(&label.term);
  }
  return known;
}

/* A comment is a header only if it matches the columns, since prose also has commas and spaces. */
static bool comment_fits(const ifit_reader *reader, const ifit_layout *layout,
                         const ifit_record *record, tally t) {
  const bool heads_index = *record->cells[0].text == '\0' && layout->body[0]; /* "#,speed,cor" */
  if (t.filled + heads_index < layout->body_count ||
      ifit_record_extent(record) > layout->typical->count)
    return false;
  const size_t telling = t.known + t.with_unit;
  return t.units == t.filled || (reader->aligned ? 4 * telling > 3 * t.filled : telling > 0);
}

/* "Mass,0.146", but neither "m/s,1" nor "time,1,2". */
static bool is_name_and_value(const ifit_record *record) {
  const size_t value = ifit_record_first_filled(record) + 1;
  return value < record->count && ifit_record_extent(record) <= value + 2 &&
         strcmp(record->cells[value].text, "1") != 0 &&
         ifit_cell_read(&record->cells[value], 0, NULL).kind == IFIT_CELL_NUMBER;
}

static bool may_be_header(const ifit_reader *reader, const ifit_layout *layout,
                          const ifit_record *record) {
  if (is_name_and_value(record))
    return false;
  const tally t = count_cells(layout, record);
  if (record->comment)
    return comment_fits(reader, layout, record, t);
  return t.known + t.units > 0 || 2 * t.filled > layout->body_count ||
         (t.filled > 0 && record > reader->head && !record->after_gap &&
          count_cells(layout, record - 1).names > 0);
}

/* The lowest record from `top` to just above `below` that could be part of a header, or NULL. */
static const ifit_record *next_up(const ifit_reader *reader, const ifit_layout *layout,
                                  const ifit_record *top, const ifit_record *below) {
  const ifit_record *comment = NULL;
  for (size_t up = 1; up <= MOST_LOOKED_AT && up <= (size_t)(below - top); up++) {
    const ifit_record *record = below - up;
    if (!may_be_header(reader, layout, record))
      continue;
    if (!record->comment)
      return comment && count_cells(layout, record).known == 0 ? comment : record;
    comment = comment ? comment : record;
  }
  return comment;
}

/* Words right under known names count as units, so that an unknown unit is never passed over. */
static bool is_units_row(tally row, tally above) {
  if (row.names > 0 || row.filled == 0)
    return false;
  if (above.names > 0 && above.figures == 0 && (row.units > 0 || row.phrases + row.figures == 0))
    return true;
  return above.filled >= row.filled ? 2 * row.units >= row.filled
                                    : row.units == row.filled && row.filled > 1;
}

static const ifit_record *record_on_line(const ifit_reader *reader, size_t line) {
  for (size_t i = 0; i < reader->head_count; i++)
    if (reader->head[i].line == line)
      return &reader->head[i];
  return NULL;
}

static void take_given_header(const ifit_reader *reader, ifit_layout *layout) {
  layout->names = record_on_line(reader, reader->header_line);
  if (!layout->names || layout->names + 1 == &reader->head[layout->first_row])
    return;
  const tally next = count_cells(layout, layout->names + 1);
  if (next.units > 0 && next.names == 0)
    layout->units = layout->names + 1;
}

size_t ifit_find_header(const ifit_reader *reader, size_t top, ifit_layout *layout) {
  if (reader->header_line)
    take_given_header(reader, layout);
  if (reader->header_line || reader->no_header)
    return 0;
  const ifit_record *highest = &reader->head[top];
  const ifit_record *row = next_up(reader, layout, highest, &reader->head[layout->first_row]);
  if (!row)
    return 0;
  const ifit_record *above = next_up(reader, layout, highest, row);
  if (above && above->comment && !row->comment && count_cells(layout, row).units == 0)
    above = NULL;
  const tally lower = count_cells(layout, row), upper = count_cells(layout, above);
  if (is_units_row(lower, upper)) {
    layout->units = row;
    row = above;
  } else if (lower.known == 0 && upper.names > 0 && upper.figures == 0 &&
             upper.filled >= lower.filled) {
    row = above; /* the lower one is a remark */
  }
  layout->names = row;
  if (row && row > highest && !row->after_gap && !row[-1].comment)
    layout->title = row - 1;
  const tally names = count_cells(layout, row);
  return 4 * names.known + names.filled;
}

/* Joins a name that takes two rows, such as "Peak" above "force". */
static bool join_title(const ifit_layout *layout, size_t column, char *name) {
  const char *upper = ifit_record_text(layout->title, column);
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
      ifit_table_spot(table, &field->fault, table->units_line, cell->text);
      field->problem = "is not the unit in the header; remove one of the two";
    }
    return;
  }
  memcpy(field->label.unit, unit, sizeof unit);
  const char *header =
      ifit_arena_printf(&table->arena, "%s%s(%s)", field->header, *field->header ? " " : "", unit);
  field->header = header ? header : "";
}

/* Runs side by side repeat their names. The columns before the first repeat are shared. */
static bool same_name(const ifit_field *a, const ifit_field *b) {
  return *a->label.term.key && strcmp(a->label.term.key, b->label.term.key) == 0 &&
         a->label.term.sd == b->label.term.sd && strcmp(a->label.unit, b->label.unit) == 0;
}

static void find_runs(ifit_table *table) {
  ifit_field *const end = table->fields + table->field_count;
  for (ifit_field *first = table->fields; first + 2 < end && table->runs < 2; first++) {
    if (same_name(first, first + 1))
      break; /* the axes of one sensor */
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
  size_t width = layout->names ? layout->names->count : layout->typical->count;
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
  find_runs(table);
  titled |= take_groups(table, layout->title);
  if (layout->title && titled)
    table->title_line = layout->title->line;
  return true;
}
