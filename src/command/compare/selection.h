/* Which laws are worth fitting when the user lists none. */
#ifndef IFIT_COMMAND_COMPARE_SELECTION_H
#define IFIT_COMMAND_COMPARE_SELECTION_H

#include "command/compare/comparison.h"

/* Whether a law is compared on any data: one of the eight general ones, or the user's own. */
bool ifit_is_always_compared(const ifit_law *law);

/* Of a planned comparison whose laws were not listed, drops those that model only what the data do
 * not show, and names them in `left_out`. */
void ifit_leave_out_unsuited(ifit_comparison *c);

#endif
