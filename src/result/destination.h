/* The one way in which every command changes a folder: it replaces only what impactfit wrote, and
 * never leaves a file of one output beside a file of another. */
#ifndef IFIT_RESULT_DESTINATION_H
#define IFIT_RESULT_DESTINATION_H

#include "core/files.h"
#include "result/authorship.h"

typedef struct {
  const char *folder;
  ifit_output_kind kind;
  bool force;                /* a user's own files may be replaced, unless they are inputs */
  const char *const *inputs; /* paths that are never written over or removed; some may be NULL */
  size_t input_count;
  const char *stored; /* the text of the folder's result.json, if the output is its report alone */
} ifit_destination;

/* Rejects, without changing anything, a folder that cannot take such an output. */
bool ifit_destination_check(const ifit_destination *to, ifit_error *error);

/* The same for one file of the folder. */
bool ifit_destination_check_file(const ifit_destination *to, const char *name, ifit_error *error);

/* Checks again, and puts whole drafts in the place of the output that the folder holds. */
bool ifit_destination_place(const ifit_destination *to, ifit_draft *drafts, size_t count,
                            ifit_error *error);

/* The same for files in memory. It makes the folder. */
bool ifit_destination_write(const ifit_destination *to, const ifit_file *files, size_t count,
                            ifit_error *error);

/* Removes the output that the folder holds, as far as impactfit wrote it. */
bool ifit_destination_clear(const ifit_destination *to, ifit_error *error);

#endif
