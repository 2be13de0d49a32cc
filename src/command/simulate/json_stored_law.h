/* Choosing a law from a result, and giving it a stiffness that the fit could not. */
#ifndef IFIT_COMMAND_SIMULATE_JSON_STORED_LAW_H
#define IFIT_COMMAND_SIMULATE_JSON_STORED_LAW_H

#include "command/simulate/model.h"
#include "io/model_settings.h"

/* A plain fit itself. Of a comparison: its leader, or the best fit that has the label or the law
 * that --model names; or NULL. */
const json_t *ifit_pick_fit_json(const json_t *result, const char *origin,
                                 const ifit_options *options, ifit_error *error);

/* Sets the fit's base parameters where `options` set none. Those are what restitution gives: with
 * the physical ones kept instead, a stiffness supplied later would change the restitution. */
bool ifit_keep_base_json(ifit_options *options, const json_t *fit, const ifit_law *law,
                         const char *origin, ifit_error *error);

ifit_stiffness_source ifit_stiffness_of_json(const json_t *fit, const ifit_options *options);

/* The model of a fit that was picked from a result, under `options`; or without one, theirs alone.
 */
ifit_model *ifit_stored_model_json(const json_t *result, const json_t *fit, const char *origin,
                                   const ifit_options *options, ifit_error *error);

#endif
