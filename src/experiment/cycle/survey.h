/* The cycles of a record, for `inspect`. */
#ifndef IFIT_EXPERIMENT_CYCLE_SURVEY_H
#define IFIT_EXPERIMENT_CYCLE_SURVEY_H

#include "experiment/cycle/cycle.h"
#include "experiment/signal/samples.h"
#include "experiment/survey.h"

/* A cycle is a stroke inwards and the stroke back. `survey` may be NULL. */
void ifit_cycle_survey(const ifit_samples *samples, const cycle_record *record, const cycle *data,
                       ifit_survey *survey);

#endif
