/* Checking a stored result, so that what reads it can trust its types and lengths. */
#ifndef IFIT_IO_RESULT_CHECK_H
#define IFIT_IO_RESULT_CHECK_H

#include "core/error.h"

#include <jansson.h>

/* What must be there. Whatever else is there must be sound in either case, and unknown keys pass.
 */
typedef enum {
  IFIT_LAW_ALONE = 1, /* its name; building the law says which value is missing */
  IFIT_WHOLE_RESULT,  /* all that format 1 has always held: enough to report */
} ifit_completeness;

/* The error names `origin` and the place, as in "experiments[0].quantities[1].at[3]". */
bool ifit_check_result(json_t *result, ifit_completeness wanted, const char *origin,
                       ifit_error *error);

#endif
