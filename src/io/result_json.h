/* A result to and from result.json. */
#ifndef IFIT_IO_RESULT_JSON_H
#define IFIT_IO_RESULT_JSON_H

#include "result/result.h"

#include <jansson.h>

/* Fills an empty result from a document, which `origin` names in messages. Every type and length is
 * checked, so that what reads the result can trust them. It need hold no more than a law. */
bool ifit_result_from_json(ifit_result *result, json_t *json, const char *origin,
                           ifit_error *error);

#endif
