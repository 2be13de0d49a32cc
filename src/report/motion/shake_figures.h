/* The figures of the report of `shake`. If memory runs out, the arena says so. */
#ifndef IFIT_REPORT_MOTION_SHAKE_FIGURES_H
#define IFIT_REPORT_MOTION_SHAKE_FIGURES_H

#include "command/shake/shaking.h"
#include "report/motion/common.h"

/* The runs that are shown in detail. */
enum { IFIT_FEATURED_RUNS = 3 };
typedef struct {
  size_t count;
  const ifit_shake_run *runs[IFIT_FEATURED_RUNS];
} ifit_featured;

/* shake_figures.c. The name is of a run's ball and plate, such as "cor 0.8, τ_corr 2". */
const char *ifit_shake_name(const ifit_shake_run *run, ifit_arena *arena);
void ifit_draw_stretch(ifit_page *page, const ifit_shake_run *run, ifit_arena *arena);
void ifit_draw_density(ifit_page *page, const ifit_shake_run *run, ifit_arena *arena);
void ifit_draw_spectra(ifit_page *page, const ifit_shaking *shaking, ifit_arena *arena);

/* master_curves.c */
bool ifit_draw_master_curves(ifit_page *page, const ifit_shaking *shaking,
                             const ifit_featured *featured, ifit_arena *arena, ifit_error *error);

#endif
