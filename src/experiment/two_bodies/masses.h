/* The masses of two bodies, checked against their changes of speed or found from them. */
#ifndef IFIT_EXPERIMENT_TWO_BODIES_MASSES_H
#define IFIT_EXPERIMENT_TWO_BODIES_MASSES_H

#include "experiment/two_bodies/two_bodies.h"

/* With --mass alone, this gives the experiment its second and its effective mass. */
bool ifit_settle_masses(ifit_experiment *experiment, const two_bodies *data,
                        ifit_warnings *warnings, ifit_error *error);

#endif
