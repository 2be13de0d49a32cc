/* Settings are merged, compared and quoted as the JSON objects that result.json has for them. */
#include "io/repeat_command.h"
#include "io/compared_laws.h"

#include "core/words.h"
#include "io/command_line.h"
#include "io/json.h"
#include "io/law_settings.h"
#include "io/result_schema.h"
#include "io/study.h"
#include "io/typed_settings.h"
#include "result/phrase.h"

#include <string.h>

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

/* A law from a file was typed as its path, and not as its name. */
static const char *typed_model(const ifit_fit_result *fit) {
  for (size_t i = 0; i < fit->settings.count; i++)
    if (strcmp(fit->settings.items[i].key, "model") == 0)
      return fit->settings.items[i].value;
  return fit->model;
}

/* "bw-shc, n = 1" is typed as "bw-shc:n=1". */
static void add_typed_law(ifit_text *models, const char *label, const char *model) {
  ifit_text_join(models, ",", model);
  for (const char *at = label + strcspn(label, ","); *at;) {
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
    add_typed_law(&models, result->fits[i].place->label, typed_model(&result->fits[i]));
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
    json_object_set_new(all, "model", ifit_json_string(typed_model(result->fits)));
  }
  json_object_set_new(all, "seed", json_string(ifit_phrase(arena, "%zu", result->fits->seed)));
  return all;
}

static const char *command_of(const ifit_result *result, json_t *settings, ifit_arena *arena) {
  const ifit_fit_result *fit = result->fits;
  ifit_spelt_experiment *experiments =
      IFIT_NEW(arena, ifit_spelt_experiment, fit->experiment_count);
  size_t count = 0;
  for (size_t i = 0; experiments && i < fit->experiment_count; i++) {
    const ifit_experiment_result *experiment = &fit->experiments[i];
    if (experiment->continues)
      continue;
    experiments[count++] = (ifit_spelt_experiment){
        fit->paths.count == fit->experiment_count ? ifit_path_from_text(fit->paths.items[i], arena)
                                                  : experiment->file,
        experiment->settings};
  }
  const ifit_spelt_study study = {result->comparison ? "compare" : "fit", settings, count,
                                  experiments};
  return experiments ? ifit_spell_study(&study, arena) : "";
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

/* Copies the settings that a fit of `law` can take, but for those that name laws. Returns whether
 * every limit was among them. Without a law, all are. */
static bool copy_for_law(ifit_options *copy, const ifit_options *options, const ifit_law *law) {
  bool all = true;
  for (const ifit_setting *s = options ? options->first : NULL; s; s = s->next) {
    const char *key = s->key->name;
    if (law && ifit_word_in("fix bound start prior constraint", key, strlen(key)) &&
        !ifit_limit_concerns(s, law, options))
      all = false;
    else if (!ifit_word_in("model models", key, strlen(key)))
      copy->arena.failed |= !ifit_options_add(copy, *s, NULL);
  }
  return all;
}

/* Whether naming the study file and the other data files gives this study again. It does not where
 * a program gave a file settings, or a batch filled in a template, which gives an entry a
 * path apart from its name. */
static bool is_as_named(const ifit_study *study) {
  for (const ifit_entry *entry = study->first; entry; entry = entry->next)
    if (!entry->origin && (entry->options.first || entry->name != entry->path))
      return false;
  return true;
}

static ifit_typed_settings laid_over(const ifit_options *const layers[3], unsigned uses,
                                     ifit_arena *arena) {
  ifit_options all = {0};
  for (int i = 0; i < 3; i++)
    arena->failed |= layers[i] && !ifit_options_override(&all, layers[i], NULL);
  const ifit_typed_settings typed = ifit_options_as_typed(&all, uses, arena);
  ifit_arena_free(&all.arena);
  return typed;
}

/* With `as_named`, the study file speaks for its own settings and experiments. */
static const char *spell_for_law(const ifit_study *study, const ifit_options *shared,
                                 const ifit_options *flags, const char *model, bool as_named,
                                 ifit_arena *arena) {
  ifit_spelt_experiment *inputs = IFIT_NEW(arena, ifit_spelt_experiment, study->count + 1);
  if (!inputs)
    return NULL;
  size_t count = 0;
  if (as_named && study->path)
    inputs[count++].path = study->path;
  for (const ifit_entry *entry = study->first; entry; entry = entry->next) {
    const ifit_options *const layers[] = {shared, &entry->options, flags};
    if (!as_named)
      inputs[count].settings = laid_over(layers, IFIT_FOR_EXPERIMENT, arena);
    if (!as_named || !entry->origin)
      inputs[count++].path = entry->path;
  }
  const ifit_options *const layers[] = {as_named ? NULL : shared, NULL, flags};
  const ifit_typed_settings typed = laid_over(layers, ~0U, arena);
  json_t *settings = object_of(&typed, arena);
  json_object_set_new(settings, "model", ifit_json_string(model));
  const ifit_spelt_study spelt = {"fit", settings, count, inputs, .one_line = true};
  const char *command = ifit_spell_study(&spelt, arena);
  json_decref(settings);
  return command;
}

const char *ifit_command_for_law(const ifit_study *study, const ifit_options *flags,
                                 const char *model, ifit_arena *arena) {
  for (const ifit_entry *entry = study->first; entry; entry = entry->next)
    if (!entry->path)
      return NULL;
  const ifit_law *law = ifit_law_named(flags, model, NULL);
  law = law ? law : ifit_law_named(&study->options, model, NULL);
  ifit_options shared = {0}, kept = {0};
  const bool as_named = copy_for_law(&shared, &study->options, law) && is_as_named(study);
  copy_for_law(&kept, flags, law);
  const char *command = spell_for_law(study, &shared, &kept, model, as_named, arena);
  arena->failed |= shared.arena.failed || kept.arena.failed;
  ifit_arena_free(&shared.arena);
  ifit_arena_free(&kept.arena);
  return arena->failed ? NULL : command;
}
