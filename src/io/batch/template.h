/* One study for many specimens. Either each specimen's file replaces the study's one data file, or
 * the study names its files from the specimen's, with $file, $stem and $folder. */
#ifndef IFIT_IO_BATCH_TEMPLATE_H
#define IFIT_IO_BATCH_TEMPLATE_H

#include "core/arena.h"
#include "core/text.h"

#include <impactfit/fit.h>

/* Starts as {0}, which is no template. */
typedef struct {
  const char *path;
  const char *title; /* or NULL */
  ifit_text text;
} ifit_study_template;

/* Whether `path` is a sound study file that lists no experiments. */
bool ifit_holds_only_settings(const char *path);

/* Reads and checks a template. Its strings go into `arena`. Free `text` even if this fails. */
bool ifit_study_template_read(ifit_study_template *template, const char *path, ifit_arena *arena,
                              ifit_error *error);

/* Fills an empty study for the specimen whose file is `input`. */
bool ifit_study_template_apply(const ifit_study_template *template, const char *input,
                               ifit_study *study, ifit_error *error);

#endif
