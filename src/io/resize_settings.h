/* The bodies that a stored fit is asked about, and its values for them. */
#ifndef IFIT_IO_RESIZE_SETTINGS_H
#define IFIT_IO_RESIZE_SETTINGS_H

#include "io/options.h"
#include "result/model.h"

/* Completes the setup's radii from the fit, which may be NULL, and sets `sizing`. A body of a new
 * radius keeps its density, unless its mass was given. */
bool ifit_read_size(ifit_model_settings *settings, const ifit_fit_result *fit,
                    const ifit_options *options, ifit_error *error);

/* Once the typed values are read: rejects a radius that is of no use, or notes it in `sizing`. */
bool ifit_check_radius_used(ifit_model_settings *settings, const ifit_fit_result *fit,
                            const char *origin, const ifit_options *options, ifit_error *error);

/* Turns the values that were taken from the fit, in `taken`, into its material's constants. With
 * `keeps_base`, the stiffness is supplied and the fit's other base parameters hold at its size. */
bool ifit_keep_material(ifit_model_settings *settings, const ifit_fit_result *fit,
                        const bool *taken, bool keeps_base, const char *origin, ifit_error *error);

#endif
