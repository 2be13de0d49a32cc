/* A result is its JSON, from which every output is made. */
#ifndef IFIT_STUDY_RESULT_H
#define IFIT_STUDY_RESULT_H

#include "study/solution.h"

enum { IFIT_RESULT_VERSION = 1 };
#define IFIT_RESULT_FORMAT "impactfit-result"

/* The files that every result has. Its figures are listed by its page (report/page.h). */
enum {
  IFIT_RESULT_FILE,
  IFIT_CURVES_FILE,
  IFIT_REPORT_FILE,
  IFIT_MARKDOWN_FILE,
  IFIT_LATEX_FILE,
  IFIT_OUTPUT_FILES
};
extern const char *const ifit_output_file_names[IFIT_OUTPUT_FILES];

struct ifit_result {
  json_t *json;
  int threads;
  const char *folder;
  size_t input_count;
  const char **inputs; /* paths that must never be written over */
  ifit_arena arena;
  const char *origin; /* the file that it was read from, or NULL */
};

/* A result that has only its folder and inputs so far. */
ifit_result *ifit_result_begin(const ifit_plan *plan, ifit_error *error);

/* Rejects a folder that cannot be written, or in which an output would replace an input. */
bool ifit_result_check_folder(const ifit_result *result, const char *folder, ifit_error *error);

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

/* Passes warnings to the handler of `flags`, if there is one. */
void ifit_announce(const json_t *warnings, const ifit_options *flags);

/* Reads a stored result, or the one in a folder, and checks its format, its version, and the types
 * and lengths of all that it holds. It need hold no more than a law. */
json_t *ifit_result_load(const char *path, ifit_error *error);

#endif
