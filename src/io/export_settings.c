#include "io/export_settings.h"

#include "core/list.h"
#include "core/text.h"
#include "io/options.h"
#include "result/model.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static bool read_target(int *target, const ifit_options *options, const char *const *names,
                        ifit_error *error) {
  if (ifit_options_get(options, "to"))
    return ifit_options_choice(options, "to", names, target, error);
  ifit_text known = {0};
  for (; *names; names++)
    ifit_text_join(&known, ", ", *names);
  (void)ifit_reject(error, "--to is missing; give one of: %s", ifit_text_view(&known));
  ifit_text_free(&known);
  return false;
}

static bool read_speed(double *speed, const ifit_options *options, ifit_arena *arena,
                       ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, "speed");
  ifit_list list;
  if (!setting)
    return true;
  if (!ifit_list_parse(setting->value, IFIT_SPEED, arena, &list, error) ||
      !ifit_check_speeds(list.values, list.count, error))
    return ifit_fail_at(error, "%s", setting->origin);
  if (list.count > 1)
    return ifit_reject(error, "--speed: the check is of one impact, so give one speed; "
                              "--speed-range sets where a refit must hold");
  *speed = list.values[0];
  return true;
}

/* LOW:HIGH is read as the list LOW:HIGH:2. Any other list stands for the range that it spans. */
static bool read_speed_range(ifit_range *range, const ifit_options *options, ifit_arena *arena,
                             ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, "speed-range");
  if (!setting)
    return true;
  const char *colon = strchr(setting->value, ':');
  const bool is_pair = colon && colon == strrchr(setting->value, ':');
  const char *text = ifit_arena_printf(arena, "%s%s", setting->value, is_pair ? ":2" : "");
  ifit_list list;
  if (!text)
    return ifit_no_memory(error);
  if (!ifit_list_parse(text, IFIT_SPEED, arena, &list, error))
    return ifit_fail_at(error, "%s", setting->origin);
  *range = (ifit_range){INFINITY, 0};
  for (size_t i = 0; i < list.count; i++)
    *range = (ifit_range){fmin(range->low, list.values[i]), fmax(range->high, list.values[i])};
  return range->low > 0 || ifit_reject(error, "%s: the speeds in \"%.80s\" must be above 0",
                                       setting->origin, setting->value);
}

static bool read_draw(size_t *draw, const ifit_options *options, ifit_error *error) {
  long long number = 0;
  if (!ifit_options_integer(options, "draw", 1, INT_MAX, &number, error))
    return false;
  *draw = (size_t)number;
  return true;
}

static bool read_scene(ifit_export_settings *settings, const ifit_options *options,
                       ifit_error *error) {
  enum { MOST_POINTS = 1000 };
  long long points = 1;
  if (!ifit_options_integer(options, "contact-points", 1, MOST_POINTS, &points, error))
    return false;
  settings->contact_points = (int)points;
  if (!ifit_options_quantity(options, "time-step", IFIT_TIME, IFIT_POSITIVE, &settings->time_step,
                             error))
    return false;
  if (settings->time_step == 0 && ifit_options_get(options, "gravity"))
    return ifit_reject(error, "--gravity does not apply to an export without --time-step");
  return ifit_options_quantity(options, "gravity", IFIT_ACCELERATION, IFIT_NOT_NEGATIVE,
                               &settings->gravity, error);
}

bool ifit_export_settings_read(ifit_export_settings *settings, const ifit_options *options,
                               const char *const *targets, ifit_arena *arena, ifit_error *error) {
  const ifit_setting *out = ifit_options_get(options, "out");
  const ifit_setting *form = ifit_options_get(options, "form");
  *settings = (ifit_export_settings){.from = ifit_options_get(options, "from"),
                                     .out = out ? out->value : NULL,
                                     .form = form ? form->value : "",
                                     .has_model = ifit_options_get(options, "model") ||
                                                  ifit_options_get(options, "law") ||
                                                  ifit_options_get(options, "set"),
                                     .has_mass = ifit_options_get(options, "mass") != NULL,
                                     .listener = ifit_options_listener(options)};
  if (!ifit_options_check_uses(options, IFIT_FOR_EXPORT, "an export", error) ||
      !read_target(&settings->target, options, targets, error))
    return false;
  return read_draw(&settings->draw, options, error) && read_scene(settings, options, error) &&
         read_speed(&settings->speed, options, arena, error) &&
         read_speed_range(&settings->speed_range, options, arena, error);
}
