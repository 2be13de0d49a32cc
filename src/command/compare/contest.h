/* Several laws fitted to the same data, and ranked. */
#ifndef IFIT_COMMAND_COMPARE_CONTEST_H
#define IFIT_COMMAND_COMPARE_CONTEST_H

#include "command/fit/fitting.h"
#include "infer/criteria.h"

/* Each gives a richer law at most two starts. */
enum { IFIT_MOST_CONTENDERS = IFIT_MOST_GIVEN / 2 };

/* A law, or a variant of one. */
typedef struct {
  const ifit_law *law;
  const char *origin;
  ifit_options own;  /* what the variant fixes */
  const char *label; /* "bw-shc, n = 1" */
  const char *name;  /* the same within a sentence: "bw-shc (n = 1)" */
  ifit_fitting fitting;
  ifit_error error; /* its status is IFIT_OK while the law is in the running */

  ifit_merit merit;
  bool has_enough_points;
  double *spreads; /* of each group's exact residuals */
  double cv_error;
  double done; /* the share of its work, for the progress */
} ifit_contender;

/* What a group of residuals is worth, which is the same for every law. */
typedef struct {
  size_t part, first; /* its experiment, and its first residual in the exact problem */
  int index;          /* among that experiment's groups */
  double points;      /* independent ones, times the experiment's weight */
  double noise;
  bool correlated, understated; /* its points were cut down, or its stated errors scaled up */
} ifit_evidence;

typedef struct {
  ifit_plan plan; /* the data, without a law */
  const ifit_options *flags;
  int count;
  ifit_contender *contenders[IFIT_MOST_CONTENDERS];
  bool stopped;

  /* From ifit_contest_score. */
  int ranked_count, group_count;
  ifit_contender *ranked[IFIT_MOST_CONTENDERS];
  double lowest_aicc, points;
  ifit_evidence *evidence;
} ifit_contest;

static inline bool ifit_is_running(const ifit_contender *contender) {
  return contender->error.status == IFIT_OK;
}

/* Whether the data cannot tell a law from the first. */
static inline bool ifit_is_tied(const ifit_contest *c, const ifit_contender *contender) {
  return contender != c->ranked[0] && contender->merit.aicc <= c->ranked[0]->merit.aicc + IFIT_TIE;
}

/* entries.c. Lists the contenders. */
bool ifit_contest_enter(ifit_contest *c, ifit_error *error);

/* settings.c. Gives each contender a plan, with the limits that concern its law. */
bool ifit_contest_plan(ifit_contest *c, ifit_error *error);

/* nesting.c. Gives a fit the points at which its law is the same as `inner`, if there are any. */
void ifit_give_nested(ifit_fitting *outer, const ifit_contact *inner);

/* scores.c. Judges the finished fits, and ranks them. */
bool ifit_contest_score(ifit_contest *c, ifit_error *error);

/* The law with the lowest cost so far, or NULL if all have failed. */
ifit_contender *ifit_closest_fit(const ifit_contest *c);

/* validation.c. Sets the cross-validated error of each ranked law. */
bool ifit_contest_validate(ifit_contest *c, ifit_error *error);

/* Cuts the residuals of an experiment from `first` on into bands of speed or, for a record, into
 * blocks. False if memory runs out. */
bool ifit_experiment_bands(const ifit_experiment *experiment, ifit_fidelity fidelity, size_t first,
                           size_t count, int bands, int *band);

/* verdict.c. Adds what the ranking means to an array of sentences, and to the plan's warnings. */
bool ifit_contest_verdict(const ifit_contest *c, json_t *verdict, ifit_error *error);

#endif
