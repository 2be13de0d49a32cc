/* Streams the cells of one sheet into a reader, row by row. */
#ifndef IFIT_TABLE_XLSX_SHEET_H
#define IFIT_TABLE_XLSX_SHEET_H

#include "table/layout/state.h"
#include "table/xlsx/book.h"

bool ifit_book_read_sheet(const ifit_book *book, const ifit_sheet *sheet, ifit_reader *reader,
                          ifit_error *error);

#endif
