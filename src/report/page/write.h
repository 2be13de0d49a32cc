/* The whole page as HTML, and writing it with its files. */
#ifndef IFIT_REPORT_PAGE_WRITE_H
#define IFIT_REPORT_PAGE_WRITE_H

#include "report/page/blocks.h"
#include "result/destination.h"

/* Ends the page, and writes it as report.html, with its files, in the place of the output that the
 * folder holds. Only ifit_page_free may follow. */
bool ifit_page_write(ifit_page *page, const ifit_destination *to, ifit_error *error);

/* Ends the page, and adds its HTML to `text`, with no links to its files. */
void ifit_page_html(ifit_page *page, ifit_text *text);

#endif
