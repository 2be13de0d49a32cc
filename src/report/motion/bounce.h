/* What `bounce` tells a reader: its summary and its report. */
#ifndef IFIT_REPORT_MOTION_BOUNCE_H
#define IFIT_REPORT_MOTION_BOUNCE_H

#include "result/motion/bouncing.h"

/* One line for each of the first runs. */
void ifit_summarise_bounces(ifit_text *text, const ifit_bouncing *bouncing);

/* Writes report.html and its tables and figures, whole or not at all. `even` holds a trajectory
 * for every run, and `drawn` one for each that the figures show. */
bool ifit_report_bounces(const ifit_bouncing *bouncing, const ifit_trajectory *even,
                         const ifit_trajectory *drawn, const char *folder, ifit_error *error);

#endif
