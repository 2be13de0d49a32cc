/* Several laws fitted to the same data, and ranked. */
#ifndef IFIT_COMMAND_COMPARE_COMPARISON_H
#define IFIT_COMMAND_COMPARE_COMPARISON_H

#include "command/fit/fitting.h"
#include "infer/criteria.h"
#include "io/compared_laws.h"

/* The fit of one law. */
typedef struct {
  const ifit_law *law;
  const char *label, *name; /* as in ifit_compared_law */
  ifit_fitting fitting;
  ifit_fit_result result; /* once it is finished */
  ifit_error error;       /* its status is IFIT_OK unless the fit has failed */

  ifit_merit merit;
  bool has_enough_points;
  double *spreads; /* of each group's exact residuals */
  double cv_error;
  _Atomic double done; /* the share of its work, for the progress */
} ifit_compared_fit;

/* A group of residuals as the ranking counts it, which is the same for every law. */
typedef struct {
  size_t part, first; /* its experiment, and its first residual among that one's exact ones */
  int index;          /* among that experiment's groups; a group of priors comes after them */
  double points;      /* independent ones, times the experiment's weight */
  double noise;
  bool correlated, understated; /* its points were cut down, or its stated errors scaled up */
} ifit_effective_group;

typedef struct {
  ifit_plan plan; /* the data, without a law */
  ifit_compared_laws laws;
  int count;
  ifit_compared_fit *fits[IFIT_MOST_COMPARED];
  const char *left_out; /* the laws that do not suit the data, as "a, b and c"; or NULL */
  atomic_bool stopped;
  atomic_flag reporting;
  double reported; /* the share of the work that the listener last heard of */

  /* From ifit_comparison_score. */
  int ranked_count, group_count;
  ifit_compared_fit *ranked[IFIT_MOST_COMPARED];
  double lowest_aicc, points;
  ifit_effective_group *groups;
} ifit_comparison;

static inline bool ifit_has_failed(const ifit_compared_fit *fit) {
  return fit->error.status != IFIT_OK;
}

/* Its number in a law's problem. Laws may differ in the groups of their specimens' deviations. */
static inline int ifit_group_in(const ifit_compared_fit *fit, const ifit_effective_group *e) {
  return fit->fitting.exact.spans[e->part].first_group + e->index;
}

/* Whether the data cannot tell a law from the first. */
static inline bool ifit_is_tied(const ifit_comparison *c, const ifit_compared_fit *fit) {
  return fit != c->ranked[0] && fit->merit.aicc <= c->ranked[0]->merit.aicc + IFIT_TIE;
}

#endif
