/* Putting every fit on one scale: the same points, each worth the same, at the exact fidelity. */
#ifndef IFIT_COMMAND_COMPARE_SCORES_H
#define IFIT_COMMAND_COMPARE_SCORES_H

#include "command/compare/comparison.h"

/* Judges the finished fits, and ranks them. */
bool ifit_comparison_score(ifit_comparison *c, ifit_error *error);

/* The law with the lowest cost so far, or NULL if all have failed. */
ifit_compared_fit *ifit_closest_fit(const ifit_comparison *c);

#endif
