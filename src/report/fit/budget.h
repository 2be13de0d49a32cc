/* The error budget in a report. */
#ifndef IFIT_REPORT_FIT_BUDGET_H
#define IFIT_REPORT_FIT_BUDGET_H

#include "report/fit/writer.h"

void ifit_add_budget_table(const ifit_report_writer *w, const ifit_region_result *region);

#endif
