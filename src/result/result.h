/* What `fit` and `compare` give: one fit, or several in the order of their ranking. */
#ifndef IFIT_RESULT_RESULT_H
#define IFIT_RESULT_RESULT_H

#include "result/fit.h"

#include <impactfit/fit.h>

/* A law that a comparison could not fit. */
typedef struct {
  const char *label, *model, *message;
} ifit_failed_law;

typedef struct {
  const char *release, *title;
  bool unfinished;
  double effective_points;
  size_t verdict_count, failure_count;
  const char **verdict; /* sentences */
  ifit_warnings warnings;
  ifit_failed_law *failures;
} ifit_comparison_result;

/* Everything that it points to lives in its arena. */
struct ifit_result {
  size_t fit_count;                   /* at least 1 */
  ifit_fit_result *fits;              /* the first is the one that single-fit calls take */
  ifit_comparison_result *comparison; /* NULL for a single fit */

  int threads;
  const char *folder;
  bool force; /* files there that impactfit did not write may be replaced */
  size_t input_count;
  const char **inputs; /* paths that must never be written over */

  /* These are NULL unless it was read from a file. */
  const char *origin;
  const char *stored;     /* its JSON, with any keys that a user added, to be written again */
  const char *incomplete; /* if it was trimmed, why it is not enough for a report */

  ifit_arena arena;
};

/* Works out the members that follow from the others: residuals, matrices in one piece and each
 * verdict. Call it once, when the rest is filled in. False if memory runs out. */
bool ifit_result_complete(ifit_result *result);

#endif
