#include "experiment/pulse/describe.h"
#include "experiment/signal/pull.h"

#include "core/algebra.h"
#include "experiment/pulse/model.h"
#include "experiment/series.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  pulse_prediction prediction;
  double misses[PULSE_MOST_BINS];
  double squares, count; /* of the misses, over all the impacts so far */
} comparison;

static const char *signal_name(const pulse *data) {
  return data->is_force ? "force" : "acceleration";
}

/* The record and the law are shown after the same filter. */
static void describe_signal(const ifit_experiment *experiment, const pulse_impact *impact,
                            comparison *c, ifit_description *description, ifit_arena *arena) {
  const pulse *data = experiment->data;
  const pulse_trace *trace = &impact->traces[IFIT_EXACT];
  const ifit_data_series heading = {signal_name(data), data->is_force ? "N" : "m/s^2", "time", "s",
                                    trace->count};
  ifit_data_series *series = ifit_add_series(description, heading, arena);
  if (!series)
    return;
  for (size_t i = 0; i < trace->count; i++) {
    const pulse_bin *bin = &trace->bins[i];
    series->line[i] = bin->line;
    series->at[i] = impact->onset + (bin->from + bin->to) / 2;
    series->measured[i] = bin->value;
    series->fitted[i] = c->prediction.signal[i];
    c->misses[i] = pulse_miss(bin, series->fitted[i]);
  }
  ifit_pulse_apply(&trace->filter, series->measured, trace->count);
  ifit_pulse_apply(&trace->filter, series->fitted, trace->count);
  ifit_pulse_apply(&trace->filter, c->misses, trace->count);
  series->curve = (ifit_law_curve){trace->count, series->at, series->fitted};
  if (ifit_rig_distorts(&experiment->rig) && ifit_add_true_curve(series, trace->count, arena)) {
    ifit_copy(series->true_curve->at, series->at, trace->count);
    ifit_copy(series->true_curve->value, c->prediction.true_signal, trace->count);
  }
  for (size_t i = 0; i < trace->count; i++) {
    c->squares += c->misses[i] * c->misses[i];
    c->count += !trace->bins[i].clipped;
  }
}

static ifit_recorded_impact describe_impact(const pulse *data, const pulse_impact *impact,
                                            const pulse_prediction *prediction) {
  ifit_recorded_impact recorded = {.speed = prediction->speed,
                                   .onset = impact->onset + prediction->delay,
                                   .baseline = impact->baseline * data->unit,
                                   .samples = impact->span.end - impact->span.first,
                                   .clipped = impact->clipped};
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    recorded.fitted[output] = ifit_output_value(&prediction->outcome, output);
  if (prediction->outcome.ending != IFIT_ENDED_APART)
    recorded.fitted[IFIT_COR] = recorded.fitted[IFIT_DURATION] = NAN;
  return recorded;
}

static bool describe_impacts(const ifit_experiment *experiment, const ifit_contact *contact,
                             comparison *c, void *scratch, ifit_description *description,
                             ifit_arena *arena, ifit_warnings *warnings, ifit_error *error) {
  const pulse *data = experiment->data;
  bool stays = false, at_limit = false;
  size_t done = 0;
  for (; done < data->count; done++) {
    const pulse_impact *impact = &data->impacts[done];
    if (!ifit_pulse_predict(experiment, impact, contact, scratch, &c->prediction))
      break;
    stays |= c->prediction.outcome.ending != IFIT_ENDED_APART;
    at_limit |= c->prediction.at_limit;
    description->pulse->impacts[done] = describe_impact(data, impact, &c->prediction);
    describe_signal(experiment, impact, c, description, arena);
  }
  if (stays)
    ifit_warn(warnings, "no-separation", "%s: the fitted law does not separate.", experiment->name);
  if (at_limit)
    ifit_warn(warnings, "onset-limit",
              "%s: the onset stopped as far as it may go from where the signal rises. The law may "
              "not suit this record; --onset sets it.",
              experiment->name);
  if (done < data->count)
    return ifit_fail(error, "%s: the fitted law cannot be integrated at %.6g m/s", experiment->name,
                     data->impacts[done].speed);
  ifit_add_rmse(description, signal_name(data), sqrt(c->squares / c->count));
  return true;
}

bool ifit_pulse_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                         ifit_description *description, ifit_arena *arena, ifit_warnings *warnings,
                         ifit_error *error) {
  const pulse *data = experiment->data;
  description->pulse = IFIT_NEW(arena, ifit_pulse_details, 1);
  ifit_recorded_impact *impacts = IFIT_NEW(arena, ifit_recorded_impact, data->count);
  if (!ifit_reserve_series(description, data->count, arena))
    return ifit_no_memory(error);
  *description->pulse =
      (ifit_pulse_details){.sign = data->sign,
                           .filter = data->filter_class > 0 ? data->filter_class : NAN,
                           .found = data->found,
                           .count = data->count,
                           .impacts = impacts,
                           .first = data->first};
  ifit_arena work = {0};
  comparison *c = IFIT_NEW(&work, comparison, 1);
  void *scratch = malloc(ifit_pulse_scratch_size()); /* too large to clear */
  const bool done = work.failed || !scratch ? ifit_no_memory(error)
                                            : describe_impacts(experiment, contact, c, scratch,
                                                               description, arena, warnings, error);
  free(scratch);
  ifit_arena_free(&work);
  if (done && !arena->failed)
    ifit_warn_of_missed_pull(description, experiment->name, warnings);
  return done;
}
