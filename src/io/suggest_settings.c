#include "io/suggest_settings.h"

#include "core/number.h"
#include "infer/design.h"
#include "io/experiment_settings.h"
#include "io/model_settings.h"
#include "io/suggestion_json.h"

#include <gsl/gsl_sort_double.h>
#include <string.h>

enum { DEFAULT_COUNT = 5, MOST_SPEEDS = 1000 };

/* A reading is divided by its noise and then squared, which stays finite within these. */
static const ifit_range usable_noise = {1e-30, 1e30};

static const char origin[] = "the result";

static bool read_goal(ifit_suggest_settings *settings, const ifit_options *options,
                      const ifit_result *result, ifit_error *error) {
  int goal = result->fit_count > 1 ? IFIT_SEPARATE : IFIT_NARROW;
  if (!ifit_options_choice(options, "goal", ifit_goal_names, &goal, error))
    return false;
  if (goal == IFIT_SEPARATE && result->fit_count < 2)
    return ifit_reject(error, "--goal: \"separate\" needs two laws, and the result holds one; "
                              "give the result of `compare`");
  settings->goal = (ifit_goal)goal;
  settings->has_goal = ifit_options_get(options, "goal") != NULL;
  return true;
}

/* The options lend only a program's own laws: their mass and loading are the rig's. */
static bool read_laws(ifit_suggest_settings *settings, const ifit_options *options,
                      const ifit_result *result, ifit_arena *arena, ifit_error *error) {
  const ifit_options laws_only = {.laws = options ? options->laws : NULL};
  const int count = settings->goal == IFIT_SEPARATE ? 2 : 1;
  for (int i = 0; i < count; i++) {
    ifit_model_settings fitted;
    if (!ifit_read_model_settings(&fitted, &result->fits[i], origin, &laws_only, arena, error) ||
        !ifit_settings_contact(&fitted, &settings->laws[i], error))
      return false;
  }
  return true;
}

static bool read_output(const char *name, const ifit_setting *setting, ifit_output *output,
                        ifit_error *error) {
  for (*output = 0; *output < IFIT_OUTPUT_COUNT; (*output)++)
    if (strcmp(name, ifit_output_name(*output)) == 0)
      return true;
  return ifit_reject(error,
                     "%s: \"%.80s\" is not one of: cor, duration, peak_force, max_compression",
                     setting->origin, name);
}

/* An entry such as cor=0.005, duration=20us or duration=2%. */
static bool read_noise(ifit_suggest_settings *settings, const ifit_setting *setting,
                       ifit_error *error) {
  ifit_output output = 0;
  if (!read_output(setting->name, setting, &output, error))
    return false;
  ifit_stated_noise *noise = &settings->noise[output];
  const char *text = setting->value;
  double number = 0;
  const size_t digits = ifit_number_scan(text, strlen(text), &number);
  noise->relative = digits > 0 && strcmp(text + digits + strspn(text + digits, " "), "%") == 0;
  if (noise->relative)
    noise->deviation = number / 100;
  else if (!ifit_quantity_parse(text, ifit_output_dimension(output), &noise->deviation, error))
    return ifit_fail_at(error, "%s %s", setting->origin, setting->name);
  if (noise->deviation >= usable_noise.low && noise->deviation <= usable_noise.high)
    return true;
  return ifit_reject(error, "%s %s: \"%.80s\" must be a standard deviation above 0",
                     setting->origin, setting->name, text);
}

/* Names of outputs, with commas between them. */
static bool read_measured(ifit_suggest_settings *settings, const ifit_setting *setting,
                          ifit_arena *arena, ifit_error *error) {
  settings->has_measured = true;
  for (const char *at = setting->value;; at++) {
    const size_t length = strcspn(at, ",");
    const char *name = ifit_arena_trimmed(arena, at, length);
    ifit_output output = 0;
    if (!name)
      return ifit_no_memory(error);
    if (!read_output(name, setting, &output, error))
      return false;
    settings->measured[output] = true;
    at += length;
    if (!*at)
      return true;
  }
}

static bool read_sensors(ifit_suggest_settings *settings, const ifit_options *options,
                         ifit_arena *arena, ifit_error *error) {
  for (const ifit_setting *s = ifit_options_get(options, "noise"); s; s = ifit_setting_next(s))
    if (!read_noise(settings, s, error))
      return false;
  for (const ifit_setting *s = ifit_options_get(options, "measure"); s; s = ifit_setting_next(s))
    if (!read_measured(settings, s, arena, error))
      return false;
  return true;
}

static bool read_speeds(ifit_list *speeds, const ifit_options *options, ifit_arena *arena,
                        ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, "speed");
  if (!setting)
    return true;
  if (!ifit_list_parse(setting->value, IFIT_SPEED, arena, speeds, error))
    return ifit_fail_at(error, "%s", setting->origin);
  if (speeds->count > MOST_SPEEDS)
    return ifit_reject(error, "%s: \"%.80s\" is %zu speeds; give at most %d", setting->origin,
                       setting->value, speeds->count, MOST_SPEEDS);
  gsl_sort(speeds->values, 1, speeds->count);
  return speeds->values[0] > 0 ||
         ifit_reject(error, "%s: the speed %g must be above 0", setting->origin, speeds->values[0]);
}

/* Two bodies stay two unless the options say otherwise, and either mass may change alone. */
static bool read_bodies(ifit_suggest_settings *settings, const ifit_options *options,
                        const ifit_fit_result *fit, ifit_arena *arena, ifit_error *error) {
  /* Only the setup is wanted, so a new mass must not call for base parameters, which a trimmed
   * result may lack. */
  ifit_fit_result physical = *fit;
  physical.per_kilogram = false;
  ifit_model_settings on_rig;
  if (!ifit_read_model_settings(&on_rig, &physical, origin, options, arena, error))
    return false;
  settings->setup = on_rig.setup;
  settings->has_mass = ifit_options_get(options, "mass") || ifit_options_get(options, "mass2");
  settings->has_friction = ifit_options_get(options, "friction") != NULL;
  for (const char *const *key = ifit_pressing_keys; *key; key++)
    settings->has_pressing |= ifit_options_get(options, *key) != NULL;
  return true;
}

bool ifit_suggest_settings_read(ifit_suggest_settings *settings, const ifit_options *options,
                                const ifit_result *result, ifit_arena *arena, ifit_error *error) {
  *settings = (ifit_suggest_settings){.listener = ifit_options_listener(options)};
  if (!ifit_options_check_uses(options, IFIT_FOR_SUGGESTION, "a suggestion", error))
    return false;
  if (!read_goal(settings, options, result, error) ||
      !read_laws(settings, options, result, arena, error))
    return false;
  if (!read_sensors(settings, options, arena, error) ||
      !read_speeds(&settings->speeds, options, arena, error) ||
      !read_bodies(settings, options, result->fits, arena, error))
    return false;
  long long count = DEFAULT_COUNT;
  if (!ifit_options_integer(options, "count", 1, IFIT_MOST_PLANNED, &count, error))
    return false;
  settings->count = (int)count;
  return true;
}
