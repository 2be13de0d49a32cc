#include "experiment/pulse/measure.h"

#include <math.h>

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

static double quiet_level(const pulse_record *record, pulse_span quiet) {
  return ifit_average(record->signal + quiet.first, quiet.end - quiet.first, true);
}

/* A body that coasts from a push, and is left at rest, shows the sensor's zero only after its
 * impact. What it read before was friction, and to take that off would lose part of the impulse. */
static void allow_for_coasting(const pulse_record *record, double sign, double rest,
                               pulse_impact *impact) {
  const pulse_span after = impact->quiet_after;
  if (!impact->has_baseline || after.end - after.first < FEWEST_QUIET)
    return;
  const double level = quiet_level(record, after), friction = sign * (impact->baseline - rest);
  if (fabs(level - rest) > friction / 2)
    return;
  impact->coasting = impact->baseline - level;
  impact->baseline = level;
  impact->baseline_time =
      ifit_average(record->time + after.first, after.end - after.first, false) - impact->onset;
  impact->quiet = after.end - after.first;
  impact->quiet_before.first = impact->quiet_before.end;
}

void ifit_pulse_measure(const pulse_record *record, const pulse_candidates *all, size_t index,
                        pulse_impact *impact) {
  const pulse_candidate *own = &all->items[index];
  const pulse_span span = impact->span = own->span;
  const pulse_span room = {index > 0 ? (own[-1].span.end + span.first) / 2 : 0,
                           index + 1 < all->count ? (span.end + own[1].span.first) / 2
                                                  : record->count};
  impact->window = (pulse_span){back_from(span.first, samples_in(window_before, span), room.first),
                                on_from(span.end, samples_in(window_after, span), room.end)};
  if (!impact->onset_given)
    impact->onset = ifit_pulse_edge(record, span.first);
  impact->duration = ifit_pulse_edge(record, span.end) - impact->onset;
  find_baseline(record, room, all->level, impact);
  if (index > 0 && own[-1].is_push && all->may_coast)
    allow_for_coasting(record, own->sign, all->rest, impact);
  find_clipping(record, own->sign, impact);
  integrate(record, own->sign, impact);
  impact->complete =
      span.end < record->count ||
      own->sign * (record->signal[span.end - 1] - impact->baseline) < ended_share * impact->peak;
}
