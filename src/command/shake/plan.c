/* From the settings of `shake` to one run for each combination of their values. */
#include "command/shake/shaking.h"

#include <math.h>

enum { USUAL_FLIGHTS = 100000, MOST_RUNS = 10000 };

static const double most_flights = 1e10;

/* In the order of the grid: the last changes fastest. */
enum { COR, TAU_CORR, FREQUENCY, BANDWIDTH, LAMBDA, CONTROL, RMS_HEIGHT, LIST_COUNT };

static const struct {
  const char *key;
  ifit_dimension dimension;
  ifit_range range;
  const char *rule;
} lists[LIST_COUNT] = {
    [COR] = {"cor", {0}, {0, 0.999999}, "from 0 to 0.999999; at 1 the ball gains speed for ever"},
    [TAU_CORR] = {"tau-corr", {0}, {0.01, 1e6}, "from 0.01 to 1e6"},
    [FREQUENCY] = {"frequency", {.time = -1}, {1e-6, 1e9}, "from 1e-6 to 1e9 Hz"},
    [BANDWIDTH] = {"bandwidth", {.time = -1}, {1e-12, 1e12}, "from 1e-12 to 1e12 Hz"},
    [LAMBDA] = {"lambda", {0}, {1e-12, 1e6}, "from 1e-12 to 1e6"},
    [CONTROL] = {"control", {0}, {1e-6, 1e6}, "from 1e-6 to 1e6"},
    [RMS_HEIGHT] = {"rms-height", {.length = 1}, {1e-15, 1e3}, "from 1e-15 to 1e3 m"},
};

static bool is_within(double value, int list) {
  return value >= lists[list].range.low && value <= lists[list].range.high;
}

static bool read_list(const ifit_options *options, int which, ifit_arena *arena, ifit_list *list,
                      ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, lists[which].key);
  if (!setting)
    return true;
  if (!ifit_list_parse(setting->value, lists[which].dimension, arena, list, error))
    return ifit_fail_at(error, "%s", setting->origin);
  for (size_t i = 0; i < list->count; i++)
    if (!is_within(list->values[i], which))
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
  const ifit_setting *law = ANY_OF("from", "model", "set", "mass");
  if (ANY_OF("cor"))
    return !law ||
           ifit_reject(error, "%s is for a law, which --cor replaces; give one or the other",
                       law->origin);
  if (!law)
    return ifit_reject(error, "--cor is missing; give it, or a law with --from or --model");
  return real || ifit_reject(error,
                             "%s: a law's cor depends on the speed in m/s, so it needs a real "
                             "shaker; give --frequency, --bandwidth and --rms-height",
                             law->origin);
}

double ifit_shake_time_unit(const ifit_shake_run *run) {
  return run->frequency > 0 ? 1 / (2 * M_PI * run->frequency) : 1;
}

double ifit_shake_speed_unit(const ifit_shake_run *run) {
  return run->frequency > 0
             ? run->rms_height * ifit_plate_sigma(run->tau_corr).speed / ifit_shake_time_unit(run)
             : 1;
}

/* The resonance is 2 zeta times the frequency wide at half power. */
static bool scale_shaker(ifit_shake_run *run, double gravity, ifit_error *error) {
  run->tau_corr = 2 * run->frequency / run->bandwidth;
  if (!is_within(run->tau_corr, TAU_CORR))
    return ifit_reject(error,
                       "--bandwidth: %.6g Hz at %.6g Hz gives a tau_corr of %.3g, which must be %s",
                       run->bandwidth, run->frequency, run->tau_corr, lists[TAU_CORR].rule);
  run->lambda = pow(ifit_shake_speed_unit(run), 2) / (gravity * run->rms_height);
  return is_within(run->lambda, LAMBDA) ||
         ifit_reject(error,
                     "--rms-height: %.6g m at %.6g Hz gives a lambda of %.3g, which must be %s; a "
                     "bare number is in metres",
                     run->rms_height, run->frequency, run->lambda, lists[LAMBDA].rule);
}

static bool read_grid(ifit_shaking *shaking, const ifit_options *options, ifit_list *given,
                      ifit_error *error) {
  shaking->count = 1;
  for (int which = 0; which < LIST_COUNT; which++) {
    if (!read_list(options, which, &shaking->common.arena, &given[which], error))
      return false;
    if (given[which].count == 0)
      continue;
    shaking->count *= shaking->curve_length = given[which].count;
    if (shaking->count > MOST_RUNS)
      return ifit_reject(error,
                         "--%s: with this list the grid has more than %d runs; use fewer values",
                         lists[which].key, MOST_RUNS);
  }
  return (double)shaking->count * shaking->flights <= most_flights ||
         ifit_reject(error,
                     "--flights: %zu runs of %.0f flights are more than %g in all; ask for fewer",
                     shaking->count, shaking->flights, most_flights);
}

static bool make_runs(ifit_shaking *shaking, const ifit_list *given, double gravity,
                      ifit_error *error) {
  shaking->runs = IFIT_NEW(&shaking->common.arena, ifit_shake_run, shaking->count);
  if (!shaking->runs)
    return ifit_no_memory(error);
  for (size_t index = 0; index < shaking->count; index++) {
    double value[LIST_COUNT] = {[COR] = NAN};
    size_t rest = index;
    for (int which = LIST_COUNT; which-- > 0;)
      if (given[which].count > 0) {
        value[which] = given[which].values[rest % given[which].count];
        rest /= given[which].count;
      }
    ifit_shake_run *run = &shaking->runs[index];
    *run = (ifit_shake_run){value[COR],       value[TAU_CORR],  value[LAMBDA],     value[CONTROL],
                            value[FREQUENCY], value[BANDWIDTH], value[RMS_HEIGHT], {1, &run->cor}};
    if (shaking->real && !scale_shaker(run, gravity, error))
      return false;
  }
  return true;
}

bool ifit_plan_shakes(ifit_shaking *shaking, const ifit_options *options, ifit_error *error) {
  ifit_list given[LIST_COUNT] = {0};
  double gravity = IFIT_EARTH_GRAVITY;
  long long seed = 1;
  shaking->flights = USUAL_FLIGHTS;
  shaking->patience = 1e6;
  const bool planned =
      ifit_options_count(options, "flights", most_flights, &shaking->flights, error) &&
      read_grid(shaking, options, given, error) && check_plate(options, &shaking->real, error) &&
      check_ball(options, shaking->real, error) &&
      ifit_options_quantity(options, "gravity", IFIT_ACCELERATION, IFIT_POSITIVE, &gravity,
                            error) &&
      ifit_options_quantity(options, "until", shaking->real ? IFIT_TIME : IFIT_PURE, IFIT_POSITIVE,
                            &shaking->until, error) &&
      ifit_options_integer(options, "seed", 0, UINT32_MAX, &seed, error) &&
      make_runs(shaking, given, gravity, error);
  shaking->seed = (uint64_t)seed;
  return planned && (given[COR].count > 0 || ifit_tabulate_restitution(shaking, options, error));
}
