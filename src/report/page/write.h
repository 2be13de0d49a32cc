/* The whole page as HTML, and writing it with its files. */
#ifndef IFIT_REPORT_PAGE_WRITE_H
#define IFIT_REPORT_PAGE_WRITE_H

#include "report/page/blocks.h"

typedef struct {
  const char *folder;
  const char *name;          /* of the page; NULL is "report.html" */
  const char *const *inputs; /* paths that must never be written over or removed */
  size_t input_count;
} ifit_destination;

/* Ends the page, and writes it and its files whole or not at all. Figures that the page which it
 * replaces had, and this one has not, are removed. Only ifit_page_free may follow. */
bool ifit_page_write(ifit_page *page, const ifit_destination *to, ifit_error *error);

/* Removes the page at a destination, and its figures. */
void ifit_page_remove(const ifit_destination *to);

/* Ends the page, and adds its HTML to `text`, with no links to its files. */
void ifit_page_html(ifit_page *page, ifit_text *text);

#endif
