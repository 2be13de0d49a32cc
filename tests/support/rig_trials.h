/* A simulated rig with a random law behind it, for trials of `compare` and `suggest`. */
#ifndef IFIT_TESTS_RIG_TRIALS_H
#define IFIT_TESTS_RIG_TRIALS_H

#include <impactfit/impactfit.h>

/* A table measures the first so many of cor, duration, max_compression and peak_force. */
typedef struct {
  const char *model;
  int quantities;
  unsigned seed;
  const char *models; /* to rank; NULL for all */
} rig_case;

typedef struct {
  char leader[32];
  bool first,
      tied; /* the true law is; or the ranking says that the data cannot tell it from that */
  /* The leader's predictions lie within the 95% region of the true law's, so no test could. */
  bool alike;
} ranking_trial;

/* Simulates 30 impacts, and compares the laws on them. */
bool try_ranking(rig_case which, ranking_trial *trial, ifit_error *error);

/* Geometric means, over the intervals that are closed either way. */
typedef struct {
  int intervals;
  double ratio;    /* of the widths after following `suggest` to those after even speeds */
  double expected; /* the same ratio, as `suggest` foretold it */
} suggestion_trial;

/* Fits 10 simulated impacts, then 6 more where `suggest` says and, with the same noise, 6 more
 * evenly spread instead. The rig reaches `reach` times beyond the first speeds at either end. */
bool try_suggestion(rig_case which, double reach, suggestion_trial *trial, ifit_error *error);

#endif
