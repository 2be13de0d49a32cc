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

/* Makes a folder and those above it. */
bool ifit_make_folder(const char *folder, ifit_error *error);

/* What follows the last slash. */
const char *ifit_base_name(const char *path);

/* A file that is being written. Where the file system allows, it has no name until it is whole, so
 * that a killed program leaves nothing behind. Elsewhere it has a hidden one. */
typedef struct {
  int descriptor;
  bool named, derived;
  char *path, *hidden_path;
} ifit_draft;

/* Close the draft afterwards, even if this fails. */
bool ifit_draft_open(ifit_draft *draft, const char *folder, const char *name, ifit_error *error);

bool ifit_draft_add(ifit_draft *draft, const char *bytes, size_t count, ifit_error *error);

/* Flushes all but derived drafts to disk. */
bool ifit_drafts_flush(const ifit_draft *drafts, size_t count, ifit_error *error);

/* Gives a flushed draft its name, in one step, whatever had it before. */
bool ifit_draft_place(ifit_draft *draft, ifit_error *error);

/* A draft that was not placed is discarded. */
void ifit_draft_close(ifit_draft *draft);

/* Removes the hidden drafts that killed programs left. Nobody may be writing in the folder. */
void ifit_sweep_drafts(const char *folder);

typedef struct {
  const char *name;
  ifit_text content;
  bool derived; /* it can be made again, so is not flushed to disk */
} ifit_file;

typedef bool ifit_placer(const void *context, ifit_draft *drafts, size_t count, ifit_error *error);

/* Makes the folder, writes the files as drafts, and has `placer` flush and place them. */
bool ifit_write_files_with(const char *folder, const ifit_file *files, size_t count,
                           ifit_placer *placer, const void *context, ifit_error *error);

/* Writes one file whole, over any other. Outputs go through result/destination.h instead. */
bool ifit_write_file(const char *folder, const ifit_file *file, ifit_error *error);

#endif
