#include "experiment/impacts/describe.h"

#include "experiment/impacts/predict.h"
#include "experiment/impacts/rounded.h"
#include "experiment/impacts/unused.h"
#include "experiment/series.h"

#include <math.h>
#include <stdlib.h>

enum { CURVE_POINTS = 160 };

/* The curve is widened by this factor either way if the speeds span less than it. */
static const double narrow_span = 1.2;

/* The law over the range of the speeds, under the middle one of the loadings and sizes, and the
 * mean of each condition. */
typedef struct {
  impact_conditions conditions[CURVE_POINTS];
  ifit_outcome outcomes[CURVE_POINTS];
  ifit_conditions own;
} sweep;

/* The columns that only some tables need. */
typedef struct {
  bool mass, gravity, speed_sd;
} extra_columns;

/* A body that stays has a cor of 0 and no duration. By its height, one that rises too little has a
 * cor of 0 too. */
static double reported(const ifit_outcome *outcome, ifit_output output) {
  if (outcome->ending == IFIT_ENDED_TOGETHER && output <= IFIT_DURATION)
    return output == IFIT_COR ? 0 : NAN;
  const double value = ifit_output_value(outcome, output);
  return value < 0 ? 0 : value;
}

static void run_sweep(const ifit_experiment *experiment, const ifit_contact *contact,
                      const impact_set *set, sweep *s) {
  double slowest = INFINITY, fastest = 0;
  for (size_t i = 0; i < set->count; i++) {
    slowest = fmin(slowest, set->conditions[i].speed);
    fastest = fmax(fastest, set->conditions[i].speed);
  }
  const double margin = fastest > narrow_span * slowest ? 1 : narrow_span;
  const double span = fastest / slowest * margin * margin;
  const impact_conditions *middle = &set->conditions[set->count / 2];
  s->own = experiment->conditions.typical;
  if (middle->own)
    s->own.of[IFIT_AT_RADIUS] = middle->own->of[IFIT_AT_RADIUS];
  for (int i = 0; i < CURVE_POINTS; i++) {
    s->conditions[i] = *middle;
    s->conditions[i].own = &s->own;
    s->conditions[i].speed = slowest / margin * pow(span, i / (CURVE_POINTS - 1.0));
  }
  ifit_impacts_predict(experiment, &ifit_reporting_accuracy, contact, 1, s->conditions,
                       CURVE_POINTS, s->outcomes);
}

static void fill_curve(const sweep *s, ifit_output output, ifit_law_curve *curve,
                       ifit_arena *arena) {
  if (!ifit_reserve_curve(curve, CURVE_POINTS, arena))
    return;
  for (int i = 0; i < CURVE_POINTS; i++) {
    curve->at[i] = s->conditions[i].speed;
    curve->value[i] = reported(&s->outcomes[i], output);
  }
}

static extra_columns extra_columns_of(const impacts *data) {
  extra_columns extra = {0};
  for (const impact_row *row = data->rows; row < data->rows + data->row_count; row++) {
    extra.mass |= row->conditions.mass != data->rows->conditions.mass;
    extra.gravity |= row->conditions.acceleration != data->rows->conditions.acceleration;
    extra.speed_sd |= row->speed_sd > 0;
  }
  return extra;
}

static double *column_if(bool wanted, size_t count, ifit_arena *arena) {
  return wanted ? IFIT_NEW(arena, double, count) : NULL;
}

static void fill_row(ifit_data_series *series, size_t i, const impact_row *row,
                     ifit_output output) {
  series->line[i] = row->line;
  series->at[i] = row->conditions.speed;
  series->measured[i] = row->value[output];
  if (series->sd)
    series->sd[i] = row->sd[output];
  if (series->at_sd)
    series->at_sd[i] = row->speed_sd;
  if (series->mass)
    series->mass[i] = row->conditions.mass;
  if (series->gravity)
    series->gravity[i] = row->conditions.acceleration;
}

/* `outcomes` has one for each of the exact set's conditions. */
static void describe_output(const impacts *data, const ifit_outcome *outcomes, const sweep *s,
                            ifit_output output, ifit_description *description, ifit_arena *arena) {
  const impact_series *measured = &data->sets[IFIT_EXACT].series[output];
  const extra_columns extra = extra_columns_of(data);
  ifit_data_series heading = ifit_output_heading(output, measured->count);
  heading.sd = column_if(data->has_sd[output], heading.count, arena);
  heading.at_sd = column_if(extra.speed_sd, heading.count, arena);
  heading.mass = column_if(extra.mass, heading.count, arena);
  heading.gravity = column_if(extra.gravity, heading.count, arena);
  ifit_data_series *series = ifit_add_series(description, heading, arena);
  if (!series)
    return;
  double squares = 0, compared = 0;
  size_t i = 0;
  for (const impact_row *row = data->rows; row < data->rows + data->row_count; row++) {
    if (isnan(row->value[output]))
      continue;
    const double fitted = series->fitted[i] = reported(&outcomes[measured->place[i]], output);
    fill_row(series, i++, row, output);
    squares += isnan(fitted) ? 0 : pow(row->value[output] - fitted, 2);
    compared += !isnan(fitted);
  }
  fill_curve(s, output, &series->curve, arena);
  ifit_add_rmse(description, series->name, sqrt(squares / compared));
}

static void list_conditions(const ifit_experiment *experiment, ifit_output output,
                            ifit_data_series *series, ifit_arena *arena) {
  const impacts *data = experiment->data;
  ifit_arena work = {0};
  const ifit_conditions **rows =
      data->rows->conditions.own ? IFIT_NEW(&work, const ifit_conditions *, series->count) : NULL;
  for (size_t row = 0, i = 0; rows && row < data->row_count; row++)
    if (!isnan(data->rows[row].value[output]))
      rows[i++] = data->rows[row].conditions.own;
  ifit_list_conditions(&experiment->conditions, rows, series, arena);
  arena->failed |= work.failed;
  ifit_arena_free(&work);
}

/* Where the measured bodies stuck too, a law that keeps them is right. */
static void warn_of_stays(const ifit_experiment *experiment, const impact_set *set,
                          const ifit_outcome *outcomes, ifit_warnings *warnings) {
  size_t count = 0;
  double fastest = 0;
  for (size_t i = 0; i < set->count; i++)
    if (outcomes[i].ending != IFIT_ENDED_APART) {
      count++;
      fastest = fmax(fastest, set->conditions[i].speed);
    }
  bool disagrees = false;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const impact_series *series = &set->series[output];
    const bool needs_release = output == IFIT_COR || output == IFIT_DURATION;
    for (size_t i = 0; i < series->count; i++)
      disagrees |= outcomes[series->place[i]].ending != IFIT_ENDED_APART &&
                   (needs_release ? series->measured[i] != 0 : set->series[IFIT_COR].count == 0);
  }
  if (disagrees)
    ifit_warn(warnings, "no-separation",
              "%s: the fitted law does not separate in %zu of the "
              "impacts, at speeds up to %.4g m/s. Their cor counts as 0.",
              experiment->name, count, fastest);
}

bool ifit_impacts_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                           ifit_description *description, ifit_arena *arena,
                           ifit_warnings *warnings, ifit_error *error) {
  const impacts *data = experiment->data;
  const impact_set *set = &data->sets[IFIT_EXACT];
  if (!ifit_reserve_series(description, IFIT_OUTPUT_COUNT, arena))
    return ifit_no_memory(error);
  ifit_outcome *outcomes = calloc(set->count, sizeof *outcomes);
  if (!outcomes)
    return ifit_no_memory(error);
  ifit_impacts_predict(experiment, &ifit_reporting_accuracy, contact, 1, set->conditions,
                       set->count, outcomes);
  warn_of_stays(experiment, set, outcomes, warnings);
  sweep s;
  run_sweep(experiment, contact, set, &s);
  description->gravity = s.conditions[0].acceleration;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    if (set->series[output].count == 0)
      continue;
    describe_output(data, outcomes, &s, output, description, arena);
    if (!arena->failed)
      list_conditions(experiment, output, &description->series[description->series_count - 1],
                      arena);
    ifit_impacts_warn_of_rounding(
        experiment, output, ifit_description_rmse(description, ifit_output_name(output)), warnings);
  }
  free(outcomes);
  return (!arena->failed && ifit_impacts_test_unused(experiment, description, warnings)) ||
         ifit_no_memory(error);
}

void ifit_impacts_curves(const ifit_experiment *experiment, const ifit_contact *contact,
                         ifit_description *description, ifit_arena *arena) {
  const impact_set *set = &((const impacts *)experiment->data)->sets[IFIT_EXACT];
  if (!ifit_reserve_series(description, IFIT_OUTPUT_COUNT, arena))
    return;
  sweep s;
  run_sweep(experiment, contact, set, &s);
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    if (set->series[output].count == 0)
      continue;
    ifit_data_series *series = &description->series[description->series_count++];
    *series = ifit_output_heading(output, 0);
    fill_curve(&s, output, &series->curve, arena);
  }
}
