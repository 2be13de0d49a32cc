#include "io/motion/shake_settings.h"

#include "io/options.h"

enum { USUAL_FLIGHTS = 100000, MOST_RUNS = 10000 };

static const double most_flights = 1e10;

static const struct {
  const char *key;
  ifit_dimension dimension;
  ifit_range range;
  const char *rule;
} lists[IFIT_SHAKE_LISTS] = {
    [IFIT_SHAKE_COR] = {"cor",
                        {0},
                        {0, 0.999999},
                        "from 0 to 0.999999; at 1 the ball gains speed for ever"},
    [IFIT_SHAKE_TAU_CORR] = {"tau-corr", {0}, {0.01, 1e6}, "from 0.01 to 1e6"},
    [IFIT_SHAKE_FREQUENCY] = {"frequency", {.time = -1}, {1e-6, 1e9}, "from 1e-6 to 1e9 Hz"},
    [IFIT_SHAKE_BANDWIDTH] = {"bandwidth", {.time = -1}, {1e-12, 1e12}, "from 1e-12 to 1e12 Hz"},
    [IFIT_SHAKE_LAMBDA] = {"lambda", {0}, {1e-12, 1e6}, "from 1e-12 to 1e6"},
    [IFIT_SHAKE_CONTROL] = {"control", {0}, {1e-6, 1e6}, "from 1e-6 to 1e6"},
    [IFIT_SHAKE_RMS_HEIGHT] = {"rms-height", {.length = 1}, {1e-15, 1e3}, "from 1e-15 to 1e3 m"},
};

bool ifit_shake_admits(ifit_shake_list list, double value) {
  return value >= lists[list].range.low && value <= lists[list].range.high;
}

const char *ifit_shake_admissible_text(ifit_shake_list list) {
  return lists[list].rule;
}

static bool read_list(const ifit_options *options, ifit_shake_list which, ifit_arena *arena,
                      ifit_list *list, ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, lists[which].key);
  if (!setting)
    return true;
  if (!ifit_list_parse(setting->value, lists[which].dimension, arena, list, error))
    return ifit_fail_at(error, "%s", setting->origin);
  for (size_t i = 0; i < list->count; i++)
    if (!ifit_shake_admits(which, list->values[i]))
      return ifit_reject(error, "%s: %.9g in \"%.80s\" must be %s", setting->origin,
                         list->values[i], setting->value, lists[which].rule);
  return true;
}

/* The first of these keys, up to NULL, that is given. */
static const ifit_setting *any_of(const ifit_options *options, const char *const *keys) {
  while (*keys && !ifit_options_get(options, *keys))
    keys++;
  return *keys ? ifit_options_get(options, *keys) : NULL;
}

#define ANY_OF(...) any_of(options, (const char *const[]){__VA_ARGS__, NULL})

static bool check_plate(const ifit_options *options, bool *real, ifit_error *error) {
  const ifit_setting *shaker = ANY_OF("frequency", "bandwidth", "rms-height", "gravity");
  const ifit_setting *scaled = ANY_OF("tau-corr", "lambda", "control");
  *real = shaker != NULL;
  if (shaker && scaled)
    return ifit_reject(error,
                       "%s is for a real shaker, and %s for a dimensionless one; give one kind",
                       shaker->origin, scaled->origin);
  if (ANY_OF("lambda") && ANY_OF("control"))
    return ifit_reject(error,
                       "--lambda and --control each set the plate's strength; give only one");
  const char *const of_shaker[] = {"frequency", "bandwidth", "rms-height", NULL};
  const char *const of_scaled[] = {"tau-corr", ANY_OF("control") ? "control" : "lambda", NULL};
  for (const char *const *key = *real ? of_shaker : of_scaled; *key; key++)
    if (!ANY_OF(*key))
      return ifit_reject(error,
                         "--%s is missing; give --tau-corr with --lambda or --control, or a "
                         "real shaker's --frequency, --bandwidth and --rms-height",
                         *key);
  return true;
}

static bool check_ball(const ifit_options *options, bool real, ifit_error *error) {
  const ifit_setting *cor = ANY_OF("cor"), *law = ANY_OF("from", "model", "law", "set", "mass",
                                                         "radius", "radius2", "at-speed");
  if (cor && law)
    return ifit_reject(error, "%s is for a law, which --cor replaces; give one or the other",
                       law->origin);
  if (!cor && !law)
    return ifit_reject(error, "--cor is missing; give it, or a law with --from or --model");
  if (law && !real)
    return ifit_reject(error,
                       "%s: a law's cor depends on the speed in m/s, so it needs a real "
                       "shaker; give --frequency, --bandwidth and --rms-height",
                       law->origin);
  return true;
}

static bool read_grid(ifit_shake_settings *settings, const ifit_options *options, ifit_arena *arena,
                      ifit_error *error) {
  settings->flights = USUAL_FLIGHTS;
  if (!ifit_options_count(options, "flights", most_flights, &settings->flights, error))
    return false;
  settings->run_count = 1;
  for (ifit_shake_list which = 0; which < IFIT_SHAKE_LISTS; which++) {
    ifit_list *list = &settings->lists[which];
    if (!read_list(options, which, arena, list, error))
      return false;
    if (list->count > 0)
      settings->run_count *= list->count;
    if (settings->run_count > MOST_RUNS)
      return ifit_reject(error,
                         "--%s: with this list the grid has more than %d runs; use fewer values",
                         lists[which].key, MOST_RUNS);
  }
  if ((double)settings->run_count * settings->flights > most_flights)
    return ifit_reject(error,
                       "--flights: %zu runs of %.0f flights are more than %g in all; ask for fewer",
                       settings->run_count, settings->flights, most_flights);
  return true;
}

static bool read_numbers(ifit_shake_settings *settings, const ifit_options *options,
                         ifit_error *error) {
  settings->gravity = IFIT_EARTH_GRAVITY;
  if (!ifit_options_quantity(options, "gravity", IFIT_ACCELERATION, IFIT_POSITIVE,
                             &settings->gravity, error))
    return false;
  if (!ifit_options_quantity(options, "until", settings->real ? IFIT_TIME : IFIT_PURE,
                             IFIT_POSITIVE, &settings->until, error))
    return false;
  long long seed = 1;
  if (!ifit_options_integer(options, "seed", 0, UINT32_MAX, &seed, error))
    return false;
  settings->seed = (uint64_t)seed;
  int sticking = IFIT_STICKS_RELATIVE;
  if (!ifit_options_choice(options, "sticking", ifit_sticking_names, &sticking, error))
    return false;
  settings->sticking = (ifit_sticking)sticking;
  return true;
}

bool ifit_read_shake_settings(ifit_shake_settings *settings, ifit_motion_result *result,
                              const ifit_options *options, ifit_error *error) {
  settings->listener = ifit_options_listener(options);
  if (!ifit_read_motion_settings(result, &settings->source, options, "shake", IFIT_FOR_SHAKE,
                                 error))
    return false;
  if (!read_grid(settings, options, &result->arena, error))
    return false;
  if (!check_plate(options, &settings->real, error) || !check_ball(options, settings->real, error))
    return false;
  if (!read_numbers(settings, options, error))
    return false;
  if (settings->lists[IFIT_SHAKE_COR].count > 0)
    return true;
  return ifit_read_model_settings(&settings->model, settings->source.fit, result->from, options,
                                  &result->arena, error);
}
