/* The speed below which a fitted law keeps the bodies together. */
#ifndef IFIT_RESULT_STICKING_H
#define IFIT_RESULT_STICKING_H

#include "result/fit.h"

/* Sets the fit's sticking speed, if its law has one, and adds a sentence on it to the verdict. */
void ifit_add_sticking(ifit_fit_result *fit, ifit_arena *arena);

#endif
