/* The settings that give a law to simulate: --model and --set, or a fit, and the loading. */
#ifndef IFIT_IO_MODEL_SETTINGS_H
#define IFIT_IO_MODEL_SETTINGS_H

#include "io/options.h"
#include "result/model.h"
#include "result/result.h"

/* A plain fit itself. Of a comparison: its leader, or the best fit that has the law or the label
 * that --model names; or NULL. */
const ifit_fit_result *ifit_pick_fit(const ifit_result *result, const char *origin,
                                     const ifit_options *options, ifit_error *error);

/* The law that the fit holds, or else the one of its name that the options offer; or NULL. */
const ifit_law *ifit_law_of_fit(const ifit_fit_result *fit, const ifit_options *options);

typedef enum {
  IFIT_STIFFNESS_KNOWN,
  IFIT_STIFFNESS_SUPPLIED, /* by --set or --sweep, to a fit that lacks one */
  IFIT_STIFFNESS_ARBITRARY,
} ifit_stiffness_source;

ifit_stiffness_source ifit_stiffness_of(const ifit_fit_result *fit, const ifit_options *options);

/* Reads the law, its values, the bodies, the loading, the tolerance and the threads, and ignores
 * other settings. `fit` may be NULL; otherwise it supplies what the options leave out. A stiffness
 * that is supplied keeps the fitted restitution. Values may still be missing afterwards. The
 * settings point into `options` and `arena`. */
bool ifit_read_model_settings(ifit_model_settings *settings, const ifit_fit_result *fit,
                              const char *origin, const ifit_options *options, ifit_arena *arena,
                              ifit_error *error);

/* The model of those settings, which keeps nothing of the fit or the options. */
ifit_model *ifit_stored_model(const ifit_fit_result *fit, const char *origin,
                              const ifit_options *options, ifit_error *error);

#endif
