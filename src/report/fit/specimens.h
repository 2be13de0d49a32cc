/* The section on a fit's specimens: their spread, their own values, and what a new one may do. */
#ifndef IFIT_REPORT_FIT_SPECIMENS_H
#define IFIT_REPORT_FIT_SPECIMENS_H

#include "report/fit/writer.h"

/* It adds nothing for fewer than two. */
void ifit_add_specimen_section(const ifit_report_writer *w);

#endif
