#include "command/suggest/rig.h"

#include "command/suggest/stored.h"
#include "result/validity.h"

#include <math.h>

enum { DEFAULT_SPEEDS = 25 };

/* Speeds within this ratio count as one, which is too few to choose from. */
static const double least_speed_ratio = 1.2;

/* No impact lies outside these speeds, in m/s, and ratios of speeds within them stay finite. */
static const ifit_range credible_speeds = {1e-30, 1e30};

static void choose_sensors(ifit_rig *rig, const ifit_suggest_settings *settings,
                           const ifit_fit_result *fit, ifit_goal goal, ifit_arena *arena) {
  const ifit_law *law = settings->laws[0].law;
  const char *time_scale = law->parameters[ifit_stiffness_slot(law)].base;
  rig->lacks_time = ifit_stored_standing(fit, IFIT_BASE, time_scale) == IFIT_IS_UNDETERMINED;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    rig->sensors[output] = ifit_sensor_of_fit(fit, output, arena);
    if (output != IFIT_COR && rig->sensors[output].used)
      rig->lacks_time = false;
  }
  if (rig->lacks_time && goal == IFIT_NARROW)
    rig->sensors[IFIT_DURATION].used = true;

  /* A quantity whose noise is given can be measured, unless --measure leaves it out. */
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const ifit_stated_noise *noise = &settings->noise[output];
    if (noise->deviation > 0)
      rig->sensors[output] = (ifit_sensor){true, noise->deviation, noise->relative};
    if (settings->has_measured)
      rig->sensors[output].used = settings->measured[output];
  }
}

static double three_digits(double value) {
  const double power = 2 - floor(log10(value));
  return power > 0 ? round(value * pow(10, power)) / pow(10, power)
                   : round(value / pow(10, -power)) * pow(10, -power);
}

/* In equal ratios over the measured range or, where that is about one speed, over a factor of two
 * to either side. */
static bool choose_speeds(ifit_rig *rig, ifit_arena *arena, ifit_error *error) {
  ifit_range range = rig->measured;
  if (range.low == 0)
    return ifit_reject(error, "the result holds no impact speed; name the rig's with --speed");
  if (range.high < least_speed_ratio * range.low)
    range = (ifit_range){range.low / 2, range.high * 2};
  double *speeds = IFIT_NEW(arena, double, DEFAULT_SPEEDS);
  if (!speeds)
    return ifit_no_memory(error);
  for (int i = 0; i < DEFAULT_SPEEDS; i++)
    speeds[i] = three_digits(range.low * pow(range.high / range.low, i / (DEFAULT_SPEEDS - 1.0)));
  rig->speeds = (ifit_list){DEFAULT_SPEEDS, speeds};
  return true;
}

/* A list of bounce times has one speed a row too, but its impacts cannot be chosen one by one. */
static bool is_table_of_impacts(const ifit_experiment_result *experiment) {
  return experiment->kind && experiment->kind->speeds && !experiment->description.bounces;
}

/* The experiment whose conditions the rig repeats: the first fitted table of impacts, or else the
 * first fitted experiment, or else a blank one. */
static const ifit_experiment_result *experiment_to_repeat(const ifit_fit_result *fit) {
  static const ifit_experiment_result blank = {0};
  const ifit_experiment_result *first = &blank;
  for (size_t i = 0; i < fit->experiment_count; i++) {
    const ifit_experiment_result *experiment = &fit->experiments[i];
    if (experiment->validates)
      continue;
    if (is_table_of_impacts(experiment))
      return experiment;
    if (first == &blank)
      first = experiment;
  }
  return first;
}

static double or_zero(double stored) {
  return isnan(stored) ? 0 : stored;
}

static bool choose_loading(ifit_rig *rig, const ifit_suggest_settings *settings,
                           const ifit_experiment_result *experiment, ifit_error *error) {
  const ifit_setup *setup = &settings->setup;
  const ifit_description *stored = &experiment->description;
  const bool keeps_mass = !settings->has_mass && experiment->mass > 0;
  rig->mass = keeps_mass ? experiment->mass : ifit_effective_mass(setup, setup->mass1);
  rig->loading = setup->loading;
  if (!settings->has_friction)
    rig->loading.friction = fmax(0, or_zero(stored->friction));
  if (settings->has_pressing)
    return true;
  rig->loading.acceleration = or_zero(stored->gravity);
  rig->loading.force = or_zero(stored->push);
  const ifit_push_table *table = rig->loading.table = stored->push_table;
  if (table && (table->count == 0 || !ifit_are_numbers(table->force, table->count)))
    return ifit_reject_stored("push_table", error);
  return true;
}

bool ifit_rig_init(ifit_rig *rig, const ifit_suggest_settings *settings, const ifit_fit_result *fit,
                   ifit_goal goal, ifit_arena *arena, ifit_error *error) {
  *rig = (ifit_rig){settings->count, settings->speeds};
  choose_sensors(rig, settings, fit, goal, arena);
  const ifit_range measured = fit->inference.speeds;
  if (measured.low > credible_speeds.low && measured.high < credible_speeds.high)
    rig->measured = measured;
  if (rig->speeds.count == 0 && !choose_speeds(rig, arena, error))
    return false;
  return choose_loading(rig, settings, experiment_to_repeat(fit), error);
}

bool ifit_rig_is_outside(const ifit_rig *rig, double speed) {
  return ifit_is_outside(rig->measured, speed);
}
