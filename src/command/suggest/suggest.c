/* `suggest`: what to measure next, worked out from a result alone. */
#include "command/suggest/forecast.h"
#include "command/suggest/outcome.h"
#include "command/suggest/proposals.h"
#include "io/condition_settings.h"
#include "io/suggestion_json.h"
#include "report/suggestion.h"

#include <impactfit/suggest.h>

#include <math.h>

/* A rise in chi-squared below which two laws predict the same, for all purposes. */
static const double no_separation = 0.1;

static bool take_laws(ifit_plan *plan, const ifit_suggest_settings *settings,
                      const ifit_result *result, ifit_arena *arena, ifit_error *error) {
  const int count = settings->goal == IFIT_SEPARATE ? 2 : 1;
  for (int i = 0; i < count; i++)
    if (!ifit_local_law_init(&plan->laws[i], &result->fits[i], &settings->laws[i], arena, error))
      return false;
  if (!ifit_list_free_parameters(&plan->laws[0], &plan->parameters, arena))
    return ifit_no_memory(error);
  if (settings->goal == IFIT_NARROW && plan->parameters.count == 0)
    return ifit_reject(error,
                       "every parameter is fixed in this result, so there is nothing to narrow");
  return true;
}

static bool plan_for(ifit_plan *plan, ifit_goal goal, const ifit_suggest_settings *settings,
                     ifit_arena *arena, ifit_error *error) {
  plan->law_count = goal == IFIT_SEPARATE ? 2 : 1;
  if (!ifit_rig_init(&plan->rig, settings, plan->laws[0].fit, goal, arena, error) ||
      !ifit_plan_forecast(plan, arena, error))
    return false;
  return ifit_plan_propose(plan, arena) || ifit_no_memory(error);
}

/* The second law is often the first with a parameter to spare. Unless the user asked to separate
 * them, narrowing the first is then of more use. */
static bool should_narrow_instead(const ifit_plan *plan, const ifit_suggest_settings *settings) {
  if (settings->has_goal || settings->goal == IFIT_NARROW || plan->parameters.count == 0)
    return false;
  double most = plan->best.effect;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    most = fmax(most, plan->effect_with[output]);
  return most < no_separation;
}

static bool suggest(const ifit_result *result, const ifit_options *options,
                    ifit_suggestion *suggestion, ifit_arena *arena, ifit_error *error) {
  ifit_suggest_settings settings;
  ifit_plan plan = {0};
  result = ifit_result_under(result, "the result", options, arena, error);
  if (!result || !ifit_suggest_settings_read(&settings, options, result, arena, error))
    return false;
  if (!take_laws(&plan, &settings, result, arena, error) ||
      !plan_for(&plan, settings.goal, &settings, arena, error))
    return false;
  plan.inseparable = should_narrow_instead(&plan, &settings);
  if (plan.inseparable && !plan_for(&plan, IFIT_NARROW, &settings, arena, error))
    return false;
  if (!ifit_plan_outcome(&plan, suggestion, arena))
    return ifit_no_memory(error);
  ifit_announce(&suggestion->warnings, settings.listener);
  return true;
}

char *ifit_suggest(const ifit_result *result, const ifit_options *options, ifit_format format,
                   ifit_error *error) {
  if (!result) {
    (void)ifit_reject(error, "ifit_suggest needs a result");
    return NULL;
  }
  ifit_arena arena = {0};
  ifit_suggestion suggestion;
  char *answer = NULL;
  if (suggest(result, options, &suggestion, &arena, error)) {
    ifit_text text = {0};
    if (format == IFIT_JSON)
      ifit_write_suggestion_json(&suggestion, &text);
    else
      ifit_write_suggestion(&suggestion, &text);
    answer = ifit_text_finish(&text, error);
  }
  ifit_arena_free(&arena);
  return answer;
}
