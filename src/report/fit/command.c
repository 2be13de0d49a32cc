/* Rebuilds the command of a fit or a comparison from the settings that its result holds. */
#include "io/json.h"
#include "report/fit/chapter.h"
#include "result/json_result.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_LENGTH = 88 };

static bool holds(const json_t *array, const json_t *item) {
  for (size_t i = 0; i < json_array_size(array); i++)
    if (json_equal(json_array_get(array, i), item))
      return true;
  return false;
}

/* A variant's own values are those that its label, such as "bw-shc, n = 1", names. */
static bool is_variants_own(const json_t *fit, const char *key, const char *name) {
  ifit_text term = {0};
  ifit_text_printf(&term, ", %s = ", name);
  const bool own =
      strcmp(key, "fix") == 0 && strstr(ifit_json_text(fit, "label"), ifit_text_view(&term));
  ifit_text_free(&term);
  return own;
}

/* Each law of a comparison holds only the limits that concern it. */
static void merge_settings(json_t *all, const json_t *fit) {
  const char *key = NULL, *name = NULL;
  json_t *value = NULL, *entry = NULL;
  json_object_foreach(json_object_get(fit, "settings"), key, value) {
    if (!json_object_get(all, key))
      json_object_set_new(all, key,
                          json_is_object(value)  ? json_object()
                          : json_is_array(value) ? json_array()
                                                 : json_copy(value));
    json_t *merged = json_object_get(all, key);
    for (size_t i = 0; i < json_array_size(value); i++)
      if (!holds(merged, json_array_get(value, i)))
        json_array_append_new(merged, json_copy(json_array_get(value, i)));
    json_object_foreach(value, name, entry) if (!is_variants_own(fit, key, name))
        json_object_set_new(merged, name, json_copy(entry));
    if (json_is_object(merged) && json_object_size(merged) == 0)
      json_object_del(all, key);
  }
}

/* "bw-shc, n = 1" is typed as "bw-shc:n=1". */
static void add_typed_label(ifit_text *models, const char *label) {
  ifit_text_add(models, models->length > 0 ? "," : "");
  while (*label) {
    const bool comma = strncmp(label, ", ", 2) == 0, equals = strncmp(label, " = ", 3) == 0;
    ifit_text_append(models, comma ? ":" : equals ? "=" : label, 1);
    label += comma ? 2 : equals ? 3 : 1;
  }
}

json_t *ifit_settings_of(const json_t *result) {
  const json_t *ranking = json_object_get(result, "ranking"),
               *failures = json_object_get(result, "failures");
  const json_t *leading = ifit_leading_fit(result);
  json_t *all = json_object();
  ifit_text models = {0}, seed = {0};
  merge_settings(all, leading);
  for (size_t i = 0; i < json_array_size(ranking); i++) {
    merge_settings(all, json_array_get(ranking, i));
    add_typed_label(&models, ifit_fit_label(json_array_get(ranking, i)));
  }
  for (size_t i = 0; i < json_array_size(failures); i++)
    add_typed_label(&models, ifit_fit_label(json_array_get(failures, i)));
  json_object_del(all, ranking ? "model" : "models");
  json_object_set_new(
      all, ranking ? "models" : "model",
      ifit_json_string(ranking ? ifit_text_view(&models) : ifit_json_text(result, "model")));
  ifit_text_printf(&seed, "%.0f", ifit_number_at(leading, "seed"));
  json_object_set_new(all, "seed", json_string(ifit_text_view(&seed)));
  ifit_text_free(&models);
  ifit_text_free(&seed);
  return all;
}

/* Adds a word, or a flag and its value, on a new line if this one is full. */
static void add_words(ifit_text *text, const char *flag, const char *name, const char *value) {
  ifit_text plain = {0}, words = {0};
  ifit_text_printf(&plain, "%s%s%s",
                   name                     ? name
                   : !flag && *value == '-' ? "./"
                                            : "",
                   name ? "=" : "", value);
  if (flag) {
    ifit_text_add(&words, "--");
    ifit_text_shell(&words, flag);
    ifit_text_add(&words, strncmp(ifit_text_view(&plain), "--", 2) == 0 ? "=" : " ");
  }
  ifit_text_shell(&words, ifit_text_view(&plain));
  const char *line = strrchr(ifit_text_view(text), '\n');
  const size_t used = line ? strlen(line) : text->length;
  ifit_text_printf(text, "%s%s", used + words.length > LINE_LENGTH ? " \\\n  " : " ",
                   ifit_text_view(&words));
  text->failed |= plain.failed || words.failed;
  ifit_text_free(&plain);
  ifit_text_free(&words);
}

static void add_flags(ifit_text *text, json_t *settings) {
  const char *key = NULL, *name = NULL;
  json_t *value = NULL, *entry = NULL;
  json_object_foreach(settings, key, value) {
    if (json_is_string(value))
      add_words(text, key, NULL, json_string_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
      add_words(text, key, NULL, json_string_value(json_array_get(value, i)));
    json_object_foreach(value, name, entry) add_words(text, key, name, json_string_value(entry));
  }
}

/* JSON on one line is YAML too, and no line of it can end the shell's document. */
static void add_entry(ifit_text *text, const char *before, const char *key, const json_t *value) {
  char *dumped = json_dumps(value, JSON_ENCODE_ANY);
  ifit_text_add(text, before);
  ifit_text_shell(text, key);
  ifit_text_printf(text, ": %s", dumped ? dumped : "");
  text->failed |= !dumped;
  free(dumped);
}

static void add_study_file(ifit_text *text, json_t *settings, const json_t *experiments) {
  const char *key = NULL;
  json_t *value = NULL;
  ifit_text_add(text, "cat > repeat.yaml <<'END'");
  json_object_foreach(settings, key, value) if (strcmp(key, "speed") != 0)
      add_entry(text, "\n", key, value);
  ifit_text_add(text, "\nexperiments:");
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const json_t *experiment = json_array_get(experiments, i);
    add_entry(text, "\n  - {", "file", json_object_get(experiment, "file"));
    json_object_foreach(json_object_get(experiment, "settings"), key,
                        value) if (strcmp(key, "speed") == 0 ||
                                   !json_equal(value, json_object_get(settings, key)))
        add_entry(text, ", ", key, value);
    ifit_text_add(text, "}");
  }
  ifit_text_add(text, "\nEND\n");
}

/* Flags hold for every experiment, except that a list of speeds is dealt out among them. */
static bool flags_suffice(const json_t *settings, const json_t *experiments) {
  const bool dealt = strpbrk(ifit_json_text(settings, "speed"), ",:") != NULL;
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(json_array_get(experiments, i), "settings"), key,
                        value) if (!json_equal(value, json_object_get(settings, key)) &&
                                   !(dealt && strcmp(key, "speed") == 0)) return false;
  }
  return true;
}

void ifit_write_command(ifit_text *text, const json_t *result, json_t *settings) {
  const json_t *experiments = json_object_get(ifit_leading_fit(result), "experiments");
  const bool by_flags = flags_suffice(settings, experiments);
  if (!by_flags)
    add_study_file(text, settings, experiments);
  ifit_text_printf(text, "impactfit %s%s", json_object_get(result, "ranking") ? "compare" : "fit",
                   by_flags ? "" : " repeat.yaml");
  for (size_t i = 0; i < json_array_size(experiments) && by_flags; i++)
    add_words(text, NULL, NULL, ifit_json_text(json_array_get(experiments, i), "file"));
  if (by_flags)
    add_flags(text, settings);
}
