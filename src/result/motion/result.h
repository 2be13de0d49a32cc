/* What the results of `bounce` and `shake` share. */
#ifndef IFIT_RESULT_MOTION_RESULT_H
#define IFIT_RESULT_MOTION_RESULT_H

#include "core/warnings.h"

typedef struct {
  const char *from, *folder, *title; /* NULL where their setting was not given */
  const char *command;               /* that repeats the call */
  int threads;
  bool unfinished;
  ifit_warnings warnings;
  ifit_arena arena; /* holds everything that the result points to, but for a drop's contacts */
} ifit_motion_result;

/* Rejects a folder that cannot be written, or in which a fit's report would be replaced. */
bool ifit_check_motion_folder(const char *folder, ifit_error *error);

#endif
