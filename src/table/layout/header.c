#include "table/layout/header.h"

#include "core/words.h"
#include "table/cell.h"
#include "table/label.h"
#include "table/row.h"
#include "table/vocabulary.h"

#include <string.h>

enum {
  MOST_LOOKED_AT = 12,  /* lines of remarks between a header and its data */
  KNOWN_NAME_SCORE = 4, /* added to the 1 that any name scores */
};

/* The cells of a record that stand above the body columns. */
typedef struct {
  size_t filled;
  size_t known, units;     /* those that are known names, and units; "m" is both */
  size_t names;            /* known, and not a unit */
  size_t with_unit;        /* unknown, but with a unit */
  size_t phrases, figures; /* with a space; beginning with a digit */
} cell_counts;

static cell_counts count_cells(const ifit_layout *layout, const ifit_record *record) {
  cell_counts t = {0};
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
                         const ifit_record *record, cell_counts t) {
  const bool heads_index = *record->cells[0].text == '\0' && layout->body[0]; /* "#,speed,cor" */
  if (t.filled + heads_index < layout->body_count ||
      ifit_record_extent(record) > layout->reference->count)
    return false;
  const size_t telling = t.known + t.with_unit;
  if (t.units == t.filled)
    return true;
  /* Any sentence splits at spaces, so there over three quarters of the words must tell. */
  return reader->aligned ? 4 * telling > 3 * t.filled : telling > 0;
}

/* "Mass,0.146", but neither "m/s,1" nor "time,1,2". */
static bool is_name_and_value(const ifit_record *record) {
  const size_t value = ifit_record_first_filled(record) + 1;
  if (value >= record->count || ifit_record_extent(record) > value + 2)
    return false;
  return strcmp(record->cells[value].text, "1") != 0 &&
         ifit_cell_read(&record->cells[value], 0, NULL).kind == IFIT_CELL_NUMBER;
}

static bool may_be_header(const ifit_reader *reader, const ifit_layout *layout,
                          const ifit_record *record) {
  if (is_name_and_value(record))
    return false;
  const cell_counts t = count_cells(layout, record);
  if (record->comment)
    return comment_fits(reader, layout, record, t);
  if (t.known + t.units > 0 || 2 * t.filled > layout->body_count)
    return true;
  /* A few unknown words may still be the units of names just above. */
  const bool adjoins = record > reader->head && !record->after_gap;
  return t.filled > 0 && adjoins && count_cells(layout, record - 1).names > 0;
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
static bool is_units_row(cell_counts row, cell_counts above) {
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
  const cell_counts next = count_cells(layout, layout->names + 1);
  if (next.units > 0 && next.names == 0)
    layout->units = layout->names + 1;
}

size_t ifit_find_header(const ifit_reader *reader, size_t top, ifit_layout *layout) {
  if (reader->header_line)
    take_given_header(reader, layout);
  if (reader->header_line || reader->settings->file.no_header)
    return 0;
  const ifit_record *highest = &reader->head[top];
  const ifit_record *row = next_up(reader, layout, highest, &reader->head[layout->first_row]);
  if (!row)
    return 0;
  const ifit_record *above = next_up(reader, layout, highest, row);
  if (above && above->comment && !row->comment && count_cells(layout, row).units == 0)
    above = NULL;
  const cell_counts lower = count_cells(layout, row), upper = count_cells(layout, above);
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
  const cell_counts names = count_cells(layout, row);
  return KNOWN_NAME_SCORE * names.known + names.filled;
}
