/* One input of a batch, as the study and options that `fit` or `compare` takes. No data are read.
 */
#ifndef IFIT_IO_BATCH_TASK_H
#define IFIT_IO_BATCH_TASK_H

#include "io/batch/settings.h"

typedef struct {
  const ifit_batch_settings *settings;
  ifit_study *study;
  ifit_options *options;
  bool compares;      /* it ranks several laws */
  const char **files; /* that the study and the options name, up to a NULL */
  ifit_arena arena;
} ifit_batch_task;

/* `name` is that of the input's folder. Close the task even if this fails. */
bool ifit_batch_task_open(ifit_batch_task *task, const ifit_batch_settings *settings,
                          const char *input, const char *name, ifit_error *error);

/* Adds the options that do not affect the result. Take the fingerprint before this. */
bool ifit_batch_task_assign(ifit_batch_task *task, int threads, const char *folder,
                            ifit_error *error);

void ifit_batch_task_close(ifit_batch_task *task);

#endif
