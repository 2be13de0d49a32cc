/* A result is its JSON, from which every output is made. */
#ifndef IFIT_STUDY_RESULT_H
#define IFIT_STUDY_RESULT_H

#include "infer/estimates.h"
#include "study/plan.h"

enum { IFIT_RESULT_VERSION = 1 };
#define IFIT_RESULT_FORMAT "impactfit-result"

enum { IFIT_RESULT_FILE, IFIT_CURVES_FILE, IFIT_REPORT_FILE, IFIT_OUTPUT_FILES };
extern const char *const ifit_output_file_names[IFIT_OUTPUT_FILES];

struct ifit_result {
  json_t *json;
  int threads;
  const char *folder;
  size_t input_count;
  const char **inputs; /* paths that must never be written over */
  ifit_arena arena;
};

/* What a fit found. */
typedef struct {
  ifit_found found;
  bool finished;
  ifit_contact contact;
  bool has_linear;
  ifit_linear linear;
  ifit_estimates estimates;
  double constraints[IFIT_MAX_CONSTRAINTS];
} ifit_solution;

/* A result that has only its folder and inputs so far. */
ifit_result *ifit_result_begin(const ifit_plan *plan, ifit_error *error);

/* Rejects a folder that cannot be written, or in which an output would replace an input. */
bool ifit_result_check_folder(const ifit_result *result, const char *folder, ifit_error *error);

/* record.c */
json_t *ifit_record_fit(const ifit_plan *plan, const ifit_solution *solution, ifit_error *error);

/* cautions.c. Adds what the user should know about a solution to the plan's warnings. */
void ifit_add_cautions(const ifit_plan *plan, const ifit_solution *solution);

/* Reads a stored result, and checks its format and version. */
json_t *ifit_result_load(const char *path, ifit_error *error);

#endif
