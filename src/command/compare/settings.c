/* Deals the study's settings out to the laws. A limit goes to those that have its parameters. */
#include "command/compare/contest.h"
#include "io/law_settings.h"

#include <string.h>

static bool has_parameter(const ifit_law *law, const char *name) {
  ifit_parameter_id id;
  return ifit_parameter_find(law, name, &id, NULL) || (law->gauge && strcmp(name, law->gauge) == 0);
}

/* A word that is no law's parameter is left for the constraint's parser to judge. */
static bool has_terms(const ifit_options *options, const ifit_law *law,
                      const ifit_setting *constraint) {
  for (size_t i = 0; ifit_law_offered(options, i); i++)
    if (ifit_constraint_is_foreign(constraint, law, ifit_law_offered(options, i)))
      return false;
  return true;
}

static const char *const limit_keys[] = {"fix", "bound", "start", "constraint", NULL};

static bool concerns(const ifit_contest *c, const ifit_setting *limit, const ifit_law *law) {
  return *limit->name ? has_parameter(law, limit->name) : has_terms(&c->plan.options, law, limit);
}

/* The options under which `fit` would fit the same law. */
static bool choose_options(const ifit_contest *c, ifit_contender *contender, ifit_error *error) {
  ifit_options *options = &contender->fitting.plan.options;
  ifit_options_remove(options, "model", NULL);
  ifit_options_remove(options, "models", NULL);
  for (const char *const *key = limit_keys; *key; key++) {
    ifit_options_remove(options, *key, NULL);
    for (const ifit_setting *s = ifit_options_get(&c->plan.options, *key); s;
         s = ifit_setting_next(s))
      if (concerns(c, s, contender->law) && !ifit_options_add(options, *s, error))
        return false;
  }
  return ifit_options_override(options, &contender->own, error) &&
         ifit_options_add_text(options, ifit_key_find("model", NULL), contender->law->name,
                               contender->origin, error);
}

/* A limit that leaves no law to obey it is a mistake, and not the failure of some laws. */
static bool check_obeyed(const ifit_contest *c, const ifit_setting *limit, ifit_error *error) {
  const ifit_error *refusal = NULL;
  for (int i = c->count; i-- > 0;) {
    const ifit_contender *contender = c->contenders[i];
    if (!concerns(c, limit, contender->law))
      continue;
    if (ifit_is_running(contender))
      return true;
    refusal = &contender->error;
  }
  if (refusal)
    ifit_error_set(error, refusal->status, "%s", refusal->message);
  else
    ifit_error_set(error, IFIT_BAD_INPUT,
                   "%s: none of the laws compared has %s \"%.200s\"; `impactfit models` lists "
                   "their parameters",
                   limit->origin, *limit->name ? "a parameter" : "all the parameters of",
                   *limit->name ? limit->name : limit->value);
  return false;
}

/* Costs can be compared only under the same floors of the noise. They are those of the richest law
 * that the data could support. */
static void share_floors(ifit_contest *c) {
  double points = 0;
  for (size_t i = 0; i < c->plan.part_count; i++) {
    const ifit_experiment *experiment = &c->plan.parts[i].experiment;
    const ifit_layout *layout = &experiment->layout[IFIT_EXACT];
    for (int g = 0; g < layout->group_count && !experiment->validates; g++)
      points += layout->groups[g].points;
  }
  int supported = -1, richest = 0;
  for (int i = 0; i < c->count; i++) {
    const int own = c->contenders[i]->fitting.plan.matchable;
    richest = own > richest ? own : richest;
    supported = own > supported && own + 2 < points ? own : supported;
  }
  for (int i = 0; i < c->count; i++)
    c->contenders[i]->fitting.plan.matchable = supported > 0 ? supported : richest;
}

bool ifit_contest_plan(ifit_contest *c, ifit_error *error) {
  for (int i = 0; i < c->count; i++) {
    ifit_contender *contender = c->contenders[i];
    if (!ifit_plan_borrow(&contender->fitting.plan, &c->plan, error) ||
        !choose_options(c, contender, error))
      return false;
    (void)ifit_plan_take_law(&contender->fitting.plan, &contender->error);
  }
  for (const char *const *key = limit_keys; *key; key++)
    for (const ifit_setting *s = ifit_options_get(&c->plan.options, *key); s;
         s = ifit_setting_next(s))
      if (!check_obeyed(c, s, error))
        return false;
  share_floors(c);
  return true;
}
