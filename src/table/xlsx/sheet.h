/* Streams the cells of one sheet into a grid, row by row. */
#ifndef IFIT_TABLE_XLSX_SHEET_H
#define IFIT_TABLE_XLSX_SHEET_H

#include "table/xlsx/book.h"

/* An ifit_workbook's `read_sheet`, whose source is an ifit_book. */
bool ifit_book_read_sheet(const void *source, size_t index, ifit_grid *grid, const bool *enough,
                          ifit_error *error);

#endif
