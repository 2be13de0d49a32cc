/* The settings that say what an output may replace. */
#ifndef IFIT_IO_OUTPUT_SETTINGS_H
#define IFIT_IO_OUTPUT_SETTINGS_H

#include "io/options.h"

/* The setting `force`; false without it. */
bool ifit_options_force(const ifit_options *options, bool *force, ifit_error *error);

#endif
