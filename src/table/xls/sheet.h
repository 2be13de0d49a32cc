/* Gives the cells of one sheet of an .xls workbook to a grid. */
#ifndef IFIT_TABLE_XLS_SHEET_H
#define IFIT_TABLE_XLS_SHEET_H

#include "table/xls/book.h"

/* An ifit_workbook's `read_sheet`, whose source is an ifit_xls_book. */
bool ifit_xls_read_sheet(const void *source, size_t index, ifit_grid *grid, const bool *enough,
                         ifit_error *error);

#endif
