/* One draw in the place of the best fit. */
#ifndef IFIT_RESULT_CHOSEN_DRAW_H
#define IFIT_RESULT_CHOSEN_DRAW_H

#include "result/fit.h"

/* Gives a shallow copy of a fit the values of one draw, counted from 1. What it changes, it first
 * copies to the arena. `origin` names the fit in the refusal of a draw that it does not have. */
bool ifit_fit_at_draw(ifit_fit_result *fit, size_t number, const char *origin, ifit_arena *arena,
                      ifit_error *error);

#endif
