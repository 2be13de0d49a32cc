#include "io/condition_settings.h"

#include "io/law_settings.h"
#include "io/specimen_choice.h"
#include "result/linked_fit.h"
#include "result/sizing.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const ifit_setting *entry_named(const ifit_options *options, const char *key,
                                       const char *name) {
  const ifit_setting *s = ifit_options_get(options, key);
  while (s && strcmp(s->name, name) != 0)
    s = ifit_setting_next(s);
  return s;
}

static bool holds(const ifit_fit_result *fit, const char *name) {
  for (size_t c = 0; c < fit->links.condition_count; c++)
    if (strcmp(fit->links.conditions[c].name, name) == 0)
      return true;
  return false;
}

/* The flag of the bodies that gives a condition, if it is their size, mass or gravity; else "". */
static const char *flag_for(const char *name) {
  if (ifit_names_size(name))
    return "radius";
  return strcmp(name, "mass") == 0 || strcmp(name, "gravity") == 0 ? name : "";
}

/* A unit that is not known may follow the number, if it is the data's own. */
static bool parse_value(const ifit_condition *condition, const char *text, double *value,
                        ifit_arena *arena, ifit_error *error) {
  ifit_dimension dimension;
  const size_t length = strlen(text), unit = strlen(condition->unit);
  if (ifit_condition_dimension(condition->unit, &dimension))
    return ifit_quantity_parse(text, dimension, value, error);
  const bool has_unit = length > unit && strcmp(text + length - unit, condition->unit) == 0;
  const char *number = has_unit ? ifit_arena_trimmed(arena, text, length - unit) : text;
  return (number && ifit_quantity_parse(number, dimension, value, NULL)) ||
         ifit_reject(error, "\"%.80s\" is not a number in %.40s, as the data were", text,
                     condition->unit);
}

static bool read_value(const ifit_fit_result *fit, const ifit_condition *condition,
                       const char *origin, const ifit_options *options, double *value,
                       ifit_arena *arena, ifit_error *error) {
  const char *name = condition->name;
  const ifit_setting *ways[] = {entry_named(options, "condition", name),
                                entry_named(options, "set", name),
                                ifit_options_get(options, flag_for(name))};
  const ifit_setting *given = NULL;
  for (size_t i = 0; i < IFIT_COUNT(ways); i++) {
    if (given && ways[i])
      return ifit_reject(error, "%s and %s each give %s; give only one", given->origin,
                         ways[i]->origin, name);
    given = given ? given : ways[i];
  }
  /* The size also scales the contact, which only --radius does. */
  const bool needs_flag = ifit_names_size(name) && ifit_fit_radius(fit) > 0;
  *value = condition->central;
  if (!given && condition->range.low == condition->range.high)
    return true;
  if (!given || (needs_flag && given != ways[2]))
    return ifit_reject(error, "%s: the law depends on %s, which was measured at %s; add %s", origin,
                       name, ifit_condition_range_text(condition, arena),
                       needs_flag ? "--radius" : ifit_phrase(arena, "--condition %s=VALUE", name));
  if (!parse_value(condition, given->value, value, arena, error))
    return ifit_fail_at(error, "%s%s%s", given->origin, *given->name ? " " : "", given->name);
  *value *= given == ways[2] && strcasecmp(name, "diameter") == 0 ? 2 : 1;
  return true;
}

static bool take_under(ifit_fit_result *fit, const char *origin, const ifit_options *options,
                       ifit_arena *arena, ifit_error *error) {
  const ifit_law *law = ifit_fit_law(fit);
  law = law ? law : ifit_law_named(options, fit->model, NULL);
  /* Making the model will say what is wrong with a law that is not known. */
  if (fit->links.count == 0 || !law)
    return true;
  const ifit_linked_fit *linked = ifit_linked_fit_new(fit, law, origin, arena, error);
  double *values = linked ? IFIT_NEW(arena, double, IFIT_MAX_CONDITIONS) : NULL;
  if (!values)
    return linked && ifit_no_memory(error);
  for (int slot = law->parameter_count; slot < linked->links.law.parameter_count; slot++) {
    const ifit_setting *set = entry_named(options, "set", linked->links.parameters[slot].physical);
    if (set)
      return ifit_reject(error,
                         "%s: %s is a coefficient of a link, which only a fit can change; set the "
                         "linked parameter itself, or fit again with --fix",
                         set->origin, set->name);
  }
  for (size_t c = 0; c < fit->links.condition_count; c++)
    if (!read_value(fit, &fit->links.conditions[c], origin, options, &values[c], arena, error))
      return false;
  return ifit_take_fit_under(fit, linked, values, arena, error) ||
         ifit_fail_at(error, "%s", origin);
}

static bool check_known(const ifit_result *result, const char *origin, const ifit_options *options,
                        ifit_arena *arena, ifit_error *error) {
  for (const ifit_setting *s = ifit_options_get(options, "condition"); s;
       s = ifit_setting_next(s)) {
    bool known = false;
    for (size_t i = 0; i < result->fit_count; i++)
      known |= holds(&result->fits[i], s->name);
    const ifit_links_result *links = &result->fits->links;
    if (!known)
      return ifit_reject(error, "%s: %s does not depend on \"%.80s\"; %s%s", s->origin, origin,
                         s->name,
                         links->condition_count > 0 ? "its parameters are listed at "
                                                    : "no --link holds a condition",
                         ifit_conditions_text(links, arena));
  }
  return true;
}

const ifit_result *ifit_result_under(const ifit_result *result, const char *origin,
                                     const ifit_options *options, ifit_arena *arena,
                                     ifit_error *error) {
  result = ifit_result_of_specimen(result, origin, options, arena, error);
  if (!result || !check_known(result, origin, options, arena, error))
    return NULL;
  bool linked = false;
  for (size_t i = 0; i < result->fit_count; i++)
    linked |= result->fits[i].links.count > 0;
  if (!linked)
    return result;
  ifit_result *moved = IFIT_NEW(arena, ifit_result, 1);
  ifit_fit_result *fits = IFIT_NEW(arena, ifit_fit_result, result->fit_count);
  if (!moved || !fits) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  *moved = *result;
  moved->fits = fits;
  for (size_t i = 0; i < result->fit_count; i++) {
    fits[i] = result->fits[i];
    if (!take_under(&fits[i], origin, options, arena, error))
      return NULL;
  }
  return moved;
}

static bool gave_condition(const ifit_setting *setting, const ifit_fit_result *fit) {
  if (strcmp(setting->key->name, "set") == 0)
    return holds(fit, setting->name);
  return strcmp(setting->key->name, "radius") == 0 && ifit_size_condition(&fit->links) &&
         ifit_fit_radius(fit) == 0;
}

bool ifit_leave_out_conditions(const ifit_options **options, const ifit_fit_result *fit,
                               ifit_arena *arena, ifit_error *error) {
  const ifit_setting *condition = ifit_options_get(*options, "condition");
  const ifit_setting *specimen = ifit_options_get(*options, "specimen");
  if (!fit && specimen)
    return ifit_reject(error, "%s: only a fit has specimens; take one --from its result",
                       specimen->origin);
  if (!fit && condition)
    return ifit_reject(error,
                       "%s: only a law that was fitted with --link depends on conditions; "
                       "take one --from its result",
                       condition->origin);
  if (!fit || fit->links.count == 0 || !*options)
    return true;
  ifit_options *rest = IFIT_NEW(arena, ifit_options, 1);
  if (!rest)
    return ifit_no_memory(error);
  *rest = **options;
  rest->first = rest->last = NULL;
  for (const ifit_setting *s = (*options)->first; s; s = s->next) {
    ifit_setting *kept = gave_condition(s, fit) ? NULL : IFIT_NEW(arena, ifit_setting, 1);
    if (!kept)
      continue;
    *kept = *s;
    kept->next = NULL;
    *(rest->last ? &rest->last->next : &rest->first) = kept;
    rest->last = kept;
  }
  *options = rest;
  return !arena->failed || ifit_no_memory(error);
}
