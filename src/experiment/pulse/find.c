/* Finding impacts in a record. It goes by impulse, not by height: the ringing of a structure can
 * be taller than the pulse that it rides on, in both directions. */
#include "experiment/pulse/find.h"

#include <math.h>
#include <stdlib.h>

/* The running sum of the signal above its level, which gives any mean at once. */
typedef struct {
  size_t count;
  double *sum;
  double tallest, noise;
  double sign;
  size_t width; /* about that of the strongest pulse */
  size_t place; /* where that begins */
} survey;

/* The level at which the signal dwells or starts. A record of the contact alone has none. */
static double resting_level(const double *signal, size_t count, double noise) {
  double low = signal[0], high = signal[0];
  for (size_t i = 0; i < count; i++) {
    low = signal[i] < low ? signal[i] : low;
    high = signal[i] > high ? signal[i] : high;
  }
  const double median = ifit_sampled_median(signal, count), band = 0.01 * (high - low) + 2 * noise;
  const size_t lead = 3 + count / 25;
  const double start = ifit_sampled_median(signal, lead);
  size_t near_median = 0, near_start = 0;
  for (size_t i = 0; i < count; i++) {
    near_median += fabs(signal[i] - median) <= band;
    near_start += i < lead && fabs(signal[i] - start) <= band;
  }
  if (2 * near_median > count)
    return median;
  /* A record that starts flat and ends at 0 may be the top of a heavily damped pulse. */
  const double end = signal[count - 1];
  const bool from_top = fabs(end) < band && fabs(start) > 0.5 * (high - low);
  return 4 * near_start >= 3 * lead && !from_top ? start : 0;
}

/* A median of three takes out lone spikes. */
static void accumulate(survey *s, const double *signal, double level) {
  for (size_t i = 0; i < s->count; i++) {
    const double a = signal[i > 0 ? i - 1 : 0], b = signal[i + 1 < s->count ? i + 1 : i];
    const double low = a < b ? a : b, high = a < b ? b : a;
    const double value = (signal[i] < low ? low : signal[i] > high ? high : signal[i]) - level;
    s->sum[i + 1] = s->sum[i] + value;
    s->tallest = fabs(value) > s->tallest ? fabs(value) : s->tallest;
  }
}

/* The box that matches best, of those too tall to be drift. */
static void match_box(survey *s) {
  double best = 0;
  for (size_t width = 1; width <= s->count; width += 1 + width / 2) {
    const double least = 0.08 * s->tallest * (double)width, scale = 1 / sqrt((double)width);
    for (size_t i = 0; i + width <= s->count; i += 1 + width / 8) {
      const double sum = s->sum[i + width] - s->sum[i];
      if (fabs(sum) > least && fabs(sum) * scale > best) {
        best = fabs(sum) * scale;
        s->sign = copysign(1, sum);
        s->width = width;
        s->place = i;
      }
    }
  }
}

/* The mean within `reach` samples of one, with compression positive. */
static double mean_around(const survey *s, size_t i, size_t reach) {
  const size_t first = i > reach ? i - reach : 0;
  const size_t end = i + reach < s->count ? i + reach + 1 : s->count;
  return s->sign * (s->sum[end] - s->sum[first]) / (double)(end - first);
}

/* A contact rises above `high`, and lasts while it is above `low`. */
typedef struct {
  size_t reach;
  double low, high;
} thresholds;

/* The next stretch from `from` on that is such a rise. It is empty if there is none. */
static pulse_span next_rise(const survey *s, const thresholds *t, size_t from) {
  pulse_span rise = {from, from};
  bool tall = false;
  for (; rise.end < s->count; rise.end++) {
    const double value = mean_around(s, rise.end, t->reach);
    if (value <= t->low && tall)
      break;
    rise.first = value <= t->low ? rise.end + 1 : rise.first;
    tall |= value > t->high;
  }
  return tall ? rise : (pulse_span){s->count, s->count};
}

static double highest(const survey *s, size_t first, size_t end, size_t reach, double sign) {
  double top = 0;
  for (size_t i = first; i < end; i++)
    top = fmax(top, sign * mean_around(s, i, reach));
  return top;
}

/* A sensor that rings swings the other way just before, about as far. */
static bool is_ringing(const survey *s, const thresholds *t, pulse_span span, size_t previous_end) {
  const size_t back = 2 * (span.end - span.first);
  const size_t first = span.first > previous_end + back ? span.first - back : previous_end;
  return highest(s, first, span.first, t->reach, -1) >
         0.5 * highest(s, span.first, span.end, t->reach, 1);
}

/* Averaging widened the pulse. And a body that stays leaves its weight on the sensor for ever. */
static pulse_span trimmed(const survey *s, const thresholds *t, pulse_span span) {
  for (size_t n = 0; n < t->reach && mean_around(s, span.first, t->reach / 6) <= t->low; n++)
    span.first += span.first + 1 < span.end;
  for (size_t n = 0; n < t->reach && mean_around(s, span.end - 1, t->reach / 6) <= t->low; n++)
    span.end -= span.first + 1 < span.end;
  if (span.end - span.first > 8 * s->width)
    span.end = span.first + 8 * s->width;
  return span;
}

static void list_impacts(const survey *s, const thresholds *t, size_t from, pulse_finds *finds) {
  size_t previous_end = 0;
  for (pulse_span next = next_rise(s, t, 0); next.first < s->count;) {
    pulse_span span = next;
    for (next = next_rise(s, t, span.end);
         next.first < s->count && next.first - span.end < s->width / 4;
         next = next_rise(s, t, span.end))
      span.end = next.end;
    const bool holds_strongest = span.first < s->place + s->width && span.end > s->place;
    if (!holds_strongest && (2 * (span.end - span.first) < s->width ||
                             (finds->count > 0 && is_ringing(s, t, span, previous_end))))
      continue;
    previous_end = span.end;
    span = trimmed(s, t, span);
    if (span.end <= from)
      continue;
    if (finds->count < IFIT_COUNT(finds->spans))
      finds->spans[finds->count] = span;
    finds->count++;
  }
}

bool ifit_pulse_find(const pulse_record *record, size_t from, pulse_finds *finds) {
  survey s = {record->count, calloc(record->count + 1, sizeof(double))};
  if (!s.sum)
    return false;
  s.noise = ifit_sample_noise(record->signal, s.count, 1);
  *finds = (pulse_finds){.level = resting_level(record->signal, s.count, s.noise)};
  accumulate(&s, record->signal, finds->level);
  match_box(&s);
  finds->sign = s.sign;
  const size_t reach = s.width / 16;
  const double peak = highest(&s, s.place, s.place + s.width, reach, 1);
  const double noise = s.noise / sqrt((double)(2 * reach + 1));
  const thresholds t = {reach, fmax(0.02 * peak, 2 * noise), fmax(0.1 * peak, 6 * noise)};
  if (s.width > 0)
    list_impacts(&s, &t, from, finds);
  free(s.sum);
  return true;
}
