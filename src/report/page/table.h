/* The tables of a page. */
#ifndef IFIT_REPORT_PAGE_TABLE_H
#define IFIT_REPORT_PAGE_TABLE_H

#include "report/page/blocks.h"

/* Starts a table, whose cells then follow row by row. `alignment` has 'l' or 'r' for each column,
 * and its last letter holds for the rest. On a phone, a row of more than four becomes a card. */
void ifit_page_table(ifit_page *page, const char *const *headings, size_t count,
                     const char *alignment);
void ifit_page_cell(ifit_page *page, const char *format, ...) IFIT_PRINTF(2, 3);

/* Starts a cell for HTML of one's own, which must be escaped (core/escape.h). */
ifit_text *ifit_page_markup_cell(ifit_page *page);

/* A number to so many digits, with a true minus and power of ten. NaN gives a dash. */
void ifit_page_number_cell(ifit_page *page, double value, int digits);

#endif
