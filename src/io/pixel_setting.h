/* The setting `pixel`: a length, or a known length over its pixels, as in "30cm+-1mm/412+-1px". */
#ifndef IFIT_IO_PIXEL_SETTING_H
#define IFIT_IO_PIXEL_SETTING_H

#include "experiment/settings.h"
#include "io/options.h"

/* A value that cannot be read leaves its fault in the setting. */
void ifit_pixel_setting_read(ifit_experiment_settings *settings, const ifit_options *options,
                             ifit_arena *arena);

#endif
