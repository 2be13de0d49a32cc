#include "table/workbook/grid.h"

#include "core/number.h"
#include "table/layout/reader.h"
#include "table/messages.h"
#include "table/text/split.h"
#include "table/workbook/letters.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_SHEET_ROWS = 1 << 24, /* 16 times as many as Excel allows */
  MOST_MERGES = 1 << 20,
};

/* The latest merged cell that reaches into a column. */
typedef struct {
  ifit_merge merge;
  ifit_text text; /* only in its first column */
  bool typed;
} cover;

struct ifit_grid {
  ifit_reader *reader;
  ifit_row_builder row, filled;
  size_t line;
  bool comment;
  ifit_text spelt;
  ifit_text merges;                 /* an ifit_merge for each */
  size_t next_merge;                /* the first that has not begun */
  size_t covered_to, covered_width; /* the last line and the columns of those that have */
  cover covers[IFIT_MOST_COLUMNS];
};

ifit_grid *ifit_grid_new(ifit_reader *reader, ifit_error *error) {
  ifit_grid *grid = calloc(1, sizeof *grid);
  if (grid)
    grid->reader = reader;
  else
    (void)ifit_no_memory(error);
  reader->sparse = true;
  return grid;
}

void ifit_grid_free(ifit_grid *grid) {
  if (!grid)
    return;
  for (size_t i = 0; i < IFIT_MOST_COLUMNS; i++)
    ifit_text_free(&grid->covers[i].text);
  ifit_text_free(&grid->row.bytes);
  ifit_text_free(&grid->filled.bytes);
  ifit_text_free(&grid->spelt);
  ifit_text_free(&grid->merges);
  free(grid);
}

size_t ifit_grid_line(const ifit_grid *grid) {
  return grid->line;
}

bool ifit_grid_reject_damage(const ifit_grid *grid, const char *flaw, ifit_error *error) {
  return ifit_table_reject(grid->reader->table, grid->line, NULL, error,
                           "the sheet is damaged (%s); save the workbook again", flaw);
}

bool ifit_grid_merge(ifit_grid *grid, ifit_merge merge, ifit_error *error) {
  if (grid->merges.length == MOST_MERGES * sizeof merge)
    return ifit_table_reject(grid->reader->table, 0, NULL, error,
                             "more than %d merged cells; export the sheet as CSV", MOST_MERGES);
  ifit_text_append(&grid->merges, (const char *)&merge, sizeof merge);
  return !grid->merges.failed || ifit_no_memory(error);
}

static int by_first_line(const void *a, const void *b) {
  const ifit_merge *first = a, *second = b;
  return (first->first_line > second->first_line) - (first->first_line < second->first_line);
}

bool ifit_grid_start_row(ifit_grid *grid, size_t line, bool hidden, ifit_error *error) {
  if (line <= grid->line || line > MOST_SHEET_ROWS)
    return ifit_grid_reject_damage(grid, "its rows are out of order", error);
  if (grid->line == 0 && grid->merges.length > 0)
    qsort(grid->merges.data, grid->merges.length / sizeof(ifit_merge), sizeof(ifit_merge),
          by_first_line);
  ifit_row_clear(&grid->row);
  while (++grid->line < line) /* the rows left out are accounted for like empty lines */
    if (ifit_reader_wants(grid->reader, grid->line) &&
        !ifit_reader_add(grid->reader, &grid->row, grid->line, false, error))
      return false;
  grid->row.hidden = hidden;
  grid->comment = false;
  return true;
}

static bool check_length(const ifit_grid *grid, const ifit_row_builder *row, ifit_error *error) {
  return row->bytes.length <= IFIT_LONGEST_LINE ||
         ifit_table_reject(grid->reader->table, grid->line, NULL, error,
                           "the row is longer than 1 MiB; remove its long texts");
}

static bool add_cell(ifit_grid *grid, size_t column, const char *text, bool typed,
                     ifit_error *error) {
  ifit_row_builder *row = &grid->row;
  while (row->count < column && row->count < IFIT_MOST_COLUMNS)
    ifit_row_add(row, "", 0, false);
  ifit_row_add(row, text, strlen(text), typed);
  return check_length(grid, row, error);
}

bool ifit_grid_add_result(ifit_grid *grid, size_t column, const char *text, ifit_error *error) {
  return !*text || add_cell(grid, column, text, false, error);
}

/* A number that was typed as text is meant in the unit of its format, like its neighbours. */
static bool takes_unit(const char *text, const ifit_cell_style *style) {
  if (style->shown != IFIT_SHOWN_WITH_UNIT)
    return false;
  const ifit_parsed_cell parsed = ifit_cell_read(&(ifit_cell){text, strlen(text)}, 0, NULL);
  return parsed.kind == IFIT_CELL_NUMBER && !parsed.unit && style->thousands == 0;
}

bool ifit_grid_add_text(ifit_grid *grid, size_t column, const char *text, size_t unstyled,
                        const ifit_cell_style *style, ifit_error *error) {
  if (style->symbol || takes_unit(text, style)) {
    grid->spelt.length = 0;
    ifit_text_add_shown(&grid->spelt, text, unstyled, style->symbol);
    ifit_text_add(&grid->spelt, text + unstyled);
    if (takes_unit(text, style))
      ifit_text_printf(&grid->spelt, " %s", style->suffix);
    if (grid->spelt.failed)
      return ifit_no_memory(error);
    text = grid->spelt.data;
  }
  if (grid->row.count > 0 || *text != '#')
    return ifit_grid_add_result(grid, column, text, error);
  const size_t sign = ifit_comment_sign(text, strlen(text));
  grid->comment = sign > 0;
  return add_cell(grid, column, text + sign, false, error);
}

bool ifit_grid_add_number(ifit_grid *grid, size_t column, const char *digits,
                          const ifit_cell_style *style, ifit_error *error) {
  ifit_reader *reader = grid->reader;
  double value = 0;
  if (style->shown != IFIT_SHOWN_PLAIN && ifit_number_scan(digits, strlen(digits), &value)) {
    grid->spelt.length = 0;
    ifit_spell_as_shown(style, value, &grid->spelt);
    if (grid->spelt.failed)
      return ifit_no_memory(error);
    digits = grid->spelt.data;
  } else if (*style->suffix && column < IFIT_MOST_COLUMNS) {
    ifit_table_keep_excerpt(reader->table, &reader->unknown_suffix[column], grid->line,
                            style->suffix);
  }
  return add_cell(grid, column, digits, true, error);
}

static void begin_merges(ifit_grid *grid, const ifit_record *record) {
  const ifit_merge *merges = (const ifit_merge *)grid->merges.data;
  for (; grid->next_merge < grid->merges.length / sizeof *merges &&
         merges[grid->next_merge].first_line <= grid->line;
       grid->next_merge++) {
    const ifit_merge merge = merges[grid->next_merge];
    for (size_t i = merge.first_column; i <= merge.last_column && i < IFIT_MOST_COLUMNS; i++) {
      cover *c = &grid->covers[i];
      const bool holds = i == merge.first_column && merge.first_line == grid->line;
      ifit_text_free(&c->text);
      c->merge = merge;
      c->typed = i < record->count && record->cells[i].typed;
      if (holds)
        ifit_text_add(&c->text, ifit_record_text(record, i));
      grid->filled.bytes.failed |= c->text.failed;
      grid->covered_width = i < grid->covered_width ? grid->covered_width : i + 1;
    }
    grid->covered_to = merge.last_line > grid->covered_to ? merge.last_line : grid->covered_to;
  }
}

static bool is_covered(const ifit_grid *grid, size_t column) {
  const ifit_merge *merge = &grid->covers[column].merge;
  return grid->line <= merge->last_line &&
         (grid->line > merge->first_line || column > merge->first_column);
}

/* A name that is merged down through a header of two rows is not repeated, and neither is a row
 * that is merged whole. */
static bool has_own_number(const ifit_grid *grid, const ifit_record *record) {
  for (size_t i = 0; i < record->count; i++)
    if (!is_covered(grid, i) && ifit_cell_read(&record->cells[i], 0, NULL).kind == IFIT_CELL_NUMBER)
      return true;
  return false;
}

/* What lies under a merged cell is not shown, and so is not read. */
static void fill_merges(ifit_grid *grid, const ifit_record *record) {
  ifit_row_builder *filled = &grid->filled;
  const bool repeats = has_own_number(grid, record);
  ifit_row_clear(filled);
  for (size_t i = 0; i < record->count || i < grid->covered_width; i++) {
    const cover *c = &grid->covers[i];
    const bool covered = is_covered(grid, i);
    const char *text = !covered  ? ifit_record_text(record, i)
                       : repeats ? ifit_text_view(&c->text)
                                 : "";
    ifit_row_add(filled, text, strlen(text),
                 covered ? c->typed : i < record->count && record->cells[i].typed);
    filled->cells[i].merged = covered && (*text || i > c->merge.first_column);
  }
  while (filled->count > record->count && filled->cells[filled->count - 1].length == 0 &&
         !(filled->cells[filled->count - 1].merged && !repeats))
    filled->count--;
  filled->hidden = grid->row.hidden;
  filled->overfull = grid->row.overfull;
  filled->bytes.failed |= grid->row.bytes.failed;
}

bool ifit_grid_end_row(ifit_grid *grid, ifit_error *error) {
  ifit_row_builder *row = &grid->row;
  if (grid->merges.length > 0) {
    const ifit_record record = ifit_row_record(row, grid->line);
    begin_merges(grid, &record);
    if (grid->line <= grid->covered_to && !grid->comment) {
      fill_merges(grid, &record);
      row = &grid->filled;
    }
  }
  return check_length(grid, row, error) &&
         (!ifit_reader_wants(grid->reader, grid->line) ||
          ifit_reader_add(grid->reader, row, grid->line, grid->comment, error));
}
