/* Failing with a message: `return ifit_reject(error, "...", ...);` */
#ifndef IFIT_CORE_ERROR_H
#define IFIT_CORE_ERROR_H

#include "core/format.h"

#include <impactfit/base.h>

#define IFIT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

void ifit_error_set(ifit_error *error, ifit_status status, const char *format, ...)
    IFIT_PRINTF(3, 4);

/* Puts "PLACE: " before the message of an error that is already set. */
void ifit_error_prefix(ifit_error *error, const char *format, ...) IFIT_PRINTF(2, 3);

/* A message quotes input. Its control characters must not reach a terminal, and become spaces; a
 * character that the end of a quotation cuts in two becomes dots. */
void ifit_tidy_message(char *message);

/* Each is false. They are macros so that static analysis sees that. */
#define ifit_reject(error, ...) (ifit_error_set(error, IFIT_BAD_INPUT, __VA_ARGS__), false)
#define ifit_fail(error, ...) (ifit_error_set(error, IFIT_FAILED, __VA_ARGS__), false)
#define ifit_fail_at(error, ...) (ifit_error_prefix(error, __VA_ARGS__), false)
#define ifit_no_memory(error) ifit_fail(error, "out of memory")

#endif
