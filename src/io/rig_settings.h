/* Reading --rig. */
#ifndef IFIT_IO_RIG_SETTINGS_H
#define IFIT_IO_RIG_SETTINGS_H

#include "experiment/rig/rig.h"
#include "io/options.h"

/* Fills in the terms of the effects, but not those of the conditions. They point into `options`. */
bool ifit_rig_settings_read(ifit_rig_settings *rig, const ifit_options *options, ifit_error *error);

#endif
