/* Reading a study's data files into experiments. */
#ifndef IFIT_IO_STUDY_LOAD_H
#define IFIT_IO_STUDY_LOAD_H

#include "experiment/experiment.h"
#include "io/study.h"

typedef struct {
  ifit_experiment experiment;
  const ifit_entry *entry;
  ifit_options options;         /* the study's, its own and the flags */
  ifit_rig_settings stated_rig; /* with what its kind does not model */
} ifit_part;

typedef struct {
  /* From the caller. */
  const ifit_study *study;
  bool robust; /* averages must resist outliers */
  ifit_warnings *warnings;
  ifit_arena *arena;

  size_t part_count;
  ifit_part *parts;
} ifit_loaded_study;

/* Loads each experiment under the study's settings, its own and `flags`. Free the parts afterwards,
 * even if this fails. */
bool ifit_load_parts(ifit_loaded_study *loaded, const ifit_options *flags, ifit_error *error);

void ifit_parts_free(ifit_part *parts, size_t count);

#endif
