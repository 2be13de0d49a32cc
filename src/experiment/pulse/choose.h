/* Which of a record's impacts are fitted. */
#ifndef IFIT_EXPERIMENT_PULSE_CHOOSE_H
#define IFIT_EXPERIMENT_PULSE_CHOOSE_H

#include "experiment/pulse/waveform.h"

/* Finds and surveys the impacts, chooses the first to fit, and gives it and its bounces their
 * speeds. `arena` is for work. */
bool ifit_pulse_choose(ifit_experiment *experiment, const ifit_source *source,
                       const pulse_record *record, ifit_arena *arena, pulse *data,
                       ifit_error *error);

#endif
