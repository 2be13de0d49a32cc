/* What the reports of `bounce` and `shake` share. */
#ifndef IFIT_REPORT_MOTION_COMMON_H
#define IFIT_REPORT_MOTION_COMMON_H

#include "report/page.h"
#include "result/motion/result.h"

/* A page that opens with the warnings. NULL, with an error, if memory runs out. */
ifit_page *ifit_motion_page(const ifit_motion_result *result, const char *title, ifit_error *error);

/* A CSV file beside the page, whose first line says that it is simulated, and how. */
ifit_text *ifit_motion_table(ifit_page *page, const ifit_motion_result *result, const char *name);

/* Ends the page with the command that made it, and writes it. */
bool ifit_motion_publish(ifit_page *page, const ifit_motion_result *result, const char *folder,
                         ifit_error *error);

/* Of `count` things at most `most` are shown, evenly spread from the first to the last. */
size_t ifit_shown_count(size_t count, size_t most);
size_t ifit_shown_index(size_t nth, size_t count, size_t most);

/* Moves a text into the arena. */
const char *ifit_keep_text(ifit_arena *arena, ifit_text *text);

/* Puts points in the order of `x`, and moves `y` and any `spread` with it. */
void ifit_order_points(size_t count, double *x, double *y, double *spread, ifit_arena *arena);

#endif
