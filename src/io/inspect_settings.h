/* What `inspect` needs beside its table. */
#ifndef IFIT_IO_INSPECT_SETTINGS_H
#define IFIT_IO_INSPECT_SETTINGS_H

#include "io/options.h"

typedef struct {
  bool names_kind;
  const char *folder; /* for a drawing of the record, or NULL */
  bool force;
  ifit_listener listener;
} ifit_inspection_settings;

/* Rejects a setting that does not apply to `inspect`. */
bool ifit_read_inspection_settings(ifit_inspection_settings *settings, const ifit_options *options,
                                   ifit_error *error);

#endif
