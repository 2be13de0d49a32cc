/* What a study's data determine, from the region to a result's words and numbers. */
#ifndef IFIT_COMMAND_FIT_UNCERTAINTY_H
#define IFIT_COMMAND_FIT_UNCERTAINTY_H

#include "command/fit/solution.h"
#include "infer/bootstrap.h"

/* units.c. False if memory runs out. */
bool ifit_plan_units(ifit_plan *plan, const ifit_objective *solved, ifit_resampling *resampling);

/* inference.c. The key "inference" of a result whose experiments are described. */
json_t *ifit_record_inference(const ifit_plan *plan, const ifit_solution *solution,
                              const json_t *experiments);

/* A value with its unit, status and interval. */
json_t *ifit_record_estimate(const ifit_estimate *estimate, const char *unit);

/* findings.c. Plain sentences on what is and is not determined. */
json_t *ifit_record_findings(const ifit_plan *plan, const ifit_solution *solution);

/* Whether any fitted measurement shows how long, deep or hard a contact is. */
bool ifit_plan_is_timed(const ifit_plan *plan);

/* curve_bands.c. Adds "low" and "high" to the curves of a described experiment. */
void ifit_record_bands(const ifit_experiment *experiment, const ifit_spread *spread,
                       json_t *described);

#endif
