/* What the sheets of an .xlsx workbook share: their list, the strings and the number formats.
 * The format is SpreadsheetML, of ECMA-376. */
#ifndef IFIT_TABLE_XLSX_BOOK_H
#define IFIT_TABLE_XLSX_BOOK_H

#include "core/arena.h"
#include "table/xlsx/package.h"

enum { IFIT_MOST_SHEETS = 1000 };

typedef struct {
  const char *name, *id;
  const char *part; /* NULL if it has no cells, like a chart */
  bool hidden;
} ifit_sheet;

/* Starts as {.path = ...}. */
typedef struct {
  const char *path, *location;
  zip_t *package;
  ifit_arena arena;
  ifit_sheet sheets[IFIT_MOST_SHEETS];
  size_t sheet_count;
  ifit_text strings; /* each with its terminator */
  ifit_text starts;  /* a uint32_t for each: where it starts */
  ifit_text styles;  /* a byte for each: an ifit_shown_as */
} ifit_book;

bool ifit_book_open(ifit_book *book, ifit_error *error);
void ifit_book_close(ifit_book *book);

/* NULL if there is no such string. */
const char *ifit_book_string(const ifit_book *book, size_t index);

#endif
