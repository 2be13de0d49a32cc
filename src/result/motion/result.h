/* What the results of `bounce` and `shake` share. */
#ifndef IFIT_RESULT_MOTION_RESULT_H
#define IFIT_RESULT_MOTION_RESULT_H

#include "core/warnings.h"
#include "result/destination.h"

typedef struct {
  const char *from, *folder, *title; /* NULL where their setting was not given */
  const char *command;               /* that repeats the call */
  const char *source_path;           /* the file that `from` led to, which may name its folder */
  ifit_output_kind kind;
  bool force;
  int threads;
  bool unfinished;
  ifit_warnings warnings;
  ifit_arena arena; /* holds everything that the result points to, but for a drop's contacts */
} ifit_motion_result;

ifit_destination ifit_motion_destination(const ifit_motion_result *result, const char *folder);

/* Rejects a folder that cannot be written, or in which a fit or a user's file would be replaced. */
bool ifit_check_motion_folder(const ifit_motion_result *result, const char *folder,
                              ifit_error *error);

#endif
