/* The descriptor of a pulse: recognising one, and the steps that load it. */
#include "experiment/pulse/choose.h"
#include "experiment/pulse/describe.h"
#include "experiment/pulse/find.h"
#include "experiment/pulse/model.h"
#include "experiment/pulse/sensor.h"
#include "experiment/pulse/speeds.h"
#include "experiment/pulse/traces.h"

#include <math.h>

/* Counts within one contact. */
enum {
  ENOUGH_SAMPLES = 15,    /* to show its shape */
  RESOLVING_SAMPLES = 10, /* of a signal, to be preferred to too few positions */
  ENOUGH_POSITIONS = 5,
};

/* A filter flattens a contact whose duration, in seconds, times the class is below this. */
static const double least_class_cycles = 2;

static void warn_of_record(const ifit_experiment *experiment, const pulse *data,
                           ifit_warnings *warnings) {
  const pulse_impact *first = data->impacts, *last = first + data->count - 1;
  size_t clipped = 0, fewest = first->span.end - first->span.first;
  for (const pulse_impact *impact = first; impact <= last; impact++) {
    const size_t samples = impact->span.end - impact->span.first;
    clipped += impact->clipped;
    fewest = samples < fewest ? samples : fewest;
  }
  if (clipped > 0)
    ifit_warn(warnings, "clipped",
              "%s: the sensor is clipped in %zu samples. They count only as lower limits, so the "
              "peak is the law's and was not measured.",
              experiment->name, clipped);
  if (fewest < ENOUGH_SAMPLES)
    ifit_warn(warnings, "few-samples",
              "%s: a contact has only %zu samples, too few to show its shape; %d or more are "
              "needed. Sample faster, or fix some parameters.",
              experiment->name, fewest, ENOUGH_SAMPLES);
  if (!first->has_baseline)
    ifit_warn(warnings, "no-baseline",
              "%s: the record has too little before or after the contact to show its baseline, "
              "which is taken as %.4g.",
              experiment->name, first->baseline * data->unit);
  if (!last->complete)
    ifit_warn(warnings, "cut-short", "%s: the record ends during the contact.", experiment->name);
  if (data->filter_class > 0 && data->filter_class * first->duration < least_class_cycles)
    ifit_warn(warnings, "strong-filter",
              "%s: class %.0f smooths away the shape of a contact of %.3g s. Choose a higher one.",
              experiment->name, data->filter_class, first->duration);
}

/* The onset of each impact, unless it is given. */
static bool declare_unknowns(ifit_experiment *experiment, pulse *data) {
  ifit_arena *arena = &experiment->arena;
  ifit_unknown *unknowns = IFIT_NEW(arena, ifit_unknown, data->count);
  experiment->unknowns = unknowns;
  for (size_t i = 0; unknowns && i < data->count; i++) {
    pulse_impact *impact = &data->impacts[i];
    if (impact->onset_given)
      continue;
    impact->unknown = experiment->unknown_count++;
    unknowns[impact->unknown] = (ifit_unknown){
        .name = data->count > 1 ? ifit_arena_printf(arena, "onset_%zu", i + 1) : "onset",
        .unit = "s",
        .start = impact->onset,
        .range = {impact->onset - impact->onset_reach, impact->onset + impact->onset_reach},
        .scale = impact->onset_reach,
        .eliminable = true};
  }
  return !arena->failed;
}

static bool load(ifit_experiment *experiment, const ifit_source *source, ifit_error *error) {
  pulse *data = experiment->data = IFIT_NEW(&experiment->arena, pulse, 1);
  if (!data)
    return ifit_no_memory(error);
  ifit_arena arena = {0};
  pulse_record record;
  const bool done = ifit_pulse_read(source->table, &arena, source->warnings, &record, error) &&
                    ifit_pulse_choose(experiment, source, &record, &arena, data, error) &&
                    ifit_pulse_traces(experiment, &record, source, data, error);
  const bool stored = done && declare_unknowns(experiment, data) &&
                      ifit_pulse_keep_raw(experiment, &record, source->robust);
  if (stored)
    ifit_pulse_offer_rig(experiment, &record, data, source->robust);
  ifit_arena_free(&arena);
  if (!stored)
    return done && ifit_no_memory(error);
  for (const pulse_impact *impact = data->impacts; impact < data->impacts + data->count; impact++) {
    ifit_hint_impact(&experiment->hints, impact->speed, experiment->mass,
                     &experiment->setup.loading);
    ifit_hint_output(&experiment->hints, IFIT_DURATION, impact->duration, impact->speed,
                     experiment->mass);
  }
  warn_of_record(experiment, data, source->warnings);
  return true;
}

/* How often the position takes a new value during a contact. */
static size_t positions_within(const pulse_record *record, pulse_span span,
                               const double *position) {
  size_t count = 0;
  double last = NAN;
  for (size_t row = ifit_samples_row(&record->samples, span.first);
       row <= ifit_samples_row(&record->samples, span.end - 1); row++)
    if (!isnan(position[row]) && position[row] != last) {
      last = position[row];
      count++;
    }
  return count;
}

static bool only_signal_resolves(const ifit_table *table, ifit_arena *arena) {
  const double *position = NULL;
  if (!ifit_table_get(table, IFIT_COL_POSITION, &position, NULL))
    return false;
  pulse_record record;
  if (!ifit_pulse_read(table, arena, NULL, &record, NULL))
    return false;
  pulse_finds finds;
  if (!ifit_pulse_find(&record, 0, NULL, arena, &finds) || finds.count == 0)
    return false;
  const pulse_span first = finds.spans[0];
  return first.end - first.first >= RESOLVING_SAMPLES &&
         positions_within(&record, first, position) < ENOUGH_POSITIONS;
}

/* A file that also has positions is a track, unless only its signal resolves the contact. */
static bool signal_is_best(const ifit_table *table) {
  if (!ifit_table_has(table, IFIT_COL_POSITION))
    return true;
  if (ifit_table_has(table, IFIT_COL_POSITION2))
    return false;
  ifit_arena arena = {0};
  const bool best = only_signal_resolves(table, &arena);
  ifit_arena_free(&arena);
  return best;
}

const ifit_kind ifit_pulse_kind = {
    .name = "pulse",
    .title = "A record against time",
    .picks_impacts = true,
    .needs = "time, and force or acceleration",
    .recognition = {.columns = {IFIT_COLUMN_BIT(IFIT_COL_TIME),
                                IFIT_COLUMN_BIT(IFIT_COL_FORCE) |
                                    IFIT_COLUMN_BIT(IFIT_COL_ACCELERATION)},
                    .precedence = 30,
                    .suits_values = signal_is_best,
                    .settled_by_cues = IFIT_CUE_ONSET | IFIT_CUE_FILTER},
    .expects = {.time_first = true, .signal = IFIT_SIGNAL_IS_FORCE},
    .load = load,
    .residuals = ifit_pulse_residuals,
    .describe = ifit_pulse_describe,
};
