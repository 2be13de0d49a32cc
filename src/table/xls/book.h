/* What the sheets of an .xls workbook share: their list, the strings and the styles. */
#ifndef IFIT_TABLE_XLS_BOOK_H
#define IFIT_TABLE_XLS_BOOK_H

#include "table/workbook/choice.h"

typedef struct {
  const char *text;
  size_t unstyled; /* its first bytes, which are in the font of the cell */
} ifit_xls_string;

/* Starts as {.workbook = ...}, and then gets its stream. */
typedef struct {
  ifit_workbook workbook;
  ifit_text stream;
  size_t
      starts[IFIT_MOST_SHEETS];  /* of the sheets, in the stream; SIZE_MAX for a chart or a macro */
  size_t ends[IFIT_MOST_SHEETS]; /* where the next one starts */
  ifit_text strings;             /* an ifit_xls_string for each */
  ifit_styles styles;
  ifit_arena arena;
} ifit_xls_book;

/* Errors do not name the file. */
bool ifit_xls_book_read(ifit_xls_book *book, ifit_error *error);
void ifit_xls_book_free(ifit_xls_book *book);

#endif
