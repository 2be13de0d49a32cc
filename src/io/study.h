/* A study as it was described: settings and the names of its data. Nothing is read yet. */
#ifndef IFIT_IO_STUDY_H
#define IFIT_IO_STUDY_H

#include "io/options.h"
#include "table/arrays.h"

#include <impactfit/fit.h>

enum { IFIT_MOST_EXPERIMENTS = 1000, IFIT_LARGEST_STUDY_FILE = 1 << 20 };

typedef struct ifit_entry {
  const char *name;   /* as the user wrote it */
  const char *path;   /* NULL for columns in memory */
  const char *origin; /* the place in a study file, or NULL */
  ifit_options options;
  ifit_arrays arrays;
  struct ifit_entry *next;
} ifit_entry;

struct ifit_study {
  ifit_arena arena;
  const char *path; /* of the study file, or NULL */
  ifit_options options;
  ifit_entry *first, *last;
  size_t count;
};

/* The name of the study file or else of the first data file, without its folder. */
const char *ifit_study_name(const ifit_study *study);

bool ifit_is_study_file(const char *path);

/* A new last entry, with `name` copied. */
ifit_entry *ifit_study_append(ifit_study *study, const char *name, ifit_error *error);

/* A caller's table, uncopied. It rejects one that lacks a part. */
bool ifit_arrays_of(const ifit_data *data, ifit_arrays *arrays, ifit_error *error);

/* The entry's file or columns, under the reading settings among `options`. */
ifit_table *ifit_entry_read(const ifit_entry *entry, const ifit_options *options,
                            ifit_error *error);

/* Whether a choice of a sheet or a run, which may be NULL, asks for all of them. */
bool ifit_means_all(const ifit_setting *setting);

/* Like ifit_options_merge, but a loading replaces one of another kind, and so do fix and bound. A
 * sheet or a run that is chosen outlasts "all". */
bool ifit_options_override(ifit_options *options, const ifit_options *top, ifit_error *error);

#endif
