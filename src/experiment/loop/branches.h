/* From a table's columns to a scaled loop with its two branches. */
#ifndef IFIT_EXPERIMENT_LOOP_BRANCHES_H
#define IFIT_EXPERIMENT_LOOP_BRANCHES_H

#include "experiment/loop/loop.h"

/* Fills in all of `data`, from the experiment's arena. */
bool ifit_loop_read(ifit_experiment *experiment, const ifit_source *source, loop *data,
                    ifit_error *error);

/* Makes the records that are compared from the measured one, for the present metric. False if
 * memory runs out. */
bool ifit_loop_lay_out(loop *data, ifit_arena *arena);

#endif
