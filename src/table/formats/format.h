/* A format of data files. A new one is a file in this folder that defines its descriptor, and a
 * line in catalogue.c. */
#ifndef IFIT_TABLE_FORMATS_FORMAT_H
#define IFIT_TABLE_FORMATS_FORMAT_H

#include "table/settings.h"
#include "table/table.h"

#include <stdio.h>
#include <string.h>

enum { IFIT_SIGNATURE_BYTES = 512 };

/* A regular file that is not empty. */
typedef struct {
  const char *path;     /* for messages */
  const char *location; /* for a library to open; another for standard input */
  FILE *stream;         /* at its start */
  size_t size;
  char start[IFIT_SIGNATURE_BYTES]; /* its first bytes, padded with zeros */
} ifit_data_file;

typedef struct {
  /* Whether a file is of this format, by its first bytes and never by its name. NULL for
   * delimited text, which has no signature. */
  bool (*recognises)(const ifit_data_file *file);

  /* The table with its meanings and in SI; or NULL, with an error that names the file. */
  ifit_table *(*read)(const ifit_data_file *file, const ifit_table_settings *settings,
                      ifit_error *error);

  /* In place of `read`: completes "this is" with what the file is and what to do about it. */
  const char *refusal;
} ifit_file_format;

static inline bool ifit_file_starts_with(const ifit_data_file *file, const char *signature) {
  return strncmp(file->start, signature, strlen(signature)) == 0;
}

#endif
