#include "io/compared_laws.h"

#include "io/constraint_settings.h"
#include "io/law_settings.h"
#include "io/limit_settings.h"
#include "io/link_settings.h"

#include <string.h>

typedef struct {
  ifit_compared_laws *laws;
  const ifit_options *options, *flags;
  double mass;
  const ifit_fit_settings *settings;
  ifit_arena *arena;
} reader;

static ifit_compared_law *add_law(const reader *r, const ifit_law *law, const char *origin,
                                  ifit_error *error) {
  if (r->laws->count == IFIT_MOST_COMPARED) {
    (void)ifit_reject(error, "%s: at most %d laws can be compared", origin, IFIT_MOST_COMPARED);
    return NULL;
  }
  ifit_compared_law *item = IFIT_NEW(r->arena, ifit_compared_law, 1);
  if (!item) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  item->law = law;
  item->origin = origin;
  return r->laws->items[r->laws->count++] = item;
}

static bool add_every_law(const reader *r, const char *origin, ifit_error *error) {
  for (size_t i = 0; ifit_law_offered(r->options, i); i++)
    if (!add_law(r, ifit_law_offered(r->options, i), origin, error))
      return false;
  return true;
}

/* A word names a law or all of them, or fixes a parameter of the law before it. */
static bool read_word(const reader *r, const char *word, bool after_colon, const char *origin,
                      ifit_error *error) {
  if (!after_colon && strcmp(word, "all") == 0)
    return add_every_law(r, origin, error);
  if (strcspn(word, "([{") < strcspn(word, "="))
    return ifit_reject(error,
                       "%s: \"%.80s\" is not a law; write a variant with colons, as in "
                       "LAW:n=1:p=1.5",
                       origin, word);
  if (after_colon || (strchr(word, '=') && r->laws->count > 0))
    return ifit_options_add_text(&r->laws->items[r->laws->count - 1]->variant,
                                 ifit_key_find("fix", NULL), word, origin, error);
  const ifit_law *law = ifit_law_named(r->options, word, error);
  return law ? add_law(r, law, origin, error) != NULL : ifit_fail_at(error, "%s", origin);
}

static bool read_list(const reader *r, const ifit_setting *setting, ifit_error *error) {
  bool after_colon = false;
  for (const char *at = setting->value;; at++) {
    const size_t length = strcspn(at, ",:");
    const char *word = ifit_arena_trimmed(r->arena, at, length);
    if (!word)
      return ifit_no_memory(error);
    if (!read_word(r, word, after_colon, setting->origin, error))
      return false;
    at += length;
    if (!*at)
      return true;
    after_colon = *at == ':';
  }
}

static bool name_law(ifit_compared_law *item, ifit_arena *arena) {
  ifit_text values = {0};
  for (const ifit_setting *s = item->variant.first; s; s = s->next)
    ifit_text_printf(&values, "%s%s = %s", values.length ? ", " : "", s->name, s->value);
  const char *law = item->law->name;
  item->label = values.data ? ifit_arena_printf(arena, "%s, %s", law, values.data) : law;
  item->name = values.data ? ifit_arena_printf(arena, "%s (%s)", law, values.data) : law;
  const bool named = !values.failed && !arena->failed;
  ifit_text_free(&values);
  return named;
}

static bool check_law(const reader *r, int index, ifit_error *error) {
  const ifit_compared_law *item = r->laws->items[index];
  for (int i = 0; i < index; i++)
    if (strcmp(r->laws->items[i]->label, item->label) == 0)
      return ifit_reject(error, "%s: \"%.80s\" is repeated; give it once", item->origin,
                         item->label);
  ifit_limits limits;
  ifit_contact blank = ifit_blank_contact(item->law, r->mass);
  blank.radius = r->settings->radius;
  return ifit_limits_read_for(&limits, &blank, &item->variant, error);
}

/* Flags replace a study's list. A study's `model` is for `fit`, and does not narrow a comparison.
 */
static bool find_list(const reader *r, const ifit_setting **list, ifit_error *error) {
  const ifit_setting *one =
      ifit_asks_best_law(r->flags) ? NULL : ifit_options_get(r->flags, "model");
  const ifit_setting *several = ifit_options_get(r->flags, "models");
  *list = several ? several : one ? one : ifit_options_get(r->options, "models");
  return !(one && several) ||
         ifit_reject(error, "--model and --models both name laws; list them all under --models");
}

static bool list_laws(const reader *r, const ifit_setting *list, ifit_error *error) {
  r->laws->listed = list != NULL;
  if (!list && !add_every_law(r, "--models", error))
    return false;
  for (; list; list = ifit_setting_next(list))
    if (!read_list(r, list, error))
      return false;
  for (int i = 0; i < r->laws->count; i++) {
    if (!name_law(r->laws->items[i], r->arena))
      return ifit_no_memory(error);
    if (!check_law(r, i, error))
      return false;
  }
  return true;
}

static const char *const limit_keys[] = {"fix",        "bound", "start", "prior",
                                         "constraint", "link",  NULL};

/* A word that is no law's parameter is left for the constraint's parser to judge. */
bool ifit_limit_concerns(const ifit_setting *limit, const ifit_law *law,
                         const ifit_options *options) {
  if (*limit->name && strcmp(limit->key->name, "link") != 0 &&
      ifit_links_hold(options, law, limit->name))
    return true;
  if (*limit->name)
    return ifit_law_takes(law, limit->name);
  for (size_t i = 0; ifit_law_offered(options, i); i++)
    if (ifit_constraint_is_foreign(limit, law, ifit_law_offered(options, i)))
      return false;
  return true;
}

/* The options under which `fit` would fit the same law. */
static bool choose_options(const reader *r, ifit_compared_law *item, ifit_error *error) {
  ifit_options *options = &item->options;
  if (!ifit_options_merge(options, r->options, error))
    return false;
  ifit_options_remove(options, "model", NULL);
  ifit_options_remove(options, "models", NULL);
  for (const char *const *key = limit_keys; *key; key++) {
    ifit_options_remove(options, *key, NULL);
    for (const ifit_setting *s = ifit_options_get(r->options, *key); s; s = ifit_setting_next(s))
      if (ifit_limit_concerns(s, item->law, r->options) && !ifit_options_add(options, *s, error))
        return false;
  }
  return ifit_options_override(options, &item->variant, error) &&
         ifit_options_add_text(options, ifit_key_find("model", NULL), item->law->name, item->origin,
                               error);
}

/* A limit that leaves no law to obey it is a mistake, and not the failure of some laws. */
static bool check_obeyed(const reader *r, const ifit_setting *limit, ifit_error *error) {
  const ifit_error *refusal = NULL;
  for (int i = r->laws->count; i-- > 0;) {
    const ifit_compared_law *item = r->laws->items[i];
    if (!ifit_limit_concerns(limit, item->law, r->options))
      continue;
    if (item->refusal.status == IFIT_OK)
      return true;
    refusal = &item->refusal;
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

static bool read_laws(const reader *r, const ifit_setting *list, ifit_error *error) {
  if (!list_laws(r, list, error))
    return false;
  for (int i = 0; i < r->laws->count; i++) {
    ifit_compared_law *item = r->laws->items[i];
    if (!choose_options(r, item, error))
      return false;
    (void)ifit_law_choice_read(&item->choice, &item->options, r->mass, r->settings, &item->refusal);
  }
  return true;
}

static void mark_implied(const reader *r, const ifit_setting *limit) {
  ifit_compared_law *only = NULL;
  int count = 0;
  for (int i = 0; i < r->laws->count; i++)
    if (ifit_limit_concerns(limit, r->laws->items[i]->law, r->options)) {
      only = r->laws->items[i];
      count++;
    }
  if (count == 1)
    only->implied = true;
}

bool ifit_compared_laws_read(ifit_compared_laws *laws, const ifit_fit_settings *settings,
                             const ifit_options *flags, double mass, ifit_arena *arena,
                             ifit_error *error) {
  const reader r = {laws, settings->options, flags, mass, settings, arena};
  const ifit_setting *list = NULL;
  if (!find_list(&r, &list, error) || !read_laws(&r, list, error))
    return false;
  for (const char *const *key = limit_keys; *key; key++)
    for (const ifit_setting *s = ifit_options_get(r.options, *key); s; s = ifit_setting_next(s)) {
      if (!check_obeyed(&r, s, error))
        return false;
      mark_implied(&r, s);
    }
  return true;
}

bool ifit_usual_laws_read(ifit_compared_laws *laws, const ifit_fit_settings *settings, double mass,
                          ifit_arena *arena, ifit_error *error) {
  return read_laws(&(reader){laws, settings->options, NULL, mass, settings, arena}, NULL, error);
}

void ifit_compared_laws_free(ifit_compared_laws *laws) {
  for (int i = 0; i < laws->count; i++) {
    ifit_arena_free(&laws->items[i]->variant.arena);
    ifit_arena_free(&laws->items[i]->options.arena);
  }
}
