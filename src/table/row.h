/* One row of a text file or a sheet, cut into cells. As in the CSV standard it is called a record:
 * it may be a header, a remark or data. */
#ifndef IFIT_TABLE_ROW_H
#define IFIT_TABLE_ROW_H

#include "core/text.h"
#include "table/limits.h"

/* The text of a cell whose formula nothing has worked out. */
#define IFIT_UNSAVED_FORMULA "#formula with no saved result"

typedef struct {
  const char *text; /* UTF-8, trimmed and terminated */
  size_t length;
  bool typed;  /* a number of a workbook, whose decimal mark is always a point */
  bool merged; /* with the cell above, whose text it repeats; or, if empty, with that to its left */
} ifit_cell;

typedef struct {
  size_t line, count;
  const ifit_cell *cells;
  bool comment;   /* the cells are what follows the comment sign */
  bool after_gap; /* an empty line comes before it */
  bool hidden;    /* a sheet does not show it */
} ifit_record;

/* Collects the cells of one record after another. Starts as {0}. */
typedef struct {
  ifit_text bytes;
  size_t count;
  bool overfull; /* a filled cell lay beyond the last column allowed */
  bool hidden;
  ifit_cell cells[IFIT_MOST_COLUMNS];
} ifit_row_builder;

void ifit_row_clear(ifit_row_builder *row);
void ifit_row_add(ifit_row_builder *row, const char *bytes, size_t length, bool typed);

/* The record lasts until the row changes. It has no cells if memory ran out. */
ifit_record ifit_row_record(ifit_row_builder *row, size_t line);

/* The text of a cell; "" beyond the last, or if `record` is NULL. */
const char *ifit_record_text(const ifit_record *record, size_t column);

/* The index of the first cell with something in it, or the count. */
size_t ifit_record_first_filled(const ifit_record *record);

/* The count without the empty cells at the end. */
size_t ifit_record_extent(const ifit_record *record);

/* Whether both have the same cells. `b` may be NULL. */
bool ifit_record_equal(const ifit_record *a, const ifit_record *b);

#endif
