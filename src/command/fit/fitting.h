/* The stages of one fit, which a comparison runs for several laws in step. */
#ifndef IFIT_COMMAND_FIT_FITTING_H
#define IFIT_COMMAND_FIT_FITTING_H

#include "command/fit/plan.h"
#include "command/fit/solution.h"
#include "command/specimens/trial.h"
#include "result/fit.h"

enum { IFIT_MOST_GIVEN = 128 };

/* Starts as {0} with a plan and, if wanted, a progress handler. It must not be moved. */
typedef struct {
  ifit_plan plan;
  bool brief; /* the fit only serves to advise on another */
  ifit_progress progress;
  /* Points that the finished fit is to be no worse than. */
  const double *given[IFIT_MOST_GIVEN];
  int given_count;

  ifit_objective rough, fine, exact;
  ifit_search search;
  double *start;
  ifit_specimen_trial specimens;
  ifit_solution solution;
  /* The cheapest problem whose optimum is the exact one's. */
  const ifit_objective *solved;
} ifit_fitting;

bool ifit_fitting_search(ifit_fitting *f, ifit_error *error);

/* Looks for effects of the rig at the optima of fittings that share their experiments. If the
 * records show any, every one is searched again with them. */
bool ifit_fitting_allow_for_rig(ifit_fitting *const *fittings, size_t count, ifit_error *error);

/* Lets specimens differ, if they do. The first of the fittings that share them tests that. */
bool ifit_fitting_allow_for_specimens(ifit_fitting *f, ifit_error *error);

/* Lets the experiments widen errors that depend on the fit, for every plan that shares them. */
bool ifit_fitting_reweigh(ifit_fitting *f, bool *changed, ifit_error *error);

/* Converges on the exact data. */
bool ifit_fitting_converge(ifit_fitting *f, bool reweighed, ifit_error *error);

/* Finds the intervals. Like the search, it changes nothing that fittings share. */
bool ifit_fitting_assess(ifit_fitting *f, ifit_error *error);

/* Fills in `fit` from `arena`. */
bool ifit_fitting_describe(ifit_fitting *f, ifit_fit_result *fit, ifit_arena *arena,
                           ifit_error *error);

/* All the stages. */
bool ifit_fitting_run(ifit_fitting *f, ifit_fit_result *fit, ifit_arena *arena, ifit_error *error);

#endif
