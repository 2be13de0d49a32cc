/* Reading a study's data files into experiments. */
#ifndef IFIT_IO_STUDY_LOAD_H
#define IFIT_IO_STUDY_LOAD_H

#include "experiment/experiment.h"
#include "io/specimen_rows.h"
#include "io/study.h"

/* The specimens that a study's parts measured. Without groups, each file may be one. */
typedef struct {
  bool declared; /* by the user, or by a column */
  size_t count;  /* that are fitted */
  const char **names;
  size_t *of_part; /* those of one specimen are adjacent; see IFIT_NO_SPECIMEN */
  /* The first fit tests whether they differ, for all laws. */
  bool tested;
  bool misfit_is_common; /* see infer/linearised.h */
  bool pooled;           /* that test let files share their noise levels */
  double chance;         /* that equal ones would seem to differ as much */
  const char *odd; /* NULL unless they differ: a sentence on the furthest from the rest, or "" */
} ifit_specimens;

/* Whether resampling and cross-validation must take each specimen whole. */
static inline bool ifit_specimens_are_units(const ifit_specimens *specimens) {
  return specimens->count > 1 && (specimens->declared || specimens->odd);
}

/* An entry of the study, or one specimen's rows of it. */
typedef struct {
  ifit_experiment experiment;
  const ifit_entry *entry;
  ifit_options options;         /* the study's, its own and the flags */
  ifit_rig_settings stated_rig; /* with what its kind does not model */
  ifit_grouping grouping;
  const char *label;         /* of its specimen, or NULL */
  ifit_specimens *specimens; /* the study's */
} ifit_part;

typedef struct {
  /* From the caller. */
  const ifit_study *study;
  bool robust; /* averages must resist outliers */
  ifit_warnings *warnings;
  ifit_arena *arena;

  size_t part_count, capacity;
  ifit_part *parts;
} ifit_loaded_study;

/* Loads each experiment under the study's settings, its own and `flags`. Free the parts afterwards,
 * even if this fails. */
bool ifit_load_parts(ifit_loaded_study *loaded, const ifit_options *flags, ifit_error *error);

void ifit_parts_free(ifit_part *parts, size_t count);

#endif
