/* Reading small files, and writing files whole. */
#ifndef IFIT_CORE_FILES_H
#define IFIT_CORE_FILES_H

#include "core/text.h"

/* Reads a file into `text`. One of more than `limit` bytes is refused as soon as that shows. */
bool ifit_read_file(const char *path, size_t limit, ifit_text *text, ifit_error *error);

/* Whether two paths lead to the same existing file. */
bool ifit_same_file(const char *a, const char *b);

/* Checks, without changing anything, that a folder is writable or can be made. */
bool ifit_check_folder(const char *folder, ifit_error *error);

typedef struct {
  const char *name;
  ifit_text content;
} ifit_file;

/* Makes the folder, writes every file beside its place, and only then moves them into place. */
bool ifit_write_files(const char *folder, const ifit_file *files, size_t count, ifit_error *error);

#endif
