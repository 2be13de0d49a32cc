/* Warnings, each with what to do about it. */
#ifndef IFIT_REPORT_FIT_WARNINGS_H
#define IFIT_REPORT_FIT_WARNINGS_H

#include "report/fit/writer.h"

/* Those of the fit that its comparison does not have. */
void ifit_add_fit_warnings(const ifit_report_writer *w);

/* Those of the comparison that are not sentences of its verdict. */
void ifit_add_comparison_warnings(const ifit_report_writer *w);

/* Whether a warning says that rows of a file were left out. */
bool ifit_tells_of_rows_set_aside(const ifit_warning *warning);

#endif
