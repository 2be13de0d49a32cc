#include "experiment/pulse/measure.h"

#include "experiment/pulse/find.h"
#include "experiment/pulse/trend.h"

#include <math.h>
#include <stdlib.h>

/* Samples without contact: the fewest that give a baseline, and enough to look no further. */
enum { FEWEST_QUIET = 3, ENOUGH_QUIET = 12 };

/* A sensor that saturates gives its top reading at least this often. */
enum { FEWEST_CLIPPED = 3 };

/* The readings just below the top, in counts of the converter: four, with room for rounding. */
static const double counts_below_top = 4.5;

/* A record that ends above this share of the peak ends during the contact. */
static const double ended_share = 0.1;

/* So many samples beside a contact: a fixed number, and a share of the contact's own. */
typedef struct {
  size_t samples;
  double share;
} margin;

/* The baseline comes from this near to the contact, */
static const margin baseline_reach = {8, 2};
/* but from no nearer than this: a force that starts flatly is under way before it shows, and a
 * sensor takes a while to settle. */
static const margin guard_before = {1, 0.125}, guard_after = {1, 0.25};

/* These are compared too, and show a law that starts too early or lasts too long. */
static const margin window_before = {2, 0.25}, window_after = {2, 0.5};

static size_t samples_in(margin m, pulse_span contact) {
  return m.samples + (size_t)(m.share * (double)(contact.end - contact.first));
}

static size_t back_from(size_t index, size_t distance, size_t limit) {
  return index > limit + distance ? index - distance : limit;
}

static size_t on_from(size_t index, size_t distance, size_t limit) {
  return index + distance < limit ? index + distance : limit;
}

/* The flight just before the impact comes first: that is where an accelerometer on a falling body
 * reads 0, whatever it read at rest. `room` is the part of the record that this impact owns. */
static void find_baseline(const pulse_record *record, pulse_span room, double level,
                          pulse_impact *impact) {
  const pulse_span span = impact->span;
  const size_t reach = samples_in(baseline_reach, span);
  const size_t guard = impact->onset_given ? 0 : samples_in(guard_before, span);
  const pulse_span quiet[] = {
      {back_from(span.first, reach, room.first), back_from(span.first, guard, room.first)},
      {on_from(span.end, samples_in(guard_after, span), room.end),
       on_from(span.end, reach, room.end)},
  };
  const size_t before = quiet[0].end - quiet[0].first, after = quiet[1].end - quiet[1].first;
  const pulse_span used = quiet[before < ENOUGH_QUIET && after > before];
  impact->has_baseline = used.end - used.first >= FEWEST_QUIET;
  impact->quiet_before = quiet[0];
  impact->quiet_after = quiet[1];
  if (impact->has_baseline)
    impact->baseline_time =
        ifit_average(record->time + used.first, used.end - used.first, false) - impact->onset;
  impact->quiet = impact->has_baseline ? used.end - used.first : 0;
  impact->baseline = impact->has_baseline
                         ? ifit_average(record->signal + used.first, used.end - used.first, true)
                         : level;
}

/* A sensor that saturates gives its top reading more often than the next four together. A smooth
 * peak that is merely rounded to whole counts does not. */
static void find_clipping(const pulse_record *record, double sign, pulse_impact *impact) {
  const double *signal = record->signal;
  double top = -INFINITY, count_size = INFINITY;
  for (size_t i = impact->span.first; i < impact->span.end; i++) {
    top = fmax(top, sign * signal[i]);
    if (i > 0 && signal[i] != signal[i - 1])
      count_size = fmin(count_size, fabs(signal[i] - signal[i - 1]));
  }
  size_t at_top = 0, just_below = 0;
  for (size_t i = impact->span.first; i < impact->span.end; i++) {
    at_top += sign * signal[i] == top;
    just_below += sign * signal[i] < top && sign * signal[i] > top - counts_below_top * count_size;
  }
  const bool clips = at_top >= FEWEST_CLIPPED && at_top > just_below + 1;
  impact->clip = clips ? sign * top : NAN;
  impact->clipped = clips ? at_top : 0;
}

static void integrate(const pulse_record *record, double sign, pulse_impact *impact) {
  double moment = 0;
  for (size_t i = impact->span.first; i < impact->span.end; i++) {
    const double value = sign * (record->signal[i] - impact->baseline);
    const double impulse = value * (ifit_pulse_edge(record, i + 1) - ifit_pulse_edge(record, i));
    impact->impulse += impulse;
    moment += impulse * (record->time[i] - impact->onset);
    impact->peak = fmax(impact->peak, value);
  }
  impact->centroid = moment / impact->impulse;
}

static void measure_impact(const pulse_record *record, const pulse_finds *finds, pulse_span room,
                           pulse_impact *impact) {
  const pulse_span span = impact->span;

  impact->window = (pulse_span){back_from(span.first, samples_in(window_before, span), room.first),
                                on_from(span.end, samples_in(window_after, span), room.end)};
  if (!impact->onset_given)
    impact->onset = ifit_pulse_edge(record, span.first);
  impact->duration = ifit_pulse_edge(record, span.end) - impact->onset;
  find_baseline(record, room, finds->level, impact);
  find_clipping(record, finds->sign, impact);
  integrate(record, finds->sign, impact);
  impact->complete =
      span.end < record->count ||
      finds->sign * (record->signal[span.end - 1] - impact->baseline) < ended_share * impact->peak;
}

/* The first sample from the given onset on, or 0 without one. */
static bool read_onset(const pulse_record *record, const ifit_kind_setting *onset,
                       pulse_impact *impact, size_t *from, ifit_error *error) {
  const ifit_setting *setting = onset->setting;
  impact->onset_given = setting != NULL;
  if (!ifit_use_setting(onset, &impact->onset, error))
    return false;
  const double first = record->time[0], last = record->time[record->count - 1];
  if (setting && (impact->onset >= last || impact->onset < first - (last - first)))
    return ifit_reject(error, "%s: \"%.80s\" is outside %s, which runs from %.6g to %.6g s",
                       setting->origin, setting->value, ifit_table_name(record->samples.table),
                       first, last);
  while (setting && record->time[*from] < impact->onset)
    ++*from;
  return true;
}

/* A given onset may lie up to a contact's length before the rise, or half of it after. */
static bool check_onset(const pulse_record *record, const ifit_kind_setting *onset, pulse_span span,
                        size_t from, ifit_error *error) {
  const ifit_setting *setting = onset->setting;
  const size_t length = span.end - span.first;
  if (!setting || (span.first <= from + length && from <= span.first + length / 2))
    return true;
  return ifit_reject(error,
                     "%s: no contact begins near \"%.80s\" in %s; the next lasts from %.6g to %.6g "
                     "s. Correct the onset, or leave it out to have it found",
                     setting->origin, setting->value, ifit_table_name(record->samples.table),
                     record->time[span.first], record->time[span.end - 1]);
}

/* Finds the impacts as if the baseline were level. False if memory runs out. */
static bool find_above_trend(const pulse_record *record, const ifit_source *source, size_t from,
                             pulse_finds *finds) {
  const bool may_drift = source->settings->rig.terms[IFIT_RIG_DRIFT].mode != IFIT_RIG_ABSENT;
  const double slope = may_drift ? ifit_pulse_trend(record) : 0;
  if (slope == 0)
    return ifit_pulse_find(record, from, finds);
  double *levelled = malloc(record->count * sizeof *levelled);
  if (!levelled)
    return false;
  for (size_t i = 0; i < record->count; i++)
    levelled[i] = record->signal[i] - slope * (record->time[i] - record->time[0]);
  pulse_record level = *record;
  level.signal = levelled;
  const bool done = ifit_pulse_find(&level, from, finds);
  free(levelled);
  return done;
}

bool ifit_pulse_measure(const pulse_record *record, const ifit_source *source, pulse *data,
                        ifit_error *error) {
  size_t from = 0;
  pulse_finds finds;
  if (!read_onset(record, &source->settings->onset, data->impacts, &from, error))
    return false;
  if (!find_above_trend(record, source, from, &finds))
    return ifit_no_memory(error);
  if (finds.count > 0 &&
      !check_onset(record, &source->settings->onset, finds.spans[0], from, error))
    return false;
  if (data->impacts[0].onset_given)
    finds.spans[0].first = from;
  data->is_force = record->column == IFIT_COL_FORCE;
  data->sign = finds.sign;
  data->unit = 1;
  data->found = finds.count;
  const pulse_span *spans = finds.spans;
  for (size_t i = 0; i < finds.count && i < PULSE_MOST_IMPACTS; i++) {
    const pulse_span room = {i > 0 ? (spans[i - 1].end + spans[i].first) / 2 : 0,
                             i + 1 < finds.count ? (spans[i].end + spans[i + 1].first) / 2
                                                 : record->count};
    pulse_impact *impact = &data->impacts[i];
    impact->span = spans[i];
    measure_impact(record, &finds, room, impact);
    if (!(impact->impulse > 0 && impact->duration > 0))
      break;
    data->count++;
  }
  return data->count > 0 ||
         ifit_reject(error,
                     "%s: no impact stands out from the noise in the %s%s. A contact must last "
                     "several samples; check the column with `impactfit inspect`",
                     ifit_table_name(source->table), ifit_column_name(record->column),
                     data->impacts[0].onset_given ? " after --onset" : "");
}
