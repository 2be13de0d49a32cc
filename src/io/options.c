#include "io/options.h"

#include "core/text.h"
#include "io/law_store.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SETTINGS = 1000 };

ifit_options *ifit_options_new(void) {
  return calloc(1, sizeof(ifit_options));
}

void ifit_options_free(ifit_options *options) {
  if (options)
    ifit_arena_free(&options->arena);
  free(options);
}

void ifit_options_on_progress(ifit_options *options, ifit_progress_handler *handler,
                              void *context) {
  options->on_progress = handler;
  options->progress_context = context;
}

void ifit_options_on_warning(ifit_options *options, ifit_warning_handler *handler, void *context) {
  options->on_warning = handler;
  options->warning_context = context;
}

static const char *copy(ifit_options *options, const char *string) {
  return ifit_arena_trimmed(&options->arena, string, strlen(string));
}

bool ifit_options_add(ifit_options *options, ifit_setting setting, ifit_error *error) {
  ifit_setting *added = IFIT_NEW(&options->arena, ifit_setting, 1);
  setting.name = copy(options, setting.name ? setting.name : "");
  setting.value = copy(options, setting.value);
  setting.origin = copy(options, setting.origin);
  setting.next = NULL;
  if (options->arena.failed)
    return ifit_no_memory(error);
  if (!*setting.value)
    return ifit_reject(error, "%s: %s%sneeds a value, as in %s", setting.origin, setting.name,
                       *setting.name ? " " : "", setting.key->placeholder);
  size_t count = 0;
  for (const ifit_setting *old = options->first; old; old = old->next, count++)
    if (old->key == setting.key && old->key->shape != IFIT_KEY_LIST &&
        strcmp(old->name, setting.name) == 0)
      return ifit_reject(error, "%s: \"%.80s\" is repeated; give it once", setting.origin,
                         *setting.name ? setting.name : setting.key->name);
  if (count >= MOST_SETTINGS)
    return ifit_reject(error, "%s: more than %d settings", setting.origin, MOST_SETTINGS);
  *added = setting;
  *(options->last ? &options->last->next : &options->first) = added;
  options->last = added;
  return true;
}

bool ifit_options_add_typed_law(ifit_options *options, const ifit_law *law, const char *value,
                                const char *origin, ifit_error *error) {
  if (!ifit_check_namesake(law, error))
    return ifit_fail_at(error, "%s %.200s", origin, value);
  for (const ifit_attached_law *other = options->laws; other; other = other->next)
    if (strcmp(other->name, law->name) == 0 && other->law != law)
      return ifit_reject(error, "%s %.200s: another law is already named %s", origin, value,
                         law->name);
  options->default_law = law;
  const ifit_setting setting = {ifit_key_find("law", NULL), .value = value, .origin = origin};
  return ifit_options_attach(options, law->name, law, error) &&
         ifit_options_add(options, setting, error);
}

/* A law's file is read at once, so that what follows can use its names. The definition may stand
 * in braces in the place of a path, which is how a command repeats one from a study. */
static bool add_law_file(ifit_options *options, const char *path, const char *origin,
                         ifit_error *error) {
  const ifit_law *law = *path == '{' ? ifit_keep_law_text(path, strlen(path), error)
                                     : ifit_keep_law_file(path, error);
  return law ? ifit_options_add_typed_law(options, law, path, origin, error)
             : ifit_fail_at(error, "%s", origin);
}

bool ifit_options_add_text(ifit_options *options, const ifit_key *key, const char *text,
                           const char *origin, ifit_error *error) {
  ifit_setting setting = {.key = key, .value = text, .origin = origin};
  if (strcmp(key->name, "law") == 0 && *text)
    return add_law_file(options, text, origin, error);
  if (key->shape == IFIT_KEY_SINGLE || key->shape == IFIT_KEY_LIST)
    return ifit_options_add(options, setting, error);
  for (const char *item = text;; item++) {
    const size_t length = key->shape == IFIT_KEY_MAP_LIST ? strcspn(item, ",") : strlen(item);
    const char *equals = memchr(item, '=', length);
    const bool is_none =
        strstr(key->placeholder, "|none") && length == 4 && strncmp(item, "none", 4) == 0;
    if ((!equals || equals == item) && !is_none)
      return ifit_reject(error, "%s: \"%.*s\" is not of the form %s", origin,
                         length < 80 ? (int)length : 80, item, key->placeholder);
    /* Where a map allows it, a bare `none` is short for `others=none`. */
    const char *value = is_none ? item : equals + 1;
    setting.name =
        is_none ? "others" : ifit_arena_trimmed(&options->arena, item, (size_t)(equals - item));
    setting.value = ifit_arena_trimmed(&options->arena, value, length - (size_t)(value - item));
    if (options->arena.failed)
      return ifit_no_memory(error);
    if (!ifit_options_add(options, setting, error))
      return false;
    item += length;
    if (!*item)
      return true;
  }
}

bool ifit_options_set(ifit_options *options, const char *key, const char *value,
                      ifit_error *error) {
  if (!options || !key || !value)
    return ifit_reject(error, "ifit_options_set needs options, a key and a value");
  const ifit_key *known = ifit_key_find(key, error);
  if (!known)
    return ifit_fail_at(error, "--%.80s", key);
  const char *origin = ifit_arena_printf(&options->arena, "--%s", known->name);
  return origin ? ifit_options_add_text(options, known, value, origin, error)
                : ifit_no_memory(error);
}

static const ifit_setting *first_of(const ifit_setting *setting, const char *key) {
  while (setting && strcmp(setting->key->name, key) != 0)
    setting = setting->next;
  return setting;
}

const ifit_setting *ifit_options_get(const ifit_options *options, const char *key) {
  return options ? first_of(options->first, key) : NULL;
}

const ifit_setting *ifit_setting_next(const ifit_setting *setting) {
  return first_of(setting->next, setting->key->name);
}

void ifit_options_remove(ifit_options *options, const char *key, const char *name) {
  options->last = NULL;
  for (ifit_setting **link = &options->first; *link;) {
    if (strcmp((*link)->key->name, key) == 0 && (!name || strcmp((*link)->name, name) == 0)) {
      *link = (*link)->next;
    } else {
      options->last = *link;
      link = &(*link)->next;
    }
  }
}

bool ifit_options_attach(ifit_options *options, const char *name, const struct ifit_law *law,
                         ifit_error *error) {
  ifit_attached_law **link = &options->laws;
  while (*link && strcmp((*link)->name, name) != 0)
    link = &(*link)->next;
  if (!*link)
    *link = IFIT_NEW(&options->arena, ifit_attached_law, 1);
  if (!*link)
    return ifit_no_memory(error);
  **link = (ifit_attached_law){name, law, (*link)->next};
  return true;
}

bool ifit_options_merge(ifit_options *options, const ifit_options *top, ifit_error *error) {
  /* A law that is typed on top is the one that is meant, unless a model is named there too. */
  if (top && top->default_law)
    ifit_options_remove(options, "model", NULL);
  for (const ifit_attached_law *own = top ? top->laws : NULL; own; own = own->next)
    if (!ifit_options_attach(options, own->name, own->law, error))
      return false;
  if (top && top->default_law)
    options->default_law = top->default_law;
  if (ifit_options_get(top, "from"))
    options->source = top->source;
  for (const ifit_setting *setting = top ? top->first : NULL; setting; setting = setting->next) {
    if (setting->key->shape != IFIT_KEY_LIST)
      ifit_options_remove(options, setting->key->name, setting->name);
    if (!ifit_options_add(options, *setting, error))
      return false;
  }
  return true;
}

bool ifit_options_check_uses(const ifit_options *options, unsigned uses, const char *task,
                             ifit_error *error) {
  for (const ifit_setting *s = options ? options->first : NULL; s; s = s->next)
    if (!(ifit_key_uses(s->key) & uses))
      return ifit_reject(error, "%s: this setting does not apply to %s", s->origin, task);
  return true;
}

bool ifit_options_choice(const ifit_options *options, const char *key, const char *const *names,
                         int *index, ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, key);
  if (!setting)
    return true;
  for (int i = 0; names[i]; i++)
    if (strcmp(setting->value, names[i]) == 0) {
      *index = i;
      return true;
    }
  ifit_text known = {0};
  for (int i = 0; names[i]; i++)
    ifit_text_join(&known, ", ", names[i]);
  (void)ifit_reject(error, "%s: \"%.80s\" is not one of: %s", setting->origin, setting->value,
                    ifit_text_view(&known));
  ifit_text_free(&known);
  return false;
}

bool ifit_options_integer(const ifit_options *options, const char *key, long long low,
                          long long high, long long *value, ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, key);
  if (!setting)
    return true;
  char *end = NULL;
  errno = 0;
  const long long parsed = strtoll(setting->value, &end, 10);
  if (*end || errno || parsed < low || parsed > high)
    return ifit_reject(error, "%s: \"%.80s\" is not a whole number from %lld to %lld",
                       setting->origin, setting->value, low, high);
  *value = parsed;
  return true;
}

bool ifit_options_quantity(const ifit_options *options, const char *key, ifit_dimension dimension,
                           ifit_sign sign, double *value, ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, key);
  if (!setting)
    return true;
  if (!ifit_quantity_parse(setting->value, dimension, value, error))
    return ifit_fail_at(error, "%s", setting->origin);
  if ((sign != IFIT_ANY_SIGN && *value < 0) || (sign == IFIT_POSITIVE && *value == 0))
    return ifit_reject(error, "%s: \"%.80s\" must be %s", setting->origin, setting->value,
                       sign == IFIT_POSITIVE ? "above 0" : "0 or more");
  return true;
}

bool ifit_options_stated(const ifit_options *options, const char *key, ifit_dimension dimension,
                         ifit_sign sign, ifit_stated *stated, ifit_error *error) {
  stated->setting = ifit_options_get(options, key);
  return ifit_options_quantity(options, key, dimension, sign, &stated->value, error);
}

ifit_listener ifit_options_listener(const ifit_options *options) {
  if (!options)
    return (ifit_listener){0};
  return (ifit_listener){options->on_progress, options->on_warning, options->progress_context,
                         options->warning_context};
}
