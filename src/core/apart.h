/* Runs a library that may crash, hang or exhaust the memory on a damaged file in a child process.
 */
#ifndef IFIT_CORE_APART_H
#define IFIT_CORE_APART_H

#include "core/text.h"

/* It sees the caller's memory, and can change nothing but `output`. */
typedef bool ifit_apart_work(const void *context, ifit_text *output, ifit_error *error);

typedef struct {
  size_t bytes;       /* of memory, beyond what the caller has */
  unsigned seconds;   /* of the processor's time */
  const char *damage; /* the message if it does not finish: then the input is to blame */
} ifit_apart_limits;

/* `output` starts as {0}, and the caller frees it. */
bool ifit_run_apart(ifit_apart_work *work, const void *context, ifit_apart_limits limits,
                    ifit_text *output, ifit_error *error);

#endif
