/* How the noise of a cor that comes from a height changes from row to row. */
#ifndef IFIT_EXPERIMENT_IMPACTS_HEIGHT_NOISE_H
#define IFIT_EXPERIMENT_IMPACTS_HEIGHT_NOISE_H

#include "experiment/impacts/impacts.h"

/* Where the table states no deviations, gives those rows relative ones to search with. */
void ifit_impacts_guess_height_noise(impacts *data);

/* Sets the rows' deviations again, from a law's residuals. False if they were not guessed. */
bool ifit_impacts_learn_height_noise(const ifit_experiment *experiment, const ifit_contact *contact,
                                     impacts *data);

#endif
