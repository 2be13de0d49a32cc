/* The cross-validated error: what is left out together, and how the misses add up. */
#ifndef IFIT_COMMAND_COMPARE_VALIDATION_H
#define IFIT_COMMAND_COMPARE_VALIDATION_H

#include "command/compare/comparison.h"

/* Sets the cross-validated error of each ranked law. */
bool ifit_comparison_validate(ifit_comparison *c, ifit_error *error);

/* Cuts the residuals of an experiment from `first` on into bands of speed or, for a record, into
 * blocks. False if memory runs out. */
bool ifit_experiment_bands(const ifit_experiment *experiment, ifit_fidelity fidelity, size_t first,
                           size_t count, int bands, int *band);

#endif
