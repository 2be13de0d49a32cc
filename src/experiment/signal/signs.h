/* Files in which compression is negative. */
#ifndef IFIT_EXPERIMENT_SIGNAL_SIGNS_H
#define IFIT_EXPERIMENT_SIGNAL_SIGNS_H

#include "core/warnings.h"

/* Warns that the columns whose sign is below 0 were turned over. `name` is the file's. */
void ifit_warn_of_signs(const char *name, double displacement_sign, double force_sign,
                        ifit_warnings *warnings);

#endif
