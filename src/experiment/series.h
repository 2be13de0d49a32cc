/* Building the series of a description. Each function leaves a failed allocation in `arena`. */
#ifndef IFIT_EXPERIMENT_SERIES_H
#define IFIT_EXPERIMENT_SERIES_H

#include "core/arena.h"
#include "experiment/description.h"

/* Makes room for this many series, and for as many rms errors. */
bool ifit_reserve_series(ifit_description *description, size_t most, ifit_arena *arena);

/* Appends a series with the names and the count of `heading`, and with zeroed columns `line`, `at`,
 * `measured` and `fitted`. NULL if memory runs out. */
ifit_data_series *ifit_add_series(ifit_description *description, ifit_data_series heading,
                                  ifit_arena *arena);

/* The heading of an output against the speed of impact. */
ifit_data_series ifit_output_heading(ifit_output output, size_t count);

void ifit_add_rmse(ifit_description *description, const char *quantity, double value);

/* Gives a curve zeroed columns `at` and `value`. */
bool ifit_reserve_curve(ifit_law_curve *curve, size_t count, ifit_arena *arena);

/* Gives a series its `true_curve` likewise, and returns that; or NULL. */
ifit_law_curve *ifit_add_true_curve(ifit_data_series *series, size_t count, ifit_arena *arena);

#endif
