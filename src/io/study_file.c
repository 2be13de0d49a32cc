#include "io/study_file.h"

#include "core/spelling.h"
#include "core/standard_input.h"
#include "io/law_store.h"

#include <string.h>

static const unsigned whole_study = IFIT_FOR_FIT | IFIT_FOR_COMPARISON;

typedef struct {
  ifit_study *study;
  ifit_arena arena;
  ifit_error *error;
} reader;

static const char *place(reader *r, const ifit_yaml *node) {
  const char *text = ifit_arena_printf(&r->arena, "%s, line %zu", r->study->path, node->line);
  return text ? text : r->study->path;
}

/* A relative path starts from the folder of the study file. */
static const char *beside_study(reader *r, const char *path) {
  const char *study = r->study->path, *slash = strrchr(study, '/');
  const bool as_it_is = *path == '/' || !*path || ifit_is_standard_input(path);
  const int folder = as_it_is || !slash ? 0 : (int)(slash - study) + 1;
  return ifit_arena_printf(&r->study->arena, "%.*s%s", folder, study, path);
}

static const char *scalar_text(const ifit_yaml *value) {
  return value->type == IFIT_YAML_SCALAR ? value->text : NULL;
}

/* A scalar, or a range [LOW, HIGH] as "LOW:HIGH". NULL for anything else. */
static const char *entry_text(reader *r, const ifit_yaml *value) {
  if (value->type != IFIT_YAML_LIST)
    return scalar_text(value);
  const ifit_yaml *low = value->child, *high = low ? low->next : NULL;
  if (!high || high->next || low->type != IFIT_YAML_SCALAR || high->type != IFIT_YAML_SCALAR)
    return NULL;
  return ifit_arena_printf(&r->arena, "%s:%s", low->text, high->text);
}

static bool add_definition(reader *r, ifit_options *options, const ifit_yaml *map) {
  ifit_error inner;
  const ifit_law *law = ifit_keep_law(map, &inner);
  if (!law)
    ifit_error_set(r->error, inner.status, "%s, %s", r->study->path, inner.message);
  return law && ifit_options_add_typed_law(options, law, law->source, place(r, map), r->error);
}

static bool add_value(reader *r, ifit_options *options, const ifit_key *key, const ifit_yaml *name,
                      const ifit_yaml *value) {
  const bool is_law = strcmp(key->name, "law") == 0;
  if (is_law && value->type == IFIT_YAML_MAP)
    return add_definition(r, options, value);
  const char *origin =
      ifit_arena_printf(&r->arena, "%s, %s", place(r, name ? name : value), key->name);
  const char *text = name ? entry_text(r, value) : scalar_text(value);
  if (text && (is_law || strcmp(key->name, "push-table") == 0 || strcmp(key->name, "out") == 0))
    text = beside_study(r, text);
  if (r->arena.failed || r->study->arena.failed)
    return ifit_no_memory(r->error);
  if (!text || (name && !*name->text))
    return ifit_reject(r->error, "%s: expected %s", origin,
                       name ? "a name with a value, or with a range [LOW, HIGH]"
                            : "a single value");
  return name ? ifit_options_add(options, (ifit_setting){key, name->text, text, origin}, r->error)
              : ifit_options_add_text(options, key, text, origin, r->error);
}

static bool add_setting(reader *r, ifit_options *options, const ifit_key *key,
                        const ifit_yaml *value) {
  const bool is_map = key->shape == IFIT_KEY_MAP || key->shape == IFIT_KEY_MAP_LIST;
  if (value->type == IFIT_YAML_MAP && is_map) {
    for (const ifit_yaml *name = value->child; name; name = name->next->next)
      if (!add_value(r, options, key, name, name->next))
        return false;
    return true;
  }
  if (value->type != IFIT_YAML_LIST || key->shape == IFIT_KEY_SINGLE)
    return add_value(r, options, key, NULL, value);
  for (const ifit_yaml *item = value->child; item; item = item->next)
    if (!add_value(r, options, key, NULL, item))
      return false;
  return true;
}

static bool reject_key(reader *r, const ifit_yaml *name, const char *own_key, unsigned uses) {
  ifit_spelling spelling = {.typed = name->text};
  ifit_spelling_offer(&spelling, own_key);
  ifit_offer_keys(&spelling, uses);
  return ifit_reject(r->error, "%s: unknown key \"%.80s\"; the nearest known key is \"%s\"",
                     place(r, name), name->text, spelling.nearest);
}

/* Reads a map's settings, and finds the one key that is not a flag. */
static bool read_map(reader *r, const ifit_yaml *map, const char *own_key, unsigned uses,
                     ifit_options *options, const ifit_yaml **own_value) {
  for (const ifit_yaml *name = map->child; name; name = name->next->next) {
    const bool is_own = strcmp(name->text, own_key) == 0;
    const ifit_key *key = ifit_key_find(name->text, NULL);
    if (!key && !is_own && name->next->aliased)
      continue; /* it only holds what is merged elsewhere */
    if (!key && !is_own)
      return reject_key(r, name, own_key, uses);
    for (const ifit_yaml *earlier = map->child; earlier != name; earlier = earlier->next->next)
      if (key ? ifit_key_find(earlier->text, NULL) == key : strcmp(earlier->text, own_key) == 0)
        return ifit_reject(r->error, "%s: the key \"%s\" is repeated from line %zu; give it once",
                           place(r, name), name->text, earlier->line);
    if (is_own)
      *own_value = name->next;
    else if (!(key->uses & uses))
      return ifit_reject(r->error, "%s: \"%s\" %s", place(r, name), name->text,
                         key->uses & whole_study
                             ? "belongs to the whole study, not to one experiment"
                             : "does not apply to a fit");
    else if (!add_setting(r, options, key, name->next))
      return false;
  }
  return true;
}

static bool read_experiment(reader *r, const ifit_yaml *item) {
  ifit_entry *entry = ifit_study_append(r->study, "", r->error);
  if (!entry)
    return ifit_fail_at(r->error, "%s", place(r, item));
  const ifit_yaml *file = item;
  if (item->type == IFIT_YAML_MAP &&
      !read_map(r, item, "file", IFIT_FOR_EXPERIMENT, &entry->options, &file))
    return false;
  if (!*file->text)
    return ifit_reject(r->error, "%s: an experiment needs a file, as in \"- file: data.csv\"",
                       place(r, file));
  entry->name = ifit_arena_printf(&r->study->arena, "%s", file->text);
  entry->origin = ifit_arena_printf(&r->study->arena, "%s", place(r, file));
  entry->path = beside_study(r, file->text);
  return !r->study->arena.failed || ifit_no_memory(r->error);
}

static bool read_study(reader *r, const ifit_yaml *root) {
  if (root->type != IFIT_YAML_MAP)
    return ifit_reject(r->error, "%s: %s; a study has keys such as \"model:\" and \"experiments:\"",
                       place(r, root),
                       root->child || *root->text ? "this is not a study" : "the file is empty");
  const ifit_yaml *experiments = NULL;
  if (!read_map(r, root, "experiments", whole_study | IFIT_FOR_EXPERIMENT, &r->study->options,
                &experiments))
    return false;
  if (!experiments)
    return true;
  if (experiments->type != IFIT_YAML_LIST)
    return ifit_reject(r->error, "%s: experiments must be a list, as in \"- file: data.csv\"",
                       place(r, experiments));
  for (const ifit_yaml *item = experiments->child; item; item = item->next)
    if (!read_experiment(r, item))
      return false;
  return true;
}

bool ifit_study_parse(ifit_study *study, const char *bytes, size_t length, ifit_error *error) {
  reader r = {study, .error = error};
  ifit_error syntax;
  const ifit_yaml *root = ifit_yaml_parse(bytes, length, &r.arena, &syntax);
  if (!root)
    ifit_error_set(error, syntax.status, "%s, %s", study->path, syntax.message);
  const bool read = root && read_study(&r, root);
  ifit_arena_free(&r.arena);
  return read;
}
