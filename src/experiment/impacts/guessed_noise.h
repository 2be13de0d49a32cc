/* How the noise differs from row to row, where a table does not say. */
#ifndef IFIT_EXPERIMENT_IMPACTS_GUESSED_NOISE_H
#define IFIT_EXPERIMENT_IMPACTS_GUESSED_NOISE_H

#include "experiment/impacts/impacts.h"

/* Sets the deviations of cor from heights, and of the other outputs where rows differ in size or
 * conditions. Call it after rounding has been allowed for. */
void ifit_impacts_guess_noise(impacts *data);

/* Sets them again from the residuals of a fit. False if there are none to set. */
bool ifit_impacts_learn_noise(const ifit_experiment *experiment, const ifit_contact *contact,
                              impacts *data);

#endif
