#include "table/xls/sheet.h"

#include "core/number.h"
#include "table/row.h"
#include "table/xls/records.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The types of records, as MS-XLS names them. Those of older versions end in their number. */
enum {
  INTEGER_2 = 0x2,
  NUMBER_2 = 0x3,
  LABEL_2 = 0x4,
  BOOL_ERR_2 = 0x5,
  FORMULA = 0x6,
  STRING_2 = 0x7,
  MUL_RK = 0xbd,
  RSTRING = 0xd6,
  MERGE_CELLS = 0xe5,
  LABEL_SST = 0xfd,
  NUMBER = 0x203,
  LABEL = 0x204,
  BOOL_ERR = 0x205,
  FORMULA_3 = 0x206,
  STRING = 0x207,
  ROW = 0x208,
  RK = 0x27e,
  FORMULA_4 = 0x406,
};

enum { ROWS = 1 << 16, COLUMNS = 256 };

typedef struct {
  uint16_t row, column, style; /* from 0 */
  bool formula;
  size_t order; /* in the file */
  double value;
  ifit_xls_string string; /* its text is NULL for a number */
} xls_cell;

/* A sheet's cells may come in any order, so all are gathered first. */
typedef struct {
  const ifit_xls_book *book;
  ifit_biff biff;
  ifit_arena arena;
  ifit_text cells;    /* an xls_cell for each */
  bool awaits_string; /* as the result of the last cell */
  bool has_results;   /* a writer that does not calculate leaves each 0, or an empty text */
  unsigned char hidden[ROWS / 8];
} gathering;

static double double_of(uint32_t high, uint32_t low) {
  const uint64_t bits = (uint64_t)high << 32 | low;
  double value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

/* Thirty bits of an integer or of a double, and whether they count hundredths. */
static double short_number(uint32_t bits) {
  const uint32_t rest = bits & ~3U;
  const double value = bits & 2 ? (double)(int32_t)rest / 4 : double_of(rest, 0);
  return bits & 1 ? value / 100 : value;
}

static const char *truth_or_error(bool is_error, uint32_t code) {
  static const char *const errors[] = {
      [0x00] = "#NULL!", [0x07] = "#DIV/0!", [0x0f] = "#VALUE!", [0x17] = "#REF!",
      [0x1d] = "#NAME?", [0x24] = "#NUM!",   [0x2a] = "#N/A"};
  if (!is_error)
    return code ? "TRUE" : "FALSE";
  return code < IFIT_COUNT(errors) && errors[code] ? errors[code] : "#ERROR!";
}

/* A formula's result is a double; or, under two bytes of ones, the type of another. */
static void take_double(gathering *g, xls_cell *cell) {
  enum { TEXT_FOLLOWS, TRUTH, ERROR };
  const uint32_t low = ifit_biff_take(&g->biff, 4), high = ifit_biff_take(&g->biff, 4);
  const uint32_t type = low & 0xff;
  if (!cell->formula || high >> 16 != 0xffff) {
    cell->value = double_of(high, low);
    g->has_results |= cell->formula && cell->value != 0;
    return;
  }
  cell->string.text =
      type == TRUTH || type == ERROR ? truth_or_error(type == ERROR, low >> 16 & 0xff) : "";
  g->awaits_string = type == TEXT_FOLLOWS;
  g->has_results |= type <= ERROR;
}

static ifit_xls_string take_text(gathering *g) {
  ifit_xls_string string = {0};
  string.text = ifit_biff_text(&g->biff, g->biff.version == 2 ? 1 : 2, &g->book->styles,
                               &string.unstyled, &g->arena);
  return string;
}

static void take_value(gathering *g, uint32_t type, xls_cell *cell) {
  ifit_biff *biff = &g->biff;
  if (type == RK || type == MUL_RK) {
    cell->value = short_number(ifit_biff_take(biff, 4));
  } else if (type == INTEGER_2) {
    cell->value = ifit_biff_take(biff, 2);
  } else if (type == LABEL || type == LABEL_2 || type == RSTRING) {
    cell->string = take_text(g);
  } else if (type == LABEL_SST) {
    const size_t index = ifit_biff_take(biff, 4);
    biff->damaged |= index >= g->book->strings.length / sizeof cell->string;
    if (!biff->damaged)
      cell->string = ((const ifit_xls_string *)g->book->strings.data)[index];
  } else if (type == BOOL_ERR || type == BOOL_ERR_2) {
    const uint32_t code = ifit_biff_take(biff, 1);
    cell->string.text = truth_or_error(ifit_biff_take(biff, 1), code);
  } else {
    cell->formula = type != NUMBER && type != NUMBER_2;
    take_double(g, cell);
  }
}

static void take_cells(gathering *g, uint32_t type) {
  enum { RK_BYTES = 6 }; /* a style and a short number */
  ifit_biff *biff = &g->biff;
  const uint32_t row = ifit_biff_take(biff, 2), first = ifit_biff_take(biff, 2);
  const uint32_t count = type == MUL_RK ? (uint32_t)(biff->record_end - biff->at) / RK_BYTES : 1;
  biff->damaged |= first + count > COLUMNS;
  g->awaits_string = false;
  for (uint32_t i = 0; i < count && !biff->damaged; i++) {
    xls_cell cell = {(uint16_t)row, (uint16_t)(first + i), .order = g->cells.length};
    cell.style = (uint16_t)ifit_biff_take(biff, type <= BOOL_ERR_2 || biff->version == 2 ? 3 : 2);
    take_value(g, type, &cell);
    ifit_text_append(&g->cells, (const char *)&cell, sizeof cell);
  }
}

static void take_row(gathering *g) {
  enum { BEFORE_FLAGS = 10, HIDDEN = 0x20 };
  const uint32_t row = ifit_biff_take(&g->biff, 2);
  ifit_biff_skip(&g->biff, BEFORE_FLAGS);
  if (ifit_biff_take(&g->biff, 1) & HIDDEN)
    g->hidden[row / 8] |= (unsigned char)(1U << row % 8);
}

static bool take_merges(ifit_biff *biff, ifit_grid *grid, ifit_error *error) {
  for (uint32_t count = ifit_biff_take(biff, 2); count > 0 && !biff->damaged; count--) {
    const uint32_t rows = ifit_biff_take(biff, 4), columns = ifit_biff_take(biff, 4);
    if (!ifit_grid_merge(
            grid,
            (ifit_merge){(rows & 0xffff) + 1, (rows >> 16) + 1, columns & 0xffff, columns >> 16},
            error))
      return false;
  }
  return true;
}

static bool holds_cells(uint32_t type) {
  return (type >= INTEGER_2 && type <= FORMULA) || (type >= NUMBER && type <= FORMULA_3) ||
         type == RK || type == MUL_RK || type == RSTRING || type == LABEL_SST || type == FORMULA_4;
}

static bool gather(gathering *g, ifit_grid *grid, ifit_error *error) {
  for (uint32_t type = 0; ifit_biff_next(&g->biff, &type) && !g->cells.failed;) {
    if (holds_cells(type))
      take_cells(g, type);
    else if ((type == STRING || type == STRING_2) && g->awaits_string)
      ((xls_cell *)(g->cells.data + g->cells.length))[-1].string = take_text(g);
    else if (type == ROW)
      take_row(g);
    else if (type == MERGE_CELLS && !take_merges(&g->biff, grid, error))
      return false;
  }
  if (g->cells.failed || g->arena.failed)
    return ifit_no_memory(error);
  return !g->biff.damaged ||
         ifit_grid_reject_damage(grid, "its records do not fit together", error);
}

static int by_place(const void *a, const void *b) {
  const xls_cell *first = a, *second = b;
  const int apart = (first->row - second->row) * COLUMNS + first->column - second->column;
  return apart ? apart : (first->order > second->order) - (first->order < second->order);
}

static bool give_cell(const gathering *g, const xls_cell *cell, ifit_grid *grid,
                      ifit_error *error) {
  const ifit_cell_style *style = ifit_styles_get(&g->book->styles, cell->style);
  const char *text = cell->string.text;
  if (cell->formula && !g->has_results)
    return ifit_grid_add_result(grid, cell->column, IFIT_UNSAVED_FORMULA, error);
  if (text && cell->formula)
    return ifit_grid_add_result(grid, cell->column, text, error);
  if (text)
    return ifit_grid_add_text(grid, cell->column, text, cell->string.unstyled, style, error);
  if (!isfinite(cell->value))
    return ifit_grid_add_result(grid, cell->column, isnan(cell->value) ? "NaN" : "inf", error);
  ifit_text digits = {0};
  ifit_text_full_number(&digits, cell->value, 0);
  const bool given = digits.failed
                         ? ifit_no_memory(error)
                         : ifit_grid_add_number(grid, cell->column, digits.data, style, error);
  ifit_text_free(&digits);
  return given;
}

/* Of two cells in one place the later holds, as in Excel. */
static bool give_rows(const gathering *g, ifit_grid *grid, const bool *enough, ifit_error *error) {
  xls_cell *cells = (xls_cell *)g->cells.data;
  const size_t count = g->cells.length / sizeof *cells;
  if (count > 0)
    qsort(cells, count, sizeof *cells, by_place);
  for (size_t i = 0; i < count && !*enough;) {
    const size_t row = cells[i].row;
    if (!ifit_grid_start_row(grid, row + 1, g->hidden[row / 8] >> row % 8 & 1, error))
      return false;
    for (; i < count && cells[i].row == row; i++) {
      const bool replaced =
          i + 1 < count && cells[i + 1].row == row && cells[i + 1].column == cells[i].column;
      if (!replaced && !give_cell(g, &cells[i], grid, error))
        return false;
    }
    if (!ifit_grid_end_row(grid, error))
      return false;
  }
  return true;
}

bool ifit_xls_read_sheet(const void *source, size_t index, ifit_grid *grid, const bool *enough,
                         ifit_error *error) {
  const ifit_xls_book *book = source;
  if (book->starts[index] == SIZE_MAX)
    return true;
  gathering g = {book, ifit_biff_open(book->stream.data, book->ends[index], book->starts[index])};
  const bool read = gather(&g, grid, error) && give_rows(&g, grid, enough, error);
  ifit_text_free(&g.cells);
  ifit_arena_free(&g.arena);
  return read;
}
