/* The impacts of all a fit's tables together, told apart by a condition or by their size. */
#ifndef IFIT_REPORT_FIT_BY_CONDITION_H
#define IFIT_REPORT_FIT_BY_CONDITION_H

#include "report/fit/writer.h"

/* Whether they differ in any. */
bool ifit_impacts_differ(const ifit_fit_result *fit);

/* For each such condition and each quantity: a figure against the speed, with a colour for each
 * value or range of the condition, and one against the condition, with the residuals. */
void ifit_plot_by_conditions(const ifit_report_writer *w);

#endif
