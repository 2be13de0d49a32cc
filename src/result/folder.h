/* Where a result's files go, and the inputs that they must not replace. */
#ifndef IFIT_RESULT_FOLDER_H
#define IFIT_RESULT_FOLDER_H

#include "result/destination.h"
#include "result/result.h"

/* The files that every result has. Its figures are listed by its page (report/page.h). */
enum {
  IFIT_RESULT_FILE,
  IFIT_CURVES_FILE,
  IFIT_REPORT_FILE,
  IFIT_MARKDOWN_FILE,
  IFIT_LATEX_FILE,
  IFIT_OUTPUT_FILES
};
extern const char *const ifit_output_file_names[IFIT_OUTPUT_FILES];

/* "out/" and a file's name without its ending. NULL if memory runs out. */
const char *ifit_default_folder(const char *name, ifit_arena *arena);

/* Adds a copy of `path`, unless it is NULL, to the result's inputs, which must have room. */
void ifit_result_add_input(ifit_result *result, const char *path);

ifit_destination ifit_result_destination(const ifit_result *result, const char *folder);

/* Rejects a folder that cannot be written, or in which the result would replace what it must not.
 */
bool ifit_result_check_folder(const ifit_result *result, const char *folder, ifit_error *error);

#endif
