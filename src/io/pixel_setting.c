#include "io/pixel_setting.h"

#include "io/tolerance.h"
#include "table/pixels.h"

#include <math.h>

/* A normal prior that is wider, as a share of its mean, would come near 0. */
static const double widest_doubt = 0.3;

/* The slash that is not the one in "+/-", or the end. */
static const char *find_divider(const char *text) {
  const char *at = text;
  while (*at && !(*at == '/' && at[1] != '-'))
    at++;
  return at;
}

/* The count of pixels without their unit, which is 1 if nothing else is written. */
static const char *count_text(const char *text, ifit_arena *arena) {
  ifit_text bare = {0};
  for (const char *at = text; *at;) {
    size_t length = 0;
    while (ifit_is_letter(at[length]))
      length++;
    const char *word = ifit_arena_trimmed(arena, at, length);
    if (!word || !ifit_is_pixel_unit(word))
      ifit_text_append(&bare, at, length ? length : 1);
    at += length ? length : 1;
  }
  const char *count = ifit_arena_trimmed(arena, ifit_text_view(&bare), bare.length);
  ifit_text_free(&bare);
  return count && !*count ? "1" : count;
}

static bool read_size(const char *text, ifit_experiment_settings *settings, ifit_arena *arena,
                      ifit_error *error) {
  const char *divider = find_divider(text);
  const char *above = ifit_arena_trimmed(arena, text, (size_t)(divider - text));
  const char *below = count_text(divider + (*divider != '\0'), arena);
  if (!above || !below)
    return ifit_no_memory(error);
  ifit_toleranced length, count;
  if (!ifit_toleranced_parse(above, IFIT_LENGTH, &length, error) ||
      !ifit_toleranced_parse(below, IFIT_PURE, &count, error))
    return false;
  settings->pixel.value = length.value / count.value;
  settings->pixel_sd = hypot(length.sd / length.value, count.sd / count.value);
  if (!(length.value > 0 && count.value > 0 && isnormal(settings->pixel.value)))
    return ifit_reject(error, "\"%.80s\" must be above 0, as 0.5mm and 30cm/412px are", text);
  return settings->pixel_sd <= widest_doubt ||
         ifit_reject(error, "the tolerance in \"%.80s\" is too wide for a scale; check its unit",
                     text);
}

void ifit_pixel_setting_read(ifit_experiment_settings *settings, const ifit_options *options,
                             ifit_arena *arena) {
  const ifit_setting *setting = settings->pixel.setting = ifit_options_get(options, "pixel");
  if (setting && !read_size(setting->value, settings, arena, &settings->pixel.fault))
    (void)ifit_fail_at(&settings->pixel.fault, "%s", setting->origin);
}
