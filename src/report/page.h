/* One HTML page that works offline, on a phone and in print, and the files that go beside it.
 *
 *   ifit_page *page = ifit_page_new("Bounces", "damper, dropped from 20 m");
 *   ifit_page_section(page, "Trajectory");
 *   ifit_page_paragraph(page, "It bounces %d times.", count);
 *   ifit_page_figure(page, &figure);
 *   const bool written = ifit_page_write(page, &(ifit_destination){folder}, error);
 *   ifit_page_free(page);
 *
 * All text is plain, and is escaped here. Figures, facts or cells that follow one another form one
 * grid, list or table. Running out of memory sticks, and is reported on writing. */
#ifndef IFIT_REPORT_PAGE_H
#define IFIT_REPORT_PAGE_H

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

/* Starts a table, whose cells then follow row by row. `alignment` has 'l' or 'r' for each column,
 * and its last letter holds for the rest. On a phone, a row of more than four becomes a card. */
void ifit_page_table(ifit_page *page, const char *const *headings, size_t count,
                     const char *alignment);
void ifit_page_cell(ifit_page *page, const char *format, ...) IFIT_PRINTF(2, 3);

/* A number to so many digits, with a true minus and power of ten. NaN gives a dash. */
void ifit_page_number_cell(ifit_page *page, double value, int digits);

/* Draws and numbers a figure, and adds its SVG and CSV to the files. Nothing of it is kept. */
void ifit_page_figure(ifit_page *page, const ifit_figure *figure);

/* For HTML of one's own, which must be escaped (core/escape.h): between blocks, or in a new cell.
 */
ifit_text *ifit_page_markup(ifit_page *page);
ifit_text *ifit_page_markup_cell(ifit_page *page);

/* Adds a file to be written beside the page, and returns its content, to be filled in. */
ifit_text *ifit_page_file(ifit_page *page, const char *name);

/* Whether memory has run out. */
bool ifit_page_failed(const ifit_page *page);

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
