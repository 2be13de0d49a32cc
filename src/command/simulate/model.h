/* The public model: a contact and its loading, ready to simulate. */
#ifndef IFIT_COMMAND_SIMULATE_MODEL_H
#define IFIT_COMMAND_SIMULATE_MODEL_H

#include "core/list.h"
#include "experiment/setup.h"
#include "result/model.h"

#include <impactfit/model.h>

/* Takes a stored result, or NULL, that `origin` names. It ignores settings that are not a model's,
 * so that other commands can pass their own. */
ifit_model *ifit_model_build_json(const json_t *result, const char *origin,
                                  const ifit_options *typed, ifit_error *error);

/* TRANSITIONAL */
bool ifit_model_speeds(ifit_model *model, const ifit_options *options, ifit_list *speeds,
                       ifit_error *error);

#endif
