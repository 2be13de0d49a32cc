/* Simulating a model's impacts for a caller who may stop it. */
#ifndef IFIT_RESULT_MODEL_IMPACTS_H
#define IFIT_RESULT_MODEL_IMPACTS_H

#include "core/progress.h"
#include "core/warnings.h"

#include <impactfit/model.h>

/* Like ifit_model_impacts, but adds to `warnings`, and fails if `progress` stops it. */
bool ifit_watched_impacts(const ifit_model *model, const double *speeds, size_t count,
                          ifit_impact *impacts, ifit_progress *progress, ifit_warnings *warnings,
                          ifit_error *error);

#endif
