/* What the sheets of an .xlsx workbook share: their list, the strings and the number formats.
 * The format is SpreadsheetML, of ECMA-376. */
#ifndef IFIT_TABLE_XLSX_BOOK_H
#define IFIT_TABLE_XLSX_BOOK_H

#include "table/workbook/choice.h"
#include "table/xlsx/package.h"

/* Starts as {.workbook = ...}. */
typedef struct {
  ifit_workbook workbook;
  zip_t *package;
  ifit_arena arena;
  const char *ids[IFIT_MOST_SHEETS];
  const char *parts[IFIT_MOST_SHEETS]; /* NULL for a sheet that has no cells, like a chart */
  ifit_text strings;                   /* each with its terminator */
  ifit_text places;                    /* where each of them lies */
  ifit_styles styles;
  bool uncalculated; /* its writer asks that formulas be worked out when it is opened */
} ifit_book;

bool ifit_book_open(ifit_book *book, const char *location, ifit_error *error);
void ifit_book_close(ifit_book *book);

/* NULL if there is no such string. Its first `unstyled` bytes are in the font of the cell. */
const char *ifit_book_string(const ifit_book *book, size_t index, size_t *unstyled);

#endif
