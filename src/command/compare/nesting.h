/* Which laws contain which. Every law also contains its own variants. */
#ifndef IFIT_COMMAND_COMPARE_NESTING_H
#define IFIT_COMMAND_COMPARE_NESTING_H

#include "command/fit/fitting.h"

/* Gives a fit the points, at most two, at which its law is the same as that of a converged fit. A
 * failure shows in the outer plan's arena. */
void ifit_give_nested(ifit_fitting *outer, const ifit_fitting *inner);

#endif
