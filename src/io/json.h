/* Building JSON with jansson, without its traps. */
#ifndef IFIT_IO_JSON_H
#define IFIT_IO_JSON_H

#include "core/text.h"
#include "core/warnings.h"

#include <jansson.h>

/* A JSON string. jansson's own constructor gives NULL for text that is not UTF-8. */
json_t *ifit_json_string(const char *string);

/* A JSON number, or null if it is not finite. jansson's own would drop the key. */
json_t *ifit_json_number(double value);

/* A list of {"code", "message"}. */
json_t *ifit_json_warnings(const ifit_warnings *warnings);

/* An array of numbers, with null for any that is not finite. */
json_t *ifit_json_numbers(const double *values, size_t count);

/* A number, or NaN for anything else. */
double ifit_json_value(const json_t *json);

/* The string under a key, or "". */
const char *ifit_json_text(const json_t *object, const char *key);

/* Writes JSON and a newline. Objects are indented, and an array of numbers takes one line. Each
 * number has the fewest digits that read back exactly. */
void ifit_text_json(ifit_text *text, json_t *json);

/* The same without the newline, for a value inside `depth` objects. */
void ifit_text_json_value(ifit_text *text, json_t *json, int depth);

#endif
