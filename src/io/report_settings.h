/* The settings that a report reads. */
#ifndef IFIT_IO_REPORT_SETTINGS_H
#define IFIT_IO_REPORT_SETTINGS_H

#include "core/warnings.h"
#include "result/fit.h"

#include <impactfit/base.h>

typedef struct {
  const char *folder; /* points into the options; NULL for the stored result's own */
  int threads;
  bool force;
  ifit_listener listener;
} ifit_report_settings;

bool ifit_read_report_settings(ifit_report_settings *settings, const ifit_options *options,
                               ifit_error *error);

/* Adds what tells an experiment from the others of its file, such as ", sheet Monday, run 2". */
void ifit_add_part_of_file(ifit_text *text, const ifit_experiment_result *experiment);

#endif
