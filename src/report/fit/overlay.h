/* The data and fits of all specimens or experiments, drawn over one another. */
#ifndef IFIT_REPORT_FIT_OVERLAY_H
#define IFIT_REPORT_FIT_OVERLAY_H

#include "report/fit/writer.h"

/* One figure for each quantity that the fit's specimens measured. Without specimens, only for those
 * against speed: records that start at times of their own would hide one another. */
void ifit_plot_together(const ifit_report_writer *w);

#endif
