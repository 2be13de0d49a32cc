/* A setting from several values, which the key's own placeholder says how to spell. */
#include "core/text.h"
#include "io/options.h"

#include <string.h>

static bool is_map(const ifit_key *key) {
  return key->shape == IFIT_KEY_MAP || key->shape == IFIT_KEY_MAP_LIST;
}

/* What stands between the values of one setting; NULL if it cannot take that many. */
static const char *separator_of(const ifit_key *key, size_t count) {
  if (count == 1)
    return "";
  if (strstr(key->placeholder, "LIST") || (!is_map(key) && strstr(key->placeholder, ",...")))
    return ",";
  return count == 2 && strchr(key->placeholder, ':') ? ":" : NULL;
}

static bool set_each(ifit_options *options, const char *key, const char *const *items, size_t count,
                     ifit_error *error) {
  for (size_t i = 0; i < count; i++)
    if (!ifit_options_set(options, key, items[i], error))
      return false;
  return true;
}

bool ifit_options_set_items(ifit_options *options, const char *key, const char *name,
                            const char *const *items, size_t count, ifit_error *error) {
  bool complete = options && key && (items || count == 0);
  for (size_t i = 0; complete && i < count; i++)
    complete = items[i] != NULL;
  if (!complete)
    return ifit_reject(error, "ifit_options_set_items needs options, a key and values");
  const ifit_key *known = ifit_key_find(key, error);
  if (!known)
    return ifit_fail_at(error, "--%.80s", key);
  if (!name && known->shape != IFIT_KEY_SINGLE && count > 0)
    return set_each(options, key, items, count, error);
  if (name && !(*name && is_map(known)))
    return ifit_reject(error, "--%s: it takes %s, and no entry named \"%.80s\"", known->name,
                       known->placeholder, name);
  const char *separator = count > 0 ? separator_of(known, count) : NULL;
  if (!separator)
    return ifit_reject(error, "--%s: it takes %s, and not a list of %zu values", known->name,
                       known->placeholder, count);
  ifit_text value = {0};
  for (size_t i = 0; i < count; i++)
    ifit_text_printf(&value, "%s%s", i > 0 ? separator : "", items[i]);
  const ifit_setting setting = {known, name, ifit_text_view(&value),
                                ifit_arena_printf(&options->arena, "--%s", known->name)};
  const bool added = setting.origin && !value.failed ? ifit_options_add(options, setting, error)
                                                     : ifit_no_memory(error);
  ifit_text_free(&value);
  return added;
}
