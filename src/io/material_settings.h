/* Reading the bodies' size. */
#ifndef IFIT_IO_MATERIAL_SETTINGS_H
#define IFIT_IO_MATERIAL_SETTINGS_H

#include "experiment/setup.h"
#include "io/options.h"

/* Reads --radius and --radius2. Without them, the setup's radii are untouched. */
bool ifit_read_radii(ifit_setup *setup, const ifit_options *options, ifit_error *error);

#endif
