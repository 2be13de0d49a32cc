#ifndef IFIT_EXPERIMENT_IMPACTS_LONE_ROWS_H
#define IFIT_EXPERIMENT_IMPACTS_LONE_ROWS_H

#include "experiment/impacts/impacts.h"

/* Widens the errors of rows that have few others near their speed. For robust losses. */
void ifit_impacts_discount_lone_rows(ifit_experiment *experiment, impacts *data,
                                     ifit_warnings *warnings);

#endif
