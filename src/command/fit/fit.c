/* Fits one law to a study. */
#include "command/fit/fit_result.h"
#include "command/fit/fitting.h"

#include <stdlib.h>

static bool prepare(ifit_plan *plan, const ifit_study *study, const ifit_options *flags,
                    ifit_error *error) {
  if (!ifit_plan_load(plan, study, flags, false, error))
    return false;
  ifit_law_choice *law = IFIT_NEW(&plan->arena, ifit_law_choice, 1);
  if (!law)
    return ifit_no_memory(error);
  return ifit_law_choice_read(law, plan->settings.options, plan->mass, error) &&
         ifit_plan_take_law(plan, law, error);
}

static bool run(ifit_fitting *f, ifit_result *result, ifit_error *error) {
  const ifit_listener listener = f->plan.settings.listener;
  f->progress.handler = listener.on_progress;
  f->progress.context = listener.progress_context;
  if (!ifit_fitting_run(f, result->fits, &result->arena, error))
    return false;
  result->fit_count = 1;
  if (!ifit_result_complete(result))
    return ifit_no_memory(error);
  ifit_announce(f->plan.warnings, listener);
  return true;
}

ifit_result *ifit_fit(const ifit_study *study, const ifit_options *options, ifit_error *error) {
  ifit_fitting *f = study ? calloc(1, sizeof *f) : NULL;
  if (!f) {
    (void)(study ? ifit_no_memory(error) : ifit_reject(error, "ifit_fit needs a study"));
    return NULL;
  }
  ifit_result *result =
      prepare(&f->plan, study, options, error) ? ifit_result_prepare(&f->plan, 1, error) : NULL;
  if (result && !run(f, result, error)) {
    ifit_result_free(result);
    result = NULL;
  }
  ifit_plan_free(&f->plan);
  free(f);
  return result;
}
