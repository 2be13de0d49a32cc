/* The figures of single runs and plates in the report of `shake`. If memory runs out, the arena
 * says so. */
#ifndef IFIT_REPORT_MOTION_SHAKE_FIGURES_H
#define IFIT_REPORT_MOTION_SHAKE_FIGURES_H

#include "report/page.h"
#include "result/motion/shake_illustrations.h"

/* The name of a run's ball and plate, such as "cor 0.8, tau_corr 2". */
const char *ifit_shake_name(const ifit_shake_run *run, ifit_arena *arena);

void ifit_draw_stretch(ifit_page *page, const ifit_featured_run *featured);
void ifit_draw_density(ifit_page *page, const ifit_shake_run *run, ifit_arena *arena);
void ifit_draw_spectra(ifit_page *page, const ifit_plate_spectra *plates, size_t count,
                       ifit_arena *arena);

#endif
