/* Shorthand for tests that fit through the command. */
#ifndef IFIT_TESTS_FITTING_H
#define IFIT_TESTS_FITTING_H

#include "support/command.h"

#define DATASETS "'" IFIT_SOURCE_DIR "/datasets'"
#define FITS "'" IFIT_SOURCE_DIR "/fits'"

/* Fits into the scratch folder "fit", and returns the result. */
#define FIT(...) run_json("impactfit fit --json --out fit " __VA_ARGS__)

/* The same without profiles, which take most of a fit's time, for tests of the search. */
#define QUICK_FIT(...) FIT("--uncertainty linear " __VA_ARGS__)

/* A physical or base parameter of a result. */
static inline json_t *parameter_in(json_t *result, const char *name) {
  json_t *physical = json_object_get(at_path(result, "parameters"), name);
  return physical ? physical : at_path(at_path(result, "base"), name);
}

static inline double fitted(json_t *result, const char *name) {
  return number_at(parameter_in(result, name), "value");
}

static inline const char *status_of(json_t *result, const char *name) {
  return text_at(parameter_in(result, name), "status");
}

static inline bool covers(json_t *result, const char *name, double truth) {
  json_t *parameter = parameter_in(result, name);
  return number_at(parameter, "interval/0") <= truth && truth <= number_at(parameter, "interval/1");
}

#endif
