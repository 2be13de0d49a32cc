/* Speed, flight time and the share of lower take-offs, against the control parameter. */
#ifndef IFIT_REPORT_MOTION_MASTER_CURVES_H
#define IFIT_REPORT_MOTION_MASTER_CURVES_H

#include "report/page.h"
#include "result/motion/shake_illustrations.h"

/* If memory runs out, the arena says so. */
void ifit_draw_master_curves(ifit_page *page, const ifit_shaking *shaking,
                             const ifit_shake_illustrations *illustrations, ifit_arena *arena);

#endif
