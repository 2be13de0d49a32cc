/* A table of impacts at each fidelity. */
#ifndef IFIT_EXPERIMENT_IMPACTS_SETS_H
#define IFIT_EXPERIMENT_IMPACTS_SETS_H

#include "experiment/impacts/impacts.h"

/* Builds the three sets from the rows. The arena says if memory ran out. */
void ifit_impacts_arrange(impacts *data, bool robust, ifit_arena *arena);

#endif
