/* Settings are merged, compared and quoted as the JSON objects that result.json has for them. */
#include "io/repeat_command.h"

#include "core/escape.h"
#include "core/words.h"
#include "io/json.h"
#include "io/result_schema.h"
#include "io/typed_settings.h"
#include "result/phrase.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_LENGTH = 88 };

/* A new object, or NULL. */
static json_t *object_of(const ifit_typed_settings *settings, ifit_arena *arena) {
  json_t *object = ifit_typed_settings_json.write(settings);
  arena->failed |= !object;
  return object;
}

static bool is_repeated_item(const ifit_typed_settings *all, const ifit_typed_setting *item) {
  for (size_t i = 0; item->listed && i < all->count; i++)
    if (strcmp(all->items[i].key, item->key) == 0 && strcmp(all->items[i].value, item->value) == 0)
      return true;
  return false;
}

static bool is_repeated_key(const ifit_typed_settings *all, const ifit_typed_setting *setting) {
  for (size_t i = 0; !setting->listed && !*setting->name && i < all->count; i++)
    if (strcmp(all->items[i].key, setting->key) == 0)
      return true;
  return false;
}

/* A variant's own values are those that its label, such as "bw-shc, n = 1", names. */
static bool is_variants_own(const ifit_fit_result *fit, const ifit_typed_setting *setting,
                            ifit_arena *arena) {
  return fit->place && strcmp(setting->key, "fix") == 0 &&
         strstr(fit->place->label, ifit_phrase(arena, ", %s = ", setting->name));
}

/* Each law of a comparison holds only the limits that concern it, so this takes those of all. */
static ifit_typed_settings merged_settings(const ifit_result *result, ifit_arena *arena) {
  size_t most = 0;
  for (size_t f = 0; f < result->fit_count; f++)
    most += result->fits[f].settings.count;
  ifit_typed_settings all = {0, IFIT_NEW(arena, ifit_typed_setting, most)};
  for (size_t f = 0; all.items && f < result->fit_count; f++) {
    const ifit_fit_result *fit = &result->fits[f];
    for (size_t i = 0; i < fit->settings.count; i++) {
      const ifit_typed_setting *setting = &fit->settings.items[i];
      if (is_repeated_item(&all, setting) || is_repeated_key(&all, setting))
        continue;
      if (!is_variants_own(fit, setting, arena))
        all.items[all.count++] = *setting;
    }
  }
  return all;
}

/* "bw-shc, n = 1" is typed as "bw-shc:n=1". */
static void add_typed_law(ifit_text *models, const char *label, const char *model) {
  ifit_text_add(models, models->length > 0 ? "," : "");
  for (const char *at = *label ? label : model; *at;) {
    if (strncmp(at, ", ", 2) == 0) {
      ifit_text_add(models, ":");
      at += 2;
    } else if (strncmp(at, " = ", 3) == 0) {
      ifit_text_add(models, "=");
      at += 3;
    } else {
      ifit_text_append(models, at++, 1);
    }
  }
}

static const char *compared_laws(const ifit_result *result, ifit_arena *arena) {
  const ifit_comparison_result *comparison = result->comparison;
  ifit_text models = {0};
  for (size_t i = 0; i < result->fit_count; i++)
    add_typed_law(&models, result->fits[i].place->label, result->fits[i].model);
  for (size_t i = 0; i < comparison->failure_count; i++)
    add_typed_law(&models, comparison->failures[i].label, comparison->failures[i].model);
  return ifit_keep(arena, &models);
}

/* The settings of the whole study, with its laws and its seed, as a new object. */
static json_t *study_settings(const ifit_result *result, ifit_arena *arena) {
  const ifit_typed_settings merged = merged_settings(result, arena);
  json_t *all = object_of(&merged, arena);
  if (result->comparison) {
    json_object_del(all, "model");
    json_object_set_new(all, "models", ifit_json_string(compared_laws(result, arena)));
  } else {
    json_object_del(all, "models");
    json_object_set_new(all, "model", ifit_json_string(result->fits->model));
  }
  json_object_set_new(all, "seed", json_string(ifit_phrase(arena, "%zu", result->fits->seed)));
  return all;
}

/* Adds a word, after its flag unless that is NULL, on a new line if this one is full. */
static void add_argument(ifit_text *text, const char *flag, const char *word) {
  ifit_text quoted = {0};
  if (flag) {
    ifit_text_add(&quoted, "--");
    ifit_text_shell(&quoted, flag);
    ifit_text_add(&quoted, strncmp(word, "--", 2) == 0 ? "=" : " ");
  }
  ifit_text_shell(&quoted, word);
  const char *line = strrchr(ifit_text_view(text), '\n');
  const size_t used = line ? strlen(line) : text->length;
  ifit_text_printf(text, "%s%s", used + quoted.length > LINE_LENGTH ? " \\\n  " : " ",
                   ifit_text_view(&quoted));
  text->failed |= quoted.failed;
  ifit_text_free(&quoted);
}

static void add_files_and_flags(ifit_text *text, const ifit_fit_result *fit, json_t *settings,
                                ifit_arena *arena) {
  for (size_t i = 0; i < fit->experiment_count; i++) {
    const char *file = fit->experiments[i].file;
    add_argument(text, NULL, *file == '-' ? ifit_phrase(arena, "./%s", file) : file);
  }
  const char *key = NULL, *name = NULL;
  json_t *value = NULL, *entry = NULL;
  json_object_foreach(settings, key, value) {
    if (json_is_string(value))
      add_argument(text, key, json_string_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
      add_argument(text, key, json_string_value(json_array_get(value, i)));
    json_object_foreach(value, name, entry) {
      add_argument(text, key, ifit_phrase(arena, "%s=%s", name, json_string_value(entry)));
    }
  }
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

static void add_yaml_experiment(ifit_text *text, const ifit_experiment_result *experiment,
                                const json_t *shared, ifit_arena *arena) {
  json_t *file = ifit_json_string(experiment->file), *own = object_of(&experiment->settings, arena);
  add_yaml_entry(text, "\n  - {", "file", file);
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(own, key, value) {
    if (strcmp(key, "speed") == 0 || !json_equal(value, json_object_get(shared, key)))
      add_yaml_entry(text, ", ", key, value);
  }
  ifit_text_add(text, "}");
  json_decref(file);
  json_decref(own);
}

static void add_study_file(ifit_text *text, const ifit_fit_result *fit, json_t *settings,
                           ifit_arena *arena) {
  ifit_text_add(text, "cat > repeat.yaml <<'END'");
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(settings, key, value) {
    if (strcmp(key, "speed") != 0)
      add_yaml_entry(text, "\n", key, value);
  }
  ifit_text_add(text, "\nexperiments:");
  for (size_t i = 0; i < fit->experiment_count; i++)
    add_yaml_experiment(text, &fit->experiments[i], settings, arena);
  ifit_text_add(text, "\nEND\n");
}

/* Flags hold for every experiment, except that a list of speeds is dealt out among them. */
static bool flags_suffice(const ifit_fit_result *fit, const json_t *settings, ifit_arena *arena) {
  const bool dealt = strpbrk(ifit_json_text(settings, "speed"), ",:") != NULL;
  bool suffice = true;
  for (size_t i = 0; i < fit->experiment_count && suffice; i++) {
    json_t *own = object_of(&fit->experiments[i].settings, arena), *value = NULL;
    const char *key = NULL;
    if (dealt)
      json_object_del(own, "speed");
    json_object_foreach(own, key, value) {
      suffice &= json_equal(value, json_object_get(settings, key)) != 0;
    }
    json_decref(own);
  }
  return suffice;
}

static const char *command_of(const ifit_result *result, json_t *settings, ifit_arena *arena) {
  const char *verb = result->comparison ? "compare" : "fit";
  ifit_text text = {0};
  if (flags_suffice(result->fits, settings, arena)) {
    ifit_text_printf(&text, "impactfit %s", verb);
    add_files_and_flags(&text, result->fits, settings, arena);
  } else {
    add_study_file(&text, result->fits, settings, arena);
    ifit_text_printf(&text, "impactfit %s repeat.yaml", verb);
  }
  return ifit_keep(arena, &text);
}

static const char *shown_value(json_t *value, ifit_arena *arena) {
  ifit_text text = {0};
  ifit_text_add(&text, json_is_string(value) ? json_string_value(value) : "");
  for (size_t i = 0; i < json_array_size(value); i++)
    ifit_text_join(&text, ", ", json_string_value(json_array_get(value, i)));
  const char *name = NULL;
  json_t *entry = NULL;
  json_object_foreach(value, name, entry) {
    ifit_text_join(&text, ", ", ifit_phrase(arena, "%s = %s", name, json_string_value(entry)));
  }
  return ifit_keep(arena, &text);
}

bool ifit_spell_repeat_command(const ifit_result *result, ifit_repeat_command *repeat,
                               ifit_arena *arena) {
  json_t *settings = study_settings(result, arena), *value = NULL;
  *repeat = (ifit_repeat_command){
      command_of(result, settings, arena), IFIT_RESULT_VERSION,
      .settings = IFIT_NEW(arena, ifit_shown_setting, json_object_size(settings))};
  const char *key = NULL;
  json_object_foreach(settings, key, value) {
    if (repeat->settings && !ifit_word_in("title seed solver loss", key, strlen(key)))
      repeat->settings[repeat->setting_count++] =
          (ifit_shown_setting){ifit_phrase(arena, "%s", key), shown_value(value, arena)};
  }
  json_decref(settings);
  return !arena->failed;
}
