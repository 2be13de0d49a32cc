/* A result is its JSON, from which every output is made. */
#ifndef IFIT_RESULT_JSON_RESULT_H
#define IFIT_RESULT_JSON_RESULT_H

#include "infer/bands.h"
#include "io/json.h"
#include "io/result_schema.h"
#include "result/folder.h"
#include "result/result.h"

/* TRANSITIONAL: makes the structs from `json`, or `json` from the structs, whichever is missing. */
bool ifit_result_sync(ifit_result *result, ifit_error *error);

/* TRANSITIONAL */
json_t *ifit_spread_json(const ifit_spread *spread);
bool ifit_spread_read(ifit_spread *spread, const json_t *inference, const ifit_contact *like);

/* The best fit of a comparison's ranking, or else the result itself. */
const json_t *ifit_leading_fit(const json_t *result);

/* Whether a stored fit's loss sets outliers aside. */
bool ifit_is_robust(const json_t *fit);

/* Whether a stored experiment is predicted, and not fitted. */
bool ifit_is_validation(const json_t *experiment);

/* The speeds of a stored experiment's impacts; from infinity to 0 if it has none. */
ifit_range ifit_experiment_speeds(const json_t *experiment);

/* The same over a list of them, but for those that only validate. */
ifit_range ifit_fitted_speeds(const json_t *experiments);

/* Reads a stored result, or the one in a folder, and checks its format, its version, and the types
 * and lengths of all that it holds. It need hold no more than a law. */
json_t *ifit_result_load(const char *path, ifit_error *error);

#endif
