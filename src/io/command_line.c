#include "io/command_line.h"

#include "core/digest.h"
#include "core/escape.h"
#include "io/typed_settings.h"
#include "result/phrase.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_LENGTH = 88 };

typedef struct {
  const ifit_spelt_study *study;
  ifit_text text;
  ifit_arena *arena;
} speller;

static bool is_printable(const char *word, ifit_arena *arena) {
  const char *valid = ifit_arena_valid_text(arena, word);
  for (const char *at = word; *at; at++)
    if ((unsigned char)*at < ' ' || *at == 0x7f)
      return false;
  return valid && strcmp(valid, word) == 0;
}

/* What a page or a terminal cannot show is left for the shell's printf to make. */
static void add_quoted(ifit_text *text, const char *word, ifit_arena *arena) {
  if (is_printable(word, arena)) {
    ifit_text_shell(text, word);
    return;
  }
  ifit_text pattern = {0};
  for (const char *at = ifit_path_as_text(word, arena); *at; at++)
    if (*at == '%' || *at == '-')
      ifit_text_printf(&pattern, "\\%03o", (unsigned)*at);
    else
      ifit_text_append(&pattern, at, 1);
  ifit_text_add(text, "\"$(printf ");
  ifit_text_shell(text, ifit_keep(arena, &pattern));
  ifit_text_add(text, ")\"");
}

/* Adds a word, after its flag unless that is NULL, on a new line if this one is full. */
static void add_argument(speller *s, const char *flag, const char *word) {
  ifit_text quoted = {0};
  if (flag) {
    const bool looks_like_flag = strncmp(word, "--", 2) == 0 || strcmp(word, "-h") == 0;
    ifit_text_add(&quoted, "--");
    ifit_text_shell(&quoted, flag);
    ifit_text_add(&quoted, looks_like_flag ? "=" : " ");
  }
  add_quoted(&quoted, word, s->arena);
  const char *line = strrchr(ifit_text_view(&s->text), '\n');
  const size_t used = line ? strlen(line) : s->text.length;
  const bool wraps = !s->study->one_line && used + quoted.length > LINE_LENGTH;
  ifit_text_printf(&s->text, "%s%s", wraps ? " \\\n  " : " ", ifit_keep(s->arena, &quoted));
}

static void add_files_and_flags(speller *s) {
  ifit_text_printf(&s->text, "impactfit %s", s->study->verb);
  for (size_t i = 0; i < s->study->count; i++) {
    const char *path = s->study->experiments[i].path;
    add_argument(s, NULL, *path == '-' ? ifit_phrase(s->arena, "./%s", path) : path);
  }
  const char *key = NULL, *name = NULL;
  json_t *value = NULL, *entry = NULL;
  json_object_foreach(s->study->settings, key, value) {
    if (json_is_string(value))
      add_argument(s, key, json_string_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
      add_argument(s, key, json_string_value(json_array_get(value, i)));
    json_object_foreach(value, name, entry) {
      add_argument(s, key, ifit_phrase(s->arena, "%s=%s", name, json_string_value(entry)));
    }
  }
}

/* A list of speeds is dealt out among the experiments, and only as a flag. */
static bool deals_speeds(const ifit_spelt_study *study) {
  return strpbrk(ifit_json_text(study->settings, "speed"), ",:") != NULL;
}

/* The settings of an experiment that the study's do not give it, as a new object. */
static json_t *own_settings(const speller *s, size_t index) {
  json_t *own = ifit_typed_settings_json.write(&s->study->experiments[index].settings);
  s->arena->failed |= !own;
  if (deals_speeds(s->study))
    json_object_del(own, "speed");
  const char *key = NULL;
  json_t *shared = NULL;
  json_object_foreach(s->study->settings, key, shared) {
    json_t *value = json_object_get(own, key);
    if (json_equal(value, shared)) {
      json_object_del(own, key);
      continue;
    }
    /* An experiment's list adds to the study's. */
    for (size_t i = json_array_size(value); i-- > 0;)
      for (size_t j = 0; j < json_array_size(shared); j++)
        if (json_equal(json_array_get(value, i), json_array_get(shared, j))) {
          json_array_remove(value, i);
          break;
        }
  }
  return own;
}

static bool flags_suffice(const speller *s) {
  size_t differences = 0;
  for (size_t i = 0; i < s->study->count; i++) {
    json_t *own = own_settings(s, i);
    differences += json_object_size(own);
    json_decref(own);
  }
  return differences == 0;
}

/* JSON on one line is YAML too, and no line of it can end the shell's document. */
static void add_yaml_entry(ifit_text *text, const char *before, const char *key,
                           const json_t *value) {
  char *dumped = json_dumps(value, JSON_ENCODE_ANY);
  ifit_text_add(text, before);
  ifit_text_shell(text, key);
  ifit_text_printf(text, ": %s", dumped ? dumped : "");
  text->failed |= !dumped;
  free(dumped);
}

static void add_yaml_experiment(ifit_text *yaml, const speller *s, size_t index) {
  json_t *file = ifit_json_string(s->study->experiments[index].path), *value = NULL;
  json_t *own = own_settings(s, index);
  add_yaml_entry(yaml, "{", "file", file);
  const char *key = NULL;
  json_object_foreach(own, key, value) {
    add_yaml_entry(yaml, ", ", key, value);
  }
  ifit_text_add(yaml, "}");
  json_decref(file);
  json_decref(own);
}

static const char *study_yaml(const speller *s) {
  const bool flows = s->study->one_line;
  ifit_text yaml = {0};
  ifit_text_add(&yaml, flows ? "{" : "");
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(s->study->settings, key, value) {
    if (strcmp(key, "speed") == 0 && deals_speeds(s->study))
      continue;
    add_yaml_entry(&yaml, "", key, value);
    ifit_text_add(&yaml, flows ? ", " : "\n");
  }
  ifit_text_add(&yaml, flows ? "experiments: [" : "out: out/repeat\nexperiments:");
  for (size_t i = 0; i < s->study->count; i++) {
    ifit_text_add(&yaml, !flows ? "\n  - " : i > 0 ? ", " : "");
    add_yaml_experiment(&yaml, s, i);
  }
  ifit_text_add(&yaml, flows ? "]}" : "");
  return ifit_keep(s->arena, &yaml);
}

/* The file is named after its content, so that it replaces no other study. */
static void add_study_file(speller *s) {
  const char *yaml = study_yaml(s);
  const ifit_digest digest = ifit_bytes_digest(yaml, strlen(yaml));
  const char *name = ifit_phrase(s->arena, "repeat-%.8s.yaml", digest.hex);
  if (s->study->one_line) {
    ifit_text_add(&s->text, "printf '%s\\n' ");
    ifit_text_shell(&s->text, yaml);
    ifit_text_printf(&s->text, " > %s && ", name);
  } else {
    ifit_text_printf(&s->text, "cat > %s <<'END'\n%s\nEND\n", name, yaml);
  }
  ifit_text_printf(&s->text, "impactfit %s %s", s->study->verb, name);
  if (deals_speeds(s->study))
    add_argument(s, "speed", ifit_json_text(s->study->settings, "speed"));
}

const char *ifit_spell_study(const ifit_spelt_study *study, ifit_arena *arena) {
  speller s = {study, .arena = arena};
  if (flags_suffice(&s))
    add_files_and_flags(&s);
  else
    add_study_file(&s);
  return ifit_keep(arena, &s.text);
}
