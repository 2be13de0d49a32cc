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

#include "report/page/blocks.h"
#include "report/page/table.h"
#include "report/page/write.h"

#endif
