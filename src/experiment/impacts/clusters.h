/* Averages of impacts with similar conditions. */
#ifndef IFIT_EXPERIMENT_IMPACTS_CLUSTERS_H
#define IFIT_EXPERIMENT_IMPACTS_CLUSTERS_H

#include "experiment/impacts/impacts.h"

/* Averages the rows into at most `most`, and returns their count. `scatter` receives, for each
 * output, the deviation of the rows from their averages. */
size_t ifit_impacts_cluster(const impacts *data, size_t most, bool robust, impact_row *averages,
                            double *scatter, ifit_arena *arena);

#endif
