/* The arrays of a MATLAB file as one list, whatever structs and cells they lie in. */
#ifndef IFIT_TABLE_MAT_CONTENTS_H
#define IFIT_TABLE_MAT_CONTENTS_H

#include "core/text.h"
#include "table/formats/format.h"

enum { IFIT_MAT_PATH_SIZE = 160 };

#define IFIT_MAT_OBJECT "an object, such as a table, which must be saved as table2struct gives it"

typedef struct {
  char path[IFIT_MAT_PATH_SIZE]; /* as MATLAB would name it: "runs(2).force" */
  enum { IFIT_MAT_NUMBERS, IFIT_MAT_TEXTS, IFIT_MAT_OTHER } type;
  size_t rows, columns; /* of texts, `rows` counts them */
  size_t bytes;         /* of its data, which follow it */
} ifit_mat_array;

/* Numbers, column by column. */
static inline const double *ifit_mat_numbers(const ifit_mat_array *array) {
  return (const double *)(array + 1);
}

/* Texts, each with its terminator. For any other array, what it is: "complex". */
static inline const char *ifit_mat_text(const ifit_mat_array *array) {
  return (const char *)(array + 1);
}

/* The one after `array`, or the first if that is NULL; NULL after the last. */
static inline const ifit_mat_array *ifit_mat_next(const ifit_text *contents,
                                                  const ifit_mat_array *array) {
  const size_t at = array ? (size_t)(ifit_mat_text(array) - contents->data) + array->bytes : 0;
  return at < contents->length ? (const ifit_mat_array *)(contents->data + at) : NULL;
}

/* `contents` starts as {0}, and the caller frees it. Errors do not name the file. Needs matio. */
bool ifit_mat_contents(const ifit_data_file *file, ifit_text *contents, ifit_error *error);

#endif
