/* Building JSON with jansson, without its traps. */
#ifndef IFIT_CORE_JSON_H
#define IFIT_CORE_JSON_H

#include "core/text.h"

#include <jansson.h>

/* An array of numbers, with null for any that is not finite. */
json_t *ifit_json_numbers(const double *values, size_t count);

/* A number, or NaN for anything else. */
double ifit_json_value(const json_t *json);

/* The string under a key, or "". */
const char *ifit_json_text(const json_t *object, const char *key);

/* Appends {"code", "message"} to an array of warnings. */
void ifit_warn(json_t *warnings, const char *code, const char *format, ...) IFIT_PRINTF(3, 4);

/* Writes JSON and a newline. Objects are indented, and an array of numbers takes one line. Each
 * number has the fewest digits that read back exactly. */
void ifit_text_json(ifit_text *text, json_t *json);

#endif
