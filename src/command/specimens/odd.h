/* The specimen that is furthest from the rest. */
#ifndef IFIT_COMMAND_SPECIMENS_ODD_H
#define IFIT_COMMAND_SPECIMENS_ODD_H

#include "command/specimens/trial.h"

/* A sentence that names it and says how it differs, or "". The trial's mixed model is solved with
 * the deviations all but free. */
const char *ifit_name_odd_specimen(const ifit_specimen_trial *trial, ifit_arena *arena);

#endif
