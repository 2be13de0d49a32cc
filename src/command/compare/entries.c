/* Reads the list of laws: "hunt-crossley,bw-shc:n=1:p=1.5". */
#include "command/compare/contest.h"
#include "io/law_settings.h"

#include <string.h>

static ifit_contender *add_law(ifit_contest *c, const ifit_law *law, const char *origin,
                               ifit_error *error) {
  if (c->count == IFIT_MOST_CONTENDERS) {
    (void)ifit_reject(error, "%s: at most %d laws can be compared", origin, IFIT_MOST_CONTENDERS);
    return NULL;
  }
  ifit_contender *contender = IFIT_NEW(&c->plan.arena, ifit_contender, 1);
  if (!contender) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  contender->law = law;
  contender->origin = origin;
  return c->contenders[c->count++] = contender;
}

static bool add_every_law(ifit_contest *c, const char *origin, ifit_error *error) {
  for (size_t i = 0; ifit_law_offered(&c->plan.options, i); i++)
    if (!add_law(c, ifit_law_offered(&c->plan.options, i), origin, error))
      return false;
  return true;
}

/* A word names a law or all of them, or fixes a parameter of the law before it. */
static bool read_word(ifit_contest *c, const char *word, bool after_colon, const char *origin,
                      ifit_error *error) {
  if (!after_colon && strcmp(word, "all") == 0)
    return add_every_law(c, origin, error);
  if (strcspn(word, "([{") < strcspn(word, "="))
    return ifit_reject(error,
                       "%s: \"%.80s\" is not a law; write a variant with colons, as in "
                       "bw-shc:n=1:p=1.5",
                       origin, word);
  if (after_colon || (strchr(word, '=') && c->count > 0))
    return ifit_options_add_text(&c->contenders[c->count - 1]->own, ifit_key_find("fix", NULL),
                                 word, origin, error);
  const ifit_law *law = ifit_law_named(&c->plan.options, word, error);
  return law ? add_law(c, law, origin, error) != NULL : ifit_fail_at(error, "%s", origin);
}

static bool read_list(ifit_contest *c, const ifit_setting *setting, ifit_error *error) {
  bool after_colon = false;
  for (const char *at = setting->value;; at++) {
    const size_t length = strcspn(at, ",:");
    const char *word = ifit_arena_trimmed(&c->plan.arena, at, length);
    if (!word)
      return ifit_no_memory(error);
    if (!read_word(c, word, after_colon, setting->origin, error))
      return false;
    at += length;
    if (!*at)
      return true;
    after_colon = *at == ':';
  }
}

static bool name_contender(ifit_contender *contender, ifit_arena *arena) {
  ifit_text values = {0};
  for (const ifit_setting *s = contender->own.first; s; s = s->next)
    ifit_text_printf(&values, "%s%s = %s", values.length ? ", " : "", s->name, s->value);
  const char *law = contender->law->name;
  contender->label = values.data ? ifit_arena_printf(arena, "%s, %s", law, values.data) : law;
  contender->name = values.data ? ifit_arena_printf(arena, "%s (%s)", law, values.data) : law;
  const bool named = !values.failed && !arena->failed;
  ifit_text_free(&values);
  return named;
}

static bool check_contender(const ifit_contest *c, int index, ifit_error *error) {
  const ifit_contender *contender = c->contenders[index];
  for (int i = 0; i < index; i++)
    if (strcmp(c->contenders[i]->label, contender->label) == 0)
      return ifit_reject(error, "%s: \"%.80s\" is repeated; give it once", contender->origin,
                         contender->label);
  ifit_limits limits;
  return ifit_limits_read(&limits, contender->law, c->plan.mass, &contender->own, error);
}

/* Flags replace a study's list. A study's `model` is for `fit`, and does not narrow a comparison.
 */
static bool find_list(const ifit_contest *c, const ifit_setting **list, ifit_error *error) {
  const ifit_setting *one = ifit_options_get(c->flags, "model");
  const ifit_setting *several = ifit_options_get(c->flags, "models");
  *list = several ? several : one ? one : ifit_options_get(&c->plan.options, "models");
  return !(one && several) ||
         ifit_reject(error, "--model and --models both name laws; list them all under --models");
}

bool ifit_contest_enter(ifit_contest *c, ifit_error *error) {
  const ifit_setting *list = NULL;
  if (!find_list(c, &list, error))
    return false;
  if (!list && !add_every_law(c, "--models", error))
    return false;
  for (; list; list = ifit_setting_next(list))
    if (!read_list(c, list, error))
      return false;
  for (int i = 0; i < c->count; i++) {
    if (!name_contender(c->contenders[i], &c->plan.arena))
      return ifit_no_memory(error);
    if (!check_contender(c, i, error))
      return false;
  }
  return true;
}
