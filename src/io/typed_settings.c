#include "io/typed_settings.h"

#include "core/escape.h"
#include "core/words.h"
#include "io/json.h"
#include "result/phrase.h"

#include <math.h>
#include <string.h>

bool ifit_shapes_result(const ifit_key *key) {
  return !ifit_word_in("out threads force", key->name, strlen(key->name));
}

const char *ifit_path_as_text(const char *path, ifit_arena *arena) {
  if (!path)
    return NULL;
  const char *valid = ifit_arena_valid_text(arena, path);
  const bool is_utf8 = valid && strcmp(valid, path) == 0;
  ifit_text text = {0};
  for (const unsigned char *at = (const unsigned char *)path; *at; at++)
    if (*at < ' ' || *at == '\\' || *at == 0x7f || (*at > 0x7f && !is_utf8))
      ifit_text_printf(&text, "\\%03o", *at);
    else
      ifit_text_append(&text, (const char *)at, 1);
  return ifit_keep(arena, &text);
}

const char *ifit_path_from_text(const char *text, ifit_arena *arena) {
  ifit_text path = {0};
  for (const char *at = text; *at; at++) {
    char byte = *at;
    if (byte == '\\' && strspn(at + 1, "01234567") >= 3) {
      byte = (char)((at[1] - '0') << 6 | (at[2] - '0') << 3 | (at[3] - '0'));
      at += 3;
    }
    ifit_text_append(&path, &byte, 1);
  }
  return ifit_keep(arena, &path);
}

ifit_typed_paths ifit_study_paths(const ifit_study *study, ifit_arena *arena) {
  ifit_typed_paths paths = {0, IFIT_NEW(arena, const char *, study->count)};
  for (const ifit_entry *entry = study->first; entry && paths.items; entry = entry->next) {
    if (!entry->path)
      return (ifit_typed_paths){0};
    paths.items[paths.count++] = ifit_path_as_text(entry->path, arena);
  }
  return paths;
}

ifit_typed_settings ifit_options_as_typed(const ifit_options *options, unsigned uses,
                                          ifit_arena *arena) {
  size_t most = 0;
  for (const ifit_setting *s = options->first; s; s = s->next)
    most++;
  ifit_typed_settings typed = {0, IFIT_NEW(arena, ifit_typed_setting, most)};
  for (const ifit_setting *s = options->first; s && typed.items; s = s->next) {
    const char *key = s->key->name;
    if ((s->key->uses & uses) && ifit_shapes_result(s->key))
      typed.items[typed.count++] = (ifit_typed_setting){key, ifit_arena_valid_text(arena, s->name),
                                                        ifit_arena_valid_text(arena, s->value),
                                                        s->key->shape == IFIT_KEY_LIST};
  }
  return typed;
}

static bool add_item(ifit_typed_settings *settings, ifit_typed_setting item, const json_t *value,
                     ifit_arena *arena) {
  if (!json_is_string(value))
    return false;
  settings->items[settings->count++] = (ifit_typed_setting){
      ifit_arena_printf(arena, "%s", item.key), ifit_arena_printf(arena, "%s", item.name),
      ifit_arena_printf(arena, "%s", json_string_value(value)), item.listed};
  return true;
}

static bool read_key(ifit_typed_settings *settings, const char *key, json_t *json,
                     ifit_arena *arena) {
  if (!json_is_array(json) && !json_is_object(json))
    return add_item(settings, (ifit_typed_setting){key, ""}, json, arena);
  for (size_t i = 0; i < json_array_size(json); i++)
    if (!add_item(settings, (ifit_typed_setting){key, "", .listed = true}, json_array_get(json, i),
                  arena))
      return false;
  for (void *entry = json_object_iter(json); entry; entry = json_object_iter_next(json, entry))
    if (!add_item(settings, (ifit_typed_setting){key, json_object_iter_key(entry)},
                  json_object_iter_value(entry), arena))
      return false;
  return true;
}

static bool read_settings(json_t *json, void *value, ifit_arena *arena) {
  ifit_typed_settings *settings = value;
  size_t most = 0;
  for (void *entry = json_object_iter(json); entry; entry = json_object_iter_next(json, entry)) {
    const json_t *items = json_object_iter_value(entry);
    most += 1 + json_array_size(items) + json_object_size(items);
  }
  settings->items = IFIT_NEW(arena, ifit_typed_setting, most);
  if (!settings->items)
    return false;
  for (void *entry = json_object_iter(json); entry; entry = json_object_iter_next(json, entry))
    if (!read_key(settings, json_object_iter_key(entry), json_object_iter_value(entry), arena))
      return false;
  return json_is_object(json);
}

static json_t *member(json_t *object, const char *key, json_t *(*create)(void)) {
  if (!json_object_get(object, key))
    json_object_set_new(object, key, create());
  return json_object_get(object, key);
}

static json_t *write_settings(const void *value) {
  const ifit_typed_settings *settings = value;
  json_t *json = json_object();
  for (size_t i = 0; i < settings->count; i++) {
    const ifit_typed_setting *s = &settings->items[i];
    if (s->listed)
      json_array_append_new(member(json, s->key, json_array), json_string(s->value));
    else if (*s->name)
      json_object_set_new(member(json, s->key, json_object), s->name, json_string(s->value));
    else
      json_object_set_new(json, s->key, json_string(s->value));
  }
  return json;
}

const ifit_json_custom ifit_typed_settings_json = {
    "an object, each of whose values is text, or a list or an object of texts", read_settings,
    write_settings};

double ifit_typed_diameter(const ifit_typed_settings *settings) {
  double diameter = 0;
  for (size_t i = 0; i < settings->count; i++)
    if (strcmp(settings->items[i].key, "diameter") == 0 &&
        ifit_quantity_parse(settings->items[i].value, IFIT_LENGTH, &diameter, NULL))
      return fmax(0, diameter);
  return 0;
}
