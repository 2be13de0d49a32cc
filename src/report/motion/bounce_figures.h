/* The figures of the report of `bounce`. If memory runs out, the arena says so. */
#ifndef IFIT_REPORT_MOTION_BOUNCE_FIGURES_H
#define IFIT_REPORT_MOTION_BOUNCE_FIGURES_H

#include "report/page.h"
#include "result/motion/bouncing.h"

/* The first two draw at most so many runs, and the first only so many contacts of each. */
enum { IFIT_DRAWN_DROPS = 6, IFIT_DRAWN_CONTACTS = 60 };

void ifit_draw_motion(ifit_page *page, const ifit_bouncing *bouncing, const ifit_trajectory *drawn,
                      ifit_arena *arena);
void ifit_draw_collisions(ifit_page *page, const ifit_bouncing *bouncing, ifit_arena *arena);
void ifit_draw_bounce_counts(ifit_page *page, const ifit_bouncing *bouncing,
                             const ifit_sweep *sweep, ifit_arena *arena);

#endif
