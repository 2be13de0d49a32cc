/* Standard input, which the file name "-" stands for. */
#ifndef IFIT_CORE_STANDARD_INPUT_H
#define IFIT_CORE_STANDARD_INPUT_H

#include "core/error.h"

bool ifit_is_standard_input(const char *path);

/* A path by which the bytes of `path` can be read from their start, any number of times. For
 * standard input, the first call reads all of it into a nameless file, which lasts as long as the
 * process; any other path is returned as it is. NULL on failure. */
const char *ifit_readable_path(const char *path, ifit_error *error);

#endif
