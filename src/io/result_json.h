/* A result to and from result.json. */
#ifndef IFIT_IO_RESULT_JSON_H
#define IFIT_IO_RESULT_JSON_H

#include "result/result.h"

struct json_t;

/* Fills an empty result from a document, which `origin` names in messages. Every type and length is
 * checked, so that what reads the result can trust them. It need hold no more than a law. */
bool ifit_result_from_json(ifit_result *result, struct json_t *json, const char *origin,
                           ifit_error *error);

/* Rejects a stored result that was trimmed, and so cannot be reported. */
bool ifit_result_check_whole(const ifit_result *result, ifit_error *error);

/* A result that was read is written as it was stored. */
void ifit_write_result_json(const ifit_result *result, ifit_text *text);

#endif
