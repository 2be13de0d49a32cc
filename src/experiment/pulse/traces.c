#include "experiment/pulse/traces.h"

#include "experiment/pulse/model.h"

#include <math.h>
#include <string.h>

enum {
  ROUGH_BINS = 56,        /* of each impact, since they also place its onset */
  FINE_BINS = 100,        /* of each impact, */
  SHARED_FINE_BINS = 300, /* and these among them all */
  FEWEST_FILTERED = 24,   /* residuals of a filtered impact */
};

/* Filtered values come at most this many times the class a second. Closer ones repeat each other.
 */
static const double values_per_class = 4;

/* The width of a lone sample's bin, as a share of the gap before it. A width keeps the residual
 * continuous when a jump in the force passes the sample. */
static const double lone_width_share = 0.25;

/* A step further from the mean one than this share is a gap, and no rounding of the times. */
static const double uneven_share = 0.6;

/* A signal has risen once it passes this share of its peak. */
static const double risen_share = 0.2;

/* Shares of the duration: what noise may hide of the start, and the furthest that an onset moves.
 */
static const double hidden_start_share = 0.1, most_reach_share = 0.4;

/* The relative error of a sensor's calibration. */
static const double calibration_error = 0.01;

typedef struct {
  ifit_experiment *experiment;
  const pulse_record *record;
  const pulse *data;
  bool robust;
} binning;

static size_t most_bins(ifit_fidelity fidelity, size_t impacts) {
  if (fidelity == IFIT_ROUGH)
    return ROUGH_BINS;
  return fidelity == IFIT_FINE ? FINE_BINS + SHARED_FINE_BINS / impacts : PULSE_MOST_BINS / impacts;
}

/* The impulse since the onset of the changes in the outside force on the first body. */
static double changing_push(const ifit_setup *setup, double time) {
  const ifit_push_table *pressing = setup->loading.table, *total = setup->total_push;
  if (!pressing || time <= 0)
    return 0;
  const double share = setup->mass1 / (setup->mass1 + setup->mass2);
  return ifit_push_impulse(pressing, time) - pressing->force[0] * time +
         (total ? share * (ifit_push_impulse(total, time) - total->force[0] * time) : 0);
}

static pulse_bin bin_of(const binning *b, const pulse_impact *impact, size_t first, size_t end) {
  const pulse_record *record = b->record;
  const double *time = record->time, count = (double)(end - first);
  const double middle = ifit_average(time + first, end - first, false) - impact->onset;
  /* A box with the samples' own spread. */
  const double gap = first > 0 ? time[first] - time[first - 1] : time[1] - time[0];
  const double width = count > 1 ? (time[end - 1] - time[first]) * sqrt((count + 1) / (count - 1))
                                 : lone_width_share * gap;
  const double mean = ifit_average(record->signal + first, end - first, b->robust);
  pulse_bin bin = {middle - width / 2, middle + width / 2,
                   b->data->sign * b->data->unit * (mean - impact->baseline),
                   ifit_pulse_edge(record, end) - ifit_pulse_edge(record, first),
                   .line = ifit_samples_line(&record->samples, first)};
  if (end <= impact->span.first)
    bin.value -= b->data->sign * b->data->unit * impact->coasting;
  for (size_t i = first; i < end; i++)
    bin.clipped |= record->signal[i] == impact->clip;
  /* An accelerometer feels a push too, and the baseline takes off only its constant part. */
  const ifit_setup *setup = &b->experiment->setup;
  if (!b->data->is_force && setup->loading.table)
    bin.value +=
        (changing_push(setup, bin.to) - changing_push(setup, bin.from)) / (width * setup->mass1);
  return bin;
}

static bool fill_trace(const binning *b, const pulse_impact *impact, size_t most,
                       pulse_trace *trace) {
  const pulse_span window = impact->window;
  const size_t samples = window.end - window.first, each = (samples + most - 1) / most;
  trace->count = (samples + each - 1) / each;
  trace->bins = IFIT_NEW(&b->experiment->arena, pulse_bin, trace->count);
  for (size_t i = 0; trace->bins && i < trace->count; i++) {
    const size_t first = window.first + i * each;
    trace->bins[i] =
        bin_of(b, impact, first, first + each < window.end ? first + each : window.end);
  }
  const double step = (double)each * ifit_pulse_mean_step(b->record, window);
  trace->filter = ifit_pulse_filter(b->data->filter_class, step);

  const double apart =
      trace->filter.gain > 0 ? 1 / (values_per_class * b->data->filter_class * step) : 1;
  trace->stride = (size_t)fmax(1, fmin(apart, (double)trace->count / FEWEST_FILTERED));
  trace->residual_count = (trace->count + trace->stride - 1) / trace->stride;
  return trace->bins != NULL;
}

static bool read_filter(const pulse_record *record, const ifit_source *source, pulse *data,
                        ifit_error *error) {
  if (!ifit_use_setting(&source->settings->filter_class, &data->filter_class, error))
    return false;
  const ifit_setting *setting = source->settings->filter_class.setting;
  for (size_t n = 0; n < data->count && setting; n++) {
    const pulse_span window = data->impacts[n].window;
    const double step = ifit_pulse_mean_step(record, window);
    if (ifit_pulse_filter(data->filter_class, step).gain == 0)
      return ifit_reject(error,
                         "%s: %s has %.4g samples a second, too few for class %s; choose a lower "
                         "class, or none",
                         setting->origin, ifit_table_name(source->table), 1 / step, setting->value);
    for (size_t i = window.first + 1; i < window.end; i++)
      if (fabs(record->time[i] - record->time[i - 1] - step) > uneven_share * step)
        return ifit_reject(error, "the samples are not evenly spaced here, as a filter needs; "
                                  "leave out --filter") ||
               ifit_table_blame(source->table, ifit_samples_row(&record->samples, i), IFIT_COL_TIME,
                                error);
  }
  return true;
}

static size_t residuals_at(const pulse *data, ifit_fidelity fidelity) {
  size_t count = 0;
  for (size_t n = 0; n < data->count; n++)
    count += data->impacts[n].traces[fidelity].residual_count;
  return count;
}

/* The flattest start, a fifth power, is under way for about twice as long as it takes to rise.
 * Noise can hide a little more. */
static double onset_reach(const pulse_impact *impact) {
  const pulse_trace *trace = &impact->traces[IFIT_ROUGH];
  double top = 0;
  for (size_t i = 0; i < trace->count; i++)
    top = fmax(top, trace->bins[i].value);
  const pulse_bin *risen = trace->bins;
  while (risen + 1 < trace->bins + trace->count && risen->value < risen_share * top)
    risen++;
  return fmin(most_reach_share * impact->duration, 2 * fmax(0, risen->from) + 2 * risen->duration +
                                                       hidden_start_share * impact->duration);
}

/* The integral of the signal after the contact, where only ringing or a law that pulls gives any.
 */
static double late_impulse(const pulse_impact *impact) {
  const pulse_trace *trace = &impact->traces[IFIT_EXACT];
  double sum = 0;
  for (const pulse_bin *bin = trace->bins; bin < trace->bins + trace->count; bin++)
    sum += bin->from > impact->duration ? bin->value * bin->duration : 0;
  return sum;
}

/* Ringing can swamp the samples, but it carries no momentum. So the impulse is known as well as
 * the sensor is calibrated, and each impact has one more residual for it. That adds next
 * to nothing where the noise is small. Outliers would spoil it, so a robust fit goes without. */
static void add_impulses(ifit_experiment *experiment, pulse *data, bool robust) {
  for (pulse_impact *impact = data->impacts; impact < data->impacts + data->count; impact++)
    impact->per_impulse =
        1 / hypot(calibration_error * impact->impulse * data->unit, late_impulse(impact));
  for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT && !robust; fidelity++) {
    ifit_layout *layout = &experiment->layout[fidelity];
    layout->groups[layout->group_count++] = (ifit_group){
        data->count, (double)data->count, .scale = 1 / calibration_error, .noise_known = true};
    layout->residual_count += data->count;
  }
}

/* Each residual is scaled to the noise of an exact one. */
static void weigh(ifit_experiment *experiment, const pulse_record *record, pulse *data,
                  ifit_warnings *warnings) {
  size_t samples = 0, bins = 0, quiet = 0;
  double peak = 0;
  for (const pulse_impact *impact = data->impacts; impact < data->impacts + data->count; impact++) {
    samples += impact->window.end - impact->window.first;
    quiet += impact->quiet;
    bins += impact->traces[IFIT_EXACT].count;
    peak = fmax(peak, impact->peak * data->unit);
  }
  experiment->points = residuals_at(data, IFIT_EXACT);
  const double share = (double)experiment->points / (double)samples;
  const pulse_span window = data->impacts->window;
  const double noise =
      data->unit * sqrt(share) *
      ifit_sample_noise(record->signal + window.first, window.end - window.first, 1);
  for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT; fidelity++) {
    for (pulse_impact *impact = data->impacts; impact < data->impacts + data->count; impact++) {
      pulse_trace *trace = &impact->traces[fidelity];
      trace->strength = sqrt(share * (double)(impact->window.end - impact->window.first) /
                             (double)trace->residual_count);
    }
    experiment->layout[fidelity] = ifit_averaged_layout(
        residuals_at(data, fidelity), experiment->points, peak, noise, ifit_pulse_scratch_size());
    experiment->layout[fidelity].groups->baseline_points = share * (double)quiet;
  }
  if (bins < samples)
    ifit_warn(warnings, "averaged",
              "%s: the %zu rows in and around the contact are averaged into %zu points.",
              experiment->name, samples, bins);
}

bool ifit_pulse_traces(ifit_experiment *experiment, const pulse_record *record,
                       const ifit_source *source, pulse *data, ifit_error *error) {
  if (!read_filter(record, source, data, error))
    return false;
  const binning b = {experiment, record, data, source->robust};
  for (pulse_impact *impact = data->impacts; impact < data->impacts + data->count; impact++)
    for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT; fidelity++)
      if (!fill_trace(&b, impact, most_bins(fidelity, data->count), &impact->traces[fidelity]))
        return ifit_no_memory(error);
  for (size_t n = 0; n < data->count; n++)
    data->impacts[n].onset_reach = onset_reach(&data->impacts[n]);
  weigh(experiment, record, data, source->warnings);
  add_impulses(experiment, data, source->robust);
  return true;
}

bool ifit_pulse_keep_raw(ifit_experiment *experiment, const pulse_record *record, bool robust) {
  const pulse *filtered = experiment->data;
  if (filtered->filter_class == 0)
    return true;
  ifit_raw_record *raw = IFIT_NEW(&experiment->arena, ifit_raw_record, 1);
  pulse *data = IFIT_NEW(&experiment->arena, pulse, 1);
  if (experiment->arena.failed)
    return false;
  *data = *filtered;
  for (pulse_impact *impact = data->impacts; impact < data->impacts + data->count; impact++)
    for (pulse_trace *t = impact->traces; t < impact->traces + IFIT_FIDELITY_COUNT; t++)
      *t = (pulse_trace){
          t->count, 1, t->bins, t->filter, .compared_raw = true, .residual_count = t->count};
  ifit_experiment twin = *experiment;
  weigh(&twin, record, data, NULL);
  add_impulses(&twin, data, robust);
  *raw = (ifit_raw_record){twin.points, .data = data};
  memcpy(raw->layout, twin.layout, sizeof raw->layout);
  experiment->raw = raw;
  return true;
}
