/* The settings of `export`. Those of the law itself are in io/model_settings.h. */
#ifndef IFIT_IO_EXPORT_SETTINGS_H
#define IFIT_IO_EXPORT_SETTINGS_H

#include "result/export.h"

/* `targets` are the names that --to accepts, up to a NULL. The settings point into `options`. */
bool ifit_export_settings_read(ifit_export_settings *settings, const ifit_options *options,
                               const char *const *targets, ifit_arena *arena, ifit_error *error);

#endif
