/* The options of `batch`, divided into its own and those that go to each fit. */
#ifndef IFIT_IO_BATCH_SETTINGS_H
#define IFIT_IO_BATCH_SETTINGS_H

#include "core/warnings.h"
#include "io/batch/template.h"

typedef struct {
  const char *folder;
  const char *list;  /* the file of further inputs, or NULL */
  const char *title; /* from the flag, or NULL */
  int threads;
  bool force;
  ifit_listener listener;
  ifit_study_template template;
  ifit_options *fit_options;
} ifit_batch_settings;

/* `options` may be NULL, and need not outlive the call. Free the settings even if this fails. */
bool ifit_batch_settings_read(const ifit_options *options, ifit_batch_settings *settings,
                              ifit_arena *arena, ifit_error *error);

/* The title from the flag or else from the template, or NULL. */
const char *ifit_batch_title(const ifit_batch_settings *settings);

void ifit_batch_settings_free(ifit_batch_settings *settings);

#endif
