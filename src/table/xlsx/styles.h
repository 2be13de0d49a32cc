/* Finds which cell styles show a number as a percentage or a date, since its value is then not
 * what the user sees. */
#ifndef IFIT_TABLE_XLSX_STYLES_H
#define IFIT_TABLE_XLSX_STYLES_H

#include "table/xlsx/package.h"

typedef enum { IFIT_SHOWN_PLAIN, IFIT_SHOWN_PERCENT, IFIT_SHOWN_DATE } ifit_shown_as;

/* Adds a byte to `styles` for each cell style in `part`: an ifit_shown_as. */
bool ifit_read_styles(zip_t *package, const char *path, const char *part, ifit_text *styles,
                      ifit_error *error);

#endif
