/* A table as it was read, drawn with its impacts or cycles marked. */
#ifndef IFIT_REPORT_RECORD_FIGURE_H
#define IFIT_REPORT_RECORD_FIGURE_H

#include "report/page.h"
#include "result/inspection.h"

/* The whole record, and a close view of the first impact that would be fitted. A failed allocation
 * shows in `arena`. */
void ifit_add_record_figures(ifit_page *page, const ifit_inspection *inspection, ifit_arena *arena);

#endif
