/* Tells the files that impactfit wrote from a user's own, by how they begin. That needs no list
 * which a killed run could leave out of date, and holds for the files of every release. Where a
 * page has the checksum of a table beside it, an edit further down shows too. */
#ifndef IFIT_RESULT_AUTHORSHIP_H
#define IFIT_RESULT_AUTHORSHIP_H

#include "core/arena.h"
#include "core/files.h"

typedef enum {
  IFIT_NO_OUTPUT,
  IFIT_FIT_OUTPUT, /* or a comparison's */
  IFIT_BOUNCE_OUTPUT,
  IFIT_SHAKE_OUTPUT,
  IFIT_BATCH_OUTPUT,
  IFIT_INSPECT_OUTPUT,
  IFIT_EXPORT_OUTPUT, /* one file, of any name */
} ifit_output_kind;

/* A page's head lists its figures after this, each followed by a space. */
#define IFIT_PAGE_MARK "<meta name=\"impactfit-figures\" content=\""

/* It lists the checksums of its tables after this, as ifit_add_checksum writes them. */
#define IFIT_CHECKSUMS_MARK "<meta name=\"impactfit-checksums\" content=\""

/* Adds nothing for a figure, or for result.json, to which users may add keys. */
void ifit_add_checksum(ifit_text *list, const ifit_file *file);

/* The file that a fit has only if it has draws. */
#define IFIT_DRAWS_NAME "draws.csv"

/* The names that an output always has, up to a NULL. A page stands last. */
const char *const *ifit_output_names(ifit_output_kind kind);

typedef enum {
  IFIT_FILE_ABSENT,
  IFIT_FILE_EMPTY,
  IFIT_FILE_OURS,
  IFIT_FILE_FOREIGN, /* or a link, a device, or a file that cannot be read */
  IFIT_FILE_FOLDER,
} ifit_authorship;

/* Of the file that an output of that kind would have at `path`. */
ifit_authorship ifit_authorship_of(const char *path, ifit_output_kind kind);

typedef struct {
  ifit_output_kind kind; /* none, unless the page is impactfit's */
  size_t figure_count;
  const char **figures;
  const char *checksums; /* or NULL */
} ifit_found_report;

/* What the report.html in a folder says of the files beside it. */
ifit_found_report ifit_find_report(const char *folder, ifit_arena *arena);

/* Whether the report has a checksum for the file at `path`, which no longer fits. */
bool ifit_was_edited(const ifit_found_report *report, const char *path);

#endif
