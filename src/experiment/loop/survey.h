/* The one impact of a loop, for `inspect`. */
#ifndef IFIT_EXPERIMENT_LOOP_SURVEY_H
#define IFIT_EXPERIMENT_LOOP_SURVEY_H

#include "experiment/loop/loop.h"
#include "experiment/survey.h"

/* `survey` may be NULL. */
void ifit_loop_survey(const ifit_table *table, const loop *data, ifit_survey *survey);

#endif
