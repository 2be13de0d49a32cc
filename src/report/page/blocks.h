/* A page and its blocks: headings, paragraphs, lists and figures. report/page.h has an example. */
#ifndef IFIT_REPORT_PAGE_BLOCKS_H
#define IFIT_REPORT_PAGE_BLOCKS_H

#include "report/figure.h"

typedef struct ifit_page ifit_page;

/* NULL if memory runs out. `subtitle` may be NULL. */
ifit_page *ifit_page_new(const char *title, const char *subtitle);
void ifit_page_free(ifit_page *page);

/* A section is listed in the page's contents, and a subsection is not. */
void ifit_page_section(ifit_page *page, const char *format, ...) IFIT_PRINTF(2, 3);
void ifit_page_subsection(ifit_page *page, const char *format, ...) IFIT_PRINTF(2, 3);

void ifit_page_paragraph(ifit_page *page, const char *format, ...) IFIT_PRINTF(2, 3);

/* Small print, such as what a table's columns mean. */
void ifit_page_note(ifit_page *page, const char *format, ...) IFIT_PRINTF(2, 3);

/* A warning that stands out. `advice` says what to do about it, and may be NULL. */
void ifit_page_warning(ifit_page *page, const char *message, const char *advice);

/* Lines of code, such as a command. */
void ifit_page_code(ifit_page *page, const char *code);

/* One line of a list of names and values. */
void ifit_page_fact(ifit_page *page, const char *name, const char *format, ...) IFIT_PRINTF(3, 4);

/* Draws and numbers a figure, and adds its SVG and CSV to the files. Nothing of it is kept. */
void ifit_page_figure(ifit_page *page, const ifit_figure *figure);

/* For HTML of one's own, which must be escaped (core/escape.h). It goes between blocks. */
ifit_text *ifit_page_markup(ifit_page *page);

/* Ends the open block, unless `closer` is the markup that ends it. True if a new one begins. */
bool ifit_page_enter(ifit_page *page, const char *closer);

/* Adds formatted plain text, escaped, wherever the page has got to. */
void ifit_page_vprintf(ifit_page *page, const char *format, va_list arguments) IFIT_PRINTF(2, 0);

/* Adds a file to be written beside the page, and returns its content, to be filled in. */
ifit_text *ifit_page_file(ifit_page *page, const char *name);

/* Whether memory has run out. */
bool ifit_page_failed(const ifit_page *page);

#endif
