/* Recognising and loading a pulse, and its part of a result. */
#include "experiment/pulse/pulse.h"

#include "core/escape.h"
#include "io/json.h"

#include <math.h>

enum { ENOUGH_SAMPLES = 15, RESOLVING_SAMPLES = 10, ENOUGH_POSITIONS = 5 };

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
  if (data->filter_class > 0 && data->filter_class * first->duration < 2)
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
  const bool done = ifit_pulse_record(source->table, &arena, source->warnings, &record, error) &&
                    ifit_pulse_measure(&record, source, data, error) &&
                    ifit_pulse_speeds(experiment, source, data, error) &&
                    ifit_pulse_traces(experiment, &record, source, data, error);
  ifit_arena_free(&arena);
  if (!done)
    return false;
  for (const pulse_impact *impact = data->impacts; impact < data->impacts + data->count; impact++) {
    ifit_hint_impact(&experiment->hints, impact->speed, experiment->mass,
                     &experiment->setup.loading);
    ifit_hint_output(&experiment->hints, IFIT_DURATION, impact->duration, impact->speed,
                     experiment->mass);
  }
  warn_of_record(experiment, data, source->warnings);
  return declare_unknowns(experiment, data) || ifit_no_memory(error);
}

typedef struct {
  pulse_prediction prediction;
  double at[PULSE_MOST_BINS], measured[PULSE_MOST_BINS], misses[PULSE_MOST_BINS];
  size_t lines[PULSE_MOST_BINS];
  double squares, count; /* over all the impacts so far */
} description;

static const char *signal_name(const pulse *data) {
  return data->is_force ? "force" : "acceleration";
}

static json_t *describe_signal(const pulse *data, const pulse_impact *impact, description *d) {
  const pulse_trace *trace = &impact->traces[IFIT_EXACT];
  double *fitted = d->prediction.signal;
  for (size_t i = 0; i < trace->count; i++) {
    const pulse_bin *bin = &trace->bins[i];
    d->at[i] = impact->onset + (bin->from + bin->to) / 2;
    d->measured[i] = bin->value;
    d->misses[i] = pulse_miss(bin, fitted[i]);
    d->lines[i] = bin->line;
  }
  ifit_pulse_apply(&trace->filter, d->measured, trace->count);
  ifit_pulse_apply(&trace->filter, d->misses, trace->count);
  ifit_pulse_apply(&trace->filter, fitted, trace->count);
  for (size_t i = 0; i < trace->count; i++) {
    d->squares += d->misses[i] * d->misses[i];
    d->count += !trace->bins[i].clipped;
  }
  return ifit_comparison_json(&(ifit_comparison){signal_name(data), data->is_force ? "N" : "m/s^2",
                                                 "time", "s", trace->count, d->lines, d->at,
                                                 d->measured, fitted});
}

static json_t *describe_impact(const pulse *data, const pulse_impact *impact,
                               const pulse_prediction *prediction) {
  json_t *fitted = json_object();
  const bool apart = prediction->outcome.ending == IFIT_ENDED_APART;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    json_object_set_new(fitted, ifit_output_name(output),
                        ifit_json_number(apart || output > IFIT_DURATION
                                             ? ifit_output_value(&prediction->outcome, output)
                                             : NAN));
  return json_pack("{sf sf sf sI sI so}", "speed", impact->speed, "onset",
                   impact->onset + prediction->delay, "baseline", impact->baseline * data->unit,
                   "samples", (json_int_t)(impact->span.end - impact->span.first), "clipped",
                   (json_int_t)impact->clipped, "fitted", fitted);
}

static bool describe(const ifit_experiment *experiment, const ifit_contact *contact, json_t *result,
                     ifit_warnings *warnings, ifit_error *error) {
  const pulse *data = experiment->data;
  ifit_arena arena = {0};
  description *d = IFIT_NEW(&arena, description, 1);
  void *scratch = ifit_arena_alloc(&arena, 1, ifit_pulse_scratch_size());
  json_t *impacts = json_array(), *quantities = json_array();
  bool done = !arena.failed || ifit_no_memory(error), stays = false, strained = false;
  for (const pulse_impact *impact = data->impacts; done && impact < data->impacts + data->count;
       impact++) {
    done = ifit_pulse_predict(experiment, impact, contact, scratch, &d->prediction) ||
           ifit_fail(error, "%s: the fitted law cannot be integrated at %.6g m/s", experiment->name,
                     impact->speed);
    if (done) {
      stays |= d->prediction.outcome.ending != IFIT_ENDED_APART;
      strained |= fabs(d->prediction.delay) == impact->onset_reach;
      json_array_append_new(impacts, describe_impact(data, impact, &d->prediction));
      json_array_append_new(quantities, describe_signal(data, impact, d));
    }
  }
  if (stays)
    ifit_warn(warnings, "no-separation", "%s: the fitted law does not separate.", experiment->name);
  if (strained)
    ifit_warn(warnings, "onset-limit",
              "%s: the onset stopped as far as it may go from where the signal rises. The law may "
              "not suit this record; --onset sets it.",
              experiment->name);
  json_t *found = json_pack(
      "{s{so} sf so sI so so}", "rmse", signal_name(data),
      ifit_json_number(done ? sqrt(d->squares / d->count) : NAN), "sign", data->sign, "filter",
      ifit_json_number(data->filter_class > 0 ? data->filter_class : NAN), "impacts_found",
      (json_int_t)data->found, "impacts", impacts, "quantities", quantities);
  ifit_arena_free(&arena);
  const bool stored = json_object_update_new(result, found) == 0;
  return done && (stored || ifit_no_memory(error));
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

static bool only_signal_resolves(const ifit_table *table) {
  ifit_arena arena = {0};
  pulse_record record;
  pulse_finds finds;
  const double *position = NULL;
  bool only = ifit_table_get(table, IFIT_COL_POSITION, &position, NULL) &&
              ifit_pulse_record(table, &arena, NULL, &record, NULL) &&
              ifit_pulse_find(&record, 0, &finds) && finds.count > 0;
  only = only && finds.spans->end - finds.spans->first >= RESOLVING_SAMPLES &&
         positions_within(&record, finds.spans[0], position) < ENOUGH_POSITIONS;
  ifit_arena_free(&arena);
  return only;
}

static bool recognises(const ifit_table *table, const ifit_options *options) {
  if (!ifit_table_has(table, IFIT_COL_TIME) ||
      (!ifit_table_has(table, IFIT_COL_FORCE) && !ifit_table_has(table, IFIT_COL_ACCELERATION)))
    return false;
  return !ifit_table_has(table, IFIT_COL_POSITION) || ifit_options_get(options, "kind") ||
         ifit_options_get(options, "onset") || ifit_options_get(options, "filter") ||
         only_signal_resolves(table);
}

const ifit_kind ifit_pulse_kind = {
    .name = "pulse",
    .title = "A record against time",
    .needs = "time, and force or acceleration",
    .recognises = recognises,
    .load = load,
    .residuals = ifit_pulse_residuals,
    .describe = describe,
};
