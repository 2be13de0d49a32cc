/* What the rig can measure: speeds, quantities and their noise. */
#include "command/suggest/suggestion.h"
#include "core/number.h"
#include "core/statistics.h"
#include "io/json.h"
#include "io/threads.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

enum { DEFAULT_COUNT = 5, DEFAULT_SPEEDS = 25, MOST_SPEEDS = 1000, ENOUGH_TO_SHOW_NOISE = 5 };

/* For a quantity whose noise nobody has given. */
static const double assumed_cor_noise = 0.01, assumed_share = 0.02;

static ifit_output output_named(const char *name) {
  ifit_output output = 0;
  while (output < IFIT_OUTPUT_COUNT && strcmp(name, ifit_output_name(output)) != 0)
    output++;
  return output;
}

static bool read_output(const char *name, const char *origin, ifit_output *output,
                        ifit_error *error) {
  *output = output_named(name);
  return *output < IFIT_OUTPUT_COUNT ||
         ifit_reject(error,
                     "%s: \"%.80s\" is not one of: cor, duration, peak_force, max_compression",
                     origin, name);
}

/* Sums over the measurements of one quantity. */
typedef struct {
  double count, squares;
} tally;

/* The rms error or, since that holds the outliers which a robust loss set aside, what the median
 * error implies. */
static double scatter_of(ifit_adviser *a, const json_t *experiment, const json_t *quantity) {
  const json_t *measured = json_object_get(quantity, "measured"),
               *fitted = json_object_get(quantity, "fitted");
  double *errors = ifit_is_robust(a->laws[0].fit)
                       ? IFIT_NEW(&a->arena, double, json_array_size(measured))
                       : NULL;
  size_t count = 0;
  for (size_t i = 0; errors && i < json_array_size(measured); i++) {
    errors[count] =
        ifit_json_value(json_array_get(measured, i)) - ifit_json_value(json_array_get(fitted, i));
    count += isnan(errors[count]) ? 0 : 1;
  }
  return count > 0 ? ifit_robust_deviation(errors, count)
                   : json_number_value(json_object_get(json_object_get(experiment, "rmse"),
                                                       ifit_json_text(quantity, "name")));
}

/* Its noise is its scatter, or its stated errors where those are larger. */
static void add_quantity(const json_t *quantity, double scatter, tally *sum) {
  const json_t *stated = json_object_get(quantity, "sd");
  const double count = (double)json_array_size(json_object_get(quantity, "measured"));
  double squares = 0;
  for (size_t i = 0; i < json_array_size(stated); i++)
    squares += pow(json_number_value(json_array_get(stated, i)), 2);
  sum->count += count;
  if (stated || count >= ENOUGH_TO_SHOW_NOISE)
    sum->squares += fmax(squares, count * scatter * scatter);
}

/* Returns whether some fitted experiment is a record of a contact, which shows every quantity. */
static bool survey(ifit_adviser *a, tally *tallies) {
  const json_t *experiments = json_object_get(a->laws[0].fit, "experiments");
  bool has_record = false;
  for (size_t e = 0; e < json_array_size(experiments); e++) {
    const json_t *experiment = json_array_get(experiments, e);
    const json_t *quantities = json_object_get(experiment, "quantities");
    bool has_table = false;
    if (ifit_is_validation(experiment))
      continue;
    for (size_t q = 0; q < json_array_size(quantities); q++) {
      const json_t *quantity = json_array_get(quantities, q);
      const ifit_output output = output_named(ifit_json_text(quantity, "name"));
      if (output < IFIT_OUTPUT_COUNT)
        add_quantity(quantity, scatter_of(a, experiment, quantity), &tallies[output]);
      has_table |= output < IFIT_OUTPUT_COUNT;
    }
    has_record |= !has_table;
  }
  return has_record;
}

static bool is_time_open(const ifit_local_law *law) {
  const ifit_law *kind = law->contact.law;
  const json_t *time = json_object_get(json_object_get(law->fit, "base"),
                                       kind->parameters[ifit_stiffness_slot(kind)].base);
  return strcmp(ifit_json_text(time, "status"), "undetermined") == 0;
}

static void take_stored_sensors(ifit_adviser *a) {
  tally tallies[IFIT_OUTPUT_COUNT] = {{0}};
  const bool has_record = survey(a, tallies);
  a->lacks_time = is_time_open(&a->laws[0]);
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const tally *t = &tallies[output];
    ifit_sensor *sensor = &a->rig.sensors[output];
    sensor->used = t->count > 0 || has_record;
    sensor->assumed = !isnormal(t->squares);
    sensor->relative = sensor->assumed && output != IFIT_COR;
    sensor->noise = sensor->relative  ? assumed_share
                    : sensor->assumed ? assumed_cor_noise
                                      : sqrt(t->squares / t->count);
    a->lacks_time &= output == IFIT_COR || !sensor->used;
  }
  a->rig.sensors[IFIT_DURATION].used |= a->lacks_time && a->law_count == 1;
}

static bool read_measured(ifit_adviser *a, ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(a->options, "measure");
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT && setting; output++)
    a->rig.sensors[output].used = false;
  for (; setting; setting = ifit_setting_next(setting))
    for (const char *at = setting->value; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
      const char *name = ifit_arena_trimmed(&a->arena, at, strcspn(at, ","));
      ifit_output output = 0;
      if (!name)
        return ifit_no_memory(error);
      if (!read_output(name, setting->origin, &output, error))
        return false;
      a->rig.sensors[output].used = true;
    }
  return true;
}

/* A quantity whose noise is given can be measured, unless --measure leaves it out. */
static bool read_noise(ifit_adviser *a, const ifit_setting *setting, ifit_error *error) {
  ifit_output output = 0;
  if (!read_output(setting->name, setting->origin, &output, error))
    return false;
  ifit_sensor *sensor = &a->rig.sensors[output];
  const char *text = setting->value;
  const size_t digits = ifit_number_scan(text, strlen(text), &sensor->noise);
  const bool percent = digits > 0 && strcmp(text + digits + strspn(text + digits, " "), "%") == 0;
  *sensor = (ifit_sensor){.used = true, .noise = sensor->noise / 100, .relative = percent};
  if (!percent && !ifit_quantity_parse(text, ifit_output_dimension(output), &sensor->noise, error))
    return ifit_fail_at(error, "%s %s", setting->origin, setting->name);
  return (sensor->noise >= 1e-30 && sensor->noise <= 1e30) ||
         ifit_reject(error, "%s %s: \"%.80s\" must be a standard deviation above 0",
                     setting->origin, setting->name, text);
}

static double three_digits(double value) {
  const double power = 2 - floor(log10(value));
  return power > 0 ? round(value * pow(10, power)) / pow(10, power)
                   : round(value / pow(10, -power)) * pow(10, -power);
}

/* The measured range or, where that is about one speed, a factor of two to either side. */
static bool choose_speeds(ifit_adviser *a, ifit_error *error) {
  ifit_range range = a->rig.measured;
  if (!(range.low > 0))
    return ifit_reject(error, "the result holds no impact speed; name the rig's with --speed");
  if (range.high < 1.2 * range.low)
    range = (ifit_range){range.low / 2, range.high * 2};
  ifit_list *speeds = &a->rig.speeds;
  *speeds = (ifit_list){DEFAULT_SPEEDS, IFIT_NEW(&a->arena, double, DEFAULT_SPEEDS)};
  for (int i = 0; i < DEFAULT_SPEEDS && speeds->values; i++)
    speeds->values[i] =
        three_digits(range.low * pow(range.high / range.low, i / (DEFAULT_SPEEDS - 1.0)));
  return speeds->values || ifit_no_memory(error);
}

static bool read_speeds(ifit_adviser *a, ifit_error *error) {
  const json_t *stored = json_object_get(json_object_get(a->laws[0].fit, "inference"), "speeds");
  double ends[2];
  if (ifit_read_numbers(stored, 2, ends) && ends[0] > 1e-30 && ends[1] >= ends[0] && ends[1] < 1e30)
    a->rig.measured = (ifit_range){ends[0], ends[1]};
  const ifit_setting *setting = ifit_options_get(a->options, "speed");
  ifit_list *speeds = &a->rig.speeds;
  if (!setting)
    return choose_speeds(a, error);
  if (!ifit_list_parse(setting->value, IFIT_SPEED, &a->arena, speeds, error))
    return ifit_fail_at(error, "%s", setting->origin);
  if (speeds->count > MOST_SPEEDS)
    return ifit_reject(error, "%s: \"%.80s\" is %zu speeds; give at most %d", setting->origin,
                       setting->value, speeds->count, MOST_SPEEDS);
  gsl_sort(speeds->values, 1, speeds->count);
  return speeds->values[0] > 0 ||
         ifit_reject(error, "%s: the speed %g must be above 0", setting->origin, speeds->values[0]);
}

bool ifit_adviser_equip(ifit_adviser *a, ifit_error *error) {
  take_stored_sensors(a);
  for (const ifit_setting *s = ifit_options_get(a->options, "noise"); s; s = ifit_setting_next(s))
    if (!read_noise(a, s, error))
      return false;
  long long unused_seed = 0;
  int unused_threads = 0;
  a->rig.count = DEFAULT_COUNT;
  return read_measured(a, error) && read_speeds(a, error) && ifit_adviser_load(a, error) &&
         ifit_options_integer(a->options, "count", 1, IFIT_MOST_PLANNED, &a->rig.count, error) &&
         ifit_options_integer(a->options, "seed", 0, UINT32_MAX, &unused_seed, error) &&
         ifit_options_threads(a->options, &unused_threads, error);
}
