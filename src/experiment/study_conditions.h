/* The conditions of a study as a whole. */
#ifndef IFIT_EXPERIMENT_STUDY_CONDITIONS_H
#define IFIT_EXPERIMENT_STUDY_CONDITIONS_H

#include "experiment/experiment.h"

/* Fills in the set's conditions and radii from the experiments. It rejects a condition or a radius
 * that only some of them have, or have in different units. */
bool ifit_survey_conditions(ifit_link_set *set, const ifit_experiment *const *experiments,
                            size_t count, ifit_warnings *warnings, ifit_error *error);

#endif
