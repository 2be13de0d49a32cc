/* Spells a study for a shell: as files and flags, or where flags cannot say it, as a study file. */
#ifndef IFIT_IO_COMMAND_LINE_H
#define IFIT_IO_COMMAND_LINE_H

#include "io/json.h"
#include "result/fit.h"

typedef struct {
  const char *path;
  ifit_typed_settings settings; /* all that hold for it */
} ifit_spelt_experiment;

typedef struct {
  const char *verb;
  json_t *settings; /* of the whole study, as result.json has them */
  size_t count;
  const ifit_spelt_experiment *experiments;
  bool one_line;
} ifit_spelt_study;

const char *ifit_spell_study(const ifit_spelt_study *study, ifit_arena *arena);

#endif
