/* Fitting each law of a comparison, whose data are loaded. */
#ifndef IFIT_COMMAND_COMPARE_FITS_H
#define IFIT_COMMAND_COMPARE_FITS_H

#include "command/compare/comparison.h"

/* Adds a fit on the comparison's data, of the chosen law if there is one. A law that cannot be laid
 * out leaves its reason in the fit's own error. NULL if memory runs out. */
ifit_compared_fit *ifit_comparison_add(ifit_comparison *c, const ifit_law_choice *choice,
                                       ifit_error *error);

/* Adds the laws that the flags or the study list, or else the usual ones. */
bool ifit_comparison_plan(ifit_comparison *c, const ifit_options *flags, ifit_error *error);

/* Their results come from `arena`. It fails only if every law does. */
bool ifit_comparison_fit_all(ifit_comparison *c, ifit_arena *arena, ifit_error *error);

/* Finds the intervals of the converged fits from `first` on, and fills in their results. */
void ifit_comparison_finish(ifit_comparison *c, int first, ifit_arena *arena);

/* Releases one that came from calloc. NULL is allowed. */
void ifit_comparison_free(ifit_comparison *c);

#endif
