/* The report of `shake`. */
#ifndef IFIT_REPORT_MOTION_SHAKE_H
#define IFIT_REPORT_MOTION_SHAKE_H

#include "result/motion/shake_illustrations.h"

/* Writes report.html and its tables and figures, whole or not at all. */
bool ifit_report_shakes(const ifit_shaking *shaking, const ifit_shake_illustrations *illustrations,
                        const char *folder, ifit_error *error);

#endif
