/* From a table's columns to checked rows of impacts. */
#ifndef IFIT_EXPERIMENT_IMPACTS_ROWS_H
#define IFIT_EXPERIMENT_IMPACTS_ROWS_H

#include "experiment/impacts/impacts.h"

/* Fills in the rows and `has_sd`, and sets the experiment's mass. */
bool ifit_impacts_read(ifit_experiment *experiment, const ifit_source *source, impacts *data,
                       ifit_error *error);

#endif
