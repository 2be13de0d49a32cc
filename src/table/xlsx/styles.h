/* Reads the fonts, number formats and cell styles of an .xlsx workbook. */
#ifndef IFIT_TABLE_XLSX_STYLES_H
#define IFIT_TABLE_XLSX_STYLES_H

#include "table/workbook/style.h"
#include "table/xlsx/package.h"

bool ifit_read_styles(zip_t *package, const char *path, const char *part, ifit_styles *styles,
                      ifit_error *error);

#endif
