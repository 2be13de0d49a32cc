/* From a table's columns to a history of displacement and force of bounded length, with
 * compression positive. */
#ifndef IFIT_EXPERIMENT_CYCLE_HISTORY_H
#define IFIT_EXPERIMENT_CYCLE_HISTORY_H

#include "experiment/cycle/cycle.h"
#include "experiment/signal/samples.h"

/* Fills in `samples` and `record` from `arena`, and all of `data` but its points. */
bool ifit_cycle_read(const ifit_source *source, ifit_arena *arena, ifit_samples *samples,
                     cycle_record *record, cycle *data, ifit_error *error);

#endif
