/* The links of a finished fit, for its result. */
#ifndef IFIT_COMMAND_FIT_LINKS_H
#define IFIT_COMMAND_FIT_LINKS_H

#include "core/warnings.h"
#include "law/scaling.h"
#include "result/fit.h"

/* Completes a result that has its parameters and experiments: it stores the links and their
 * conditions, gives the coefficients their units, and adds what must be said to `warnings`. */
void ifit_add_links(ifit_fit_result *fit, const ifit_contact *contact, ifit_warnings *warnings,
                    ifit_arena *arena);

#endif
