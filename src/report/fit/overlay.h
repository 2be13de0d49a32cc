/* The data and fits of all specimens, drawn over one another. */
#ifndef IFIT_REPORT_FIT_OVERLAY_H
#define IFIT_REPORT_FIT_OVERLAY_H

#include "report/fit/writer.h"

/* One figure for each quantity that the fit's specimens measured. */
void ifit_plot_all_specimens(const ifit_report_writer *w);

/* Whether an experiment has figures of its own. Among many specimens, and for the laws that do not
 * lead a comparison, the figures above stand for most. */
bool ifit_is_drawn_alone(const ifit_report_writer *w, size_t experiment);

/* Whether the fit has too many specimens to list each in the open. */
bool ifit_has_many_specimens(const ifit_fit_result *fit);

#endif
