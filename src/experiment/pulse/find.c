/* Finding impacts in a record. It goes by impulse, not by height: the ringing of a structure can
 * be taller than the pulse that it rides on, in both directions. */
#include "experiment/pulse/find.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A signal is at a level if it is within this share of its range, plus this much noise. */
static const double level_share = 0.01, level_sds = 2;

/* A box whose mean is below this share of the tallest sample is drift. */
static const double least_box_share = 0.08;

/* A contact rises above the higher of a share of the peak and a multiple of the noise, and lasts
 * while it stays above the same for the lower pair. */
static const double rise_share = 0.1, rise_sds = 6;
static const double end_share = 0.02, end_sds = 2;

/* A rise is ringing if the signal swung the other way just before, by this share of it. */
static const double ringing_share = 0.5;

/* A rise that follows a push begins with coasting if it dwells below this share of its peak, for
 * at least this share of the time that the rest of it takes. */
static const double coasting_share = 0.3, least_coasting_share = 0.5;

/* In widths of the strongest pulse. */
enum {
  SMOOTHING_DIVISOR = 16, /* the signal is averaged over this fraction either side */
  GAP_DIVISOR = 4,        /* rises with less than this fraction between them are one contact */
  LONGEST_CONTACT = 8,    /* since a body that stays leaves its weight on the sensor for ever */
};

/* The ends of a contact are found with averages that are shorter by this factor. */
enum { SHARPENING = 6 };

/* Fewer samples show no plateau. */
enum { FEWEST_COASTING = 8 };

/* The running sum of the signal above its level, which gives any mean at once. */
typedef struct {
  size_t count;
  double *sum;
  double tallest, noise;
  double sign;
  size_t width; /* about that of the strongest pulse */
  size_t place; /* where that begins */
} running_sum;

/* The level at which the signal dwells or starts. A record of the contact alone has none. */
static double resting_level(const double *signal, size_t count, double noise) {
  double low = signal[0], high = signal[0];
  for (size_t i = 0; i < count; i++) {
    low = signal[i] < low ? signal[i] : low;
    high = signal[i] > high ? signal[i] : high;
  }
  const double median = ifit_sampled_median(signal, count);
  const double band = level_share * (high - low) + level_sds * noise;
  const size_t lead = 3 + count / 25; /* the first 4%, and enough for a median */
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
  const bool starts_flat = 4 * near_start >= 3 * lead;
  return starts_flat && !from_top ? start : 0;
}

/* A median of three takes out lone spikes. */
static void accumulate(running_sum *s, const double *signal, double level,
                       const pulse_finds *apart) {
  for (size_t i = 0, next = 0; i < s->count; i++) {
    next += apart && next < apart->count && i >= apart->spans[next].end;
    if (apart && next < apart->count && i >= apart->spans[next].first) {
      s->sum[i + 1] = s->sum[i];
      continue;
    }
    const double a = signal[i > 0 ? i - 1 : 0], b = signal[i + 1 < s->count ? i + 1 : i];
    const double low = a < b ? a : b, high = a < b ? b : a;
    const double at_least_low = signal[i] < low ? low : signal[i];
    const double value = (at_least_low > high ? high : at_least_low) - level;
    s->sum[i + 1] = s->sum[i] + value;
    s->tallest = fabs(value) > s->tallest ? fabs(value) : s->tallest;
  }
}

/* A matched filter: the box with the largest |sum| / sqrt(width), of those too tall to be drift.
 * The widths grow by half at a time, and a box moves by an eighth of its width. */
static void match_box(running_sum *s, double sign) {
  double best = 0;
  for (size_t width = 1; width <= s->count; width += 1 + width / 2) {
    const double least = least_box_share * s->tallest * (double)width,
                 scale = 1 / sqrt((double)width);
    for (size_t i = 0; i + width <= s->count; i += 1 + width / 8) {
      const double sum = s->sum[i + width] - s->sum[i];
      if (sign * sum >= 0 && fabs(sum) > least && fabs(sum) * scale > best) {
        best = fabs(sum) * scale;
        s->sign = copysign(1, sum);
        s->width = width;
        s->place = i;
      }
    }
  }
}

/* The mean within `reach` samples of one, with compression positive. */
static double mean_around(const running_sum *s, size_t i, size_t reach) {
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
static pulse_span next_rise(const running_sum *s, const thresholds *t, size_t from) {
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

static double highest(const running_sum *s, size_t first, size_t end, size_t reach, double sign) {
  double top = 0;
  for (size_t i = first; i < end; i++)
    top = fmax(top, sign * mean_around(s, i, reach));
  return top;
}

/* A sensor that rings swings the other way just before, about as far. */
static bool is_ringing(const running_sum *s, const thresholds *t, pulse_span span,
                       size_t previous_end) {
  const size_t back = 2 * (span.end - span.first);
  const size_t first = span.first > previous_end + back ? span.first - back : previous_end;
  return highest(s, first, span.first, t->reach, -1) >
         ringing_share * highest(s, span.first, span.end, t->reach, 1);
}

static double mean_between(const running_sum *s, size_t first, size_t end) {
  return s->sign * (s->sum[end] - s->sum[first]) / (double)(end - first);
}

/* Friction slows a body from the end of a push to its impact, with the sign of that impact. Returns
 * where the signal leaves that plateau, or the span's own start if it has none. */
static size_t end_of_coasting(const running_sum *s, const thresholds *t, pulse_span span) {
  const double peak = highest(s, span.first, span.end, 0, 1);
  size_t risen = span.first;
  while (risen < span.end && mean_around(s, risen, 0) < coasting_share * peak)
    risen++;
  const size_t lead = risen - span.first, middle = span.first + lead / 2;
  if (lead < FEWEST_COASTING || (double)lead < least_coasting_share * (double)(span.end - risen))
    return span.first;
  const double early = mean_between(s, span.first, middle), late = mean_between(s, middle, risen);
  const double pushed =
      highest(s, span.first > lead ? span.first - lead : 0, span.first, t->reach, -1);
  if (2 * early < late || pushed < fmax(t->high, 2 * late))
    return span.first;
  while (risen > middle && mean_around(s, risen - 1, 0) > late + end_sds * s->noise)
    risen--;
  return risen;
}

/* Takes back what averaging added to either end of a contact, and limits its length. */
static pulse_span trimmed(const running_sum *s, const thresholds *t, pulse_span span) {
  span.first = end_of_coasting(s, t, span);
  for (size_t n = 0; n < t->reach && mean_around(s, span.first, t->reach / SHARPENING) <= t->low;
       n++)
    span.first += span.first + 1 < span.end;
  for (size_t n = 0; n < t->reach && mean_around(s, span.end - 1, t->reach / SHARPENING) <= t->low;
       n++)
    span.end -= span.first + 1 < span.end;
  if (span.end - span.first > LONGEST_CONTACT * s->width)
    span.end = span.first + LONGEST_CONTACT * s->width;
  return span;
}

/* The strongest pulse always is one. Another must be at least half as wide, and no ringing. */
static bool is_impact(const running_sum *s, const thresholds *t, pulse_span span, bool follows_one,
                      size_t previous_end) {
  if (span.first < s->place + s->width && span.end > s->place)
    return true;
  if (2 * (span.end - span.first) < s->width)
    return false;
  return !follows_one || !is_ringing(s, t, span, previous_end);
}

static void append(pulse_finds *finds, size_t *capacity, pulse_span span, ifit_arena *arena) {
  if (finds->count == *capacity) {
    pulse_span *grown = IFIT_NEW(arena, pulse_span, 2 * *capacity + 1);
    if (!grown)
      return;
    if (finds->count > 0)
      memcpy(grown, finds->spans, finds->count * sizeof *grown);
    finds->spans = grown;
    *capacity = 2 * *capacity + 1;
  }
  finds->spans[finds->count++] = span;
}

static void list_impacts(const running_sum *s, const thresholds *t, ifit_arena *arena,
                         pulse_finds *finds) {
  size_t previous_end = 0, capacity = 0;
  for (pulse_span next = next_rise(s, t, 0); next.first < s->count;) {
    pulse_span span = next;
    for (next = next_rise(s, t, span.end);
         next.first < s->count && next.first - span.end < s->width / GAP_DIVISOR;
         next = next_rise(s, t, span.end))
      span.end = next.end;
    if (!is_impact(s, t, span, finds->count > 0, previous_end))
      continue;
    previous_end = span.end;
    append(finds, &capacity, trimmed(s, t, span), arena);
  }
}

bool ifit_pulse_find(const pulse_record *record, double sign, const pulse_finds *apart,
                     ifit_arena *arena, pulse_finds *finds) {
  running_sum s = {record->count, calloc(record->count + 1, sizeof(double))};
  if (!s.sum)
    return false;
  s.noise = ifit_sample_noise(record->signal, s.count, 1);
  *finds = (pulse_finds){.level = resting_level(record->signal, s.count, s.noise)};
  accumulate(&s, record->signal, finds->level, apart);
  match_box(&s, sign);
  finds->sign = s.sign;
  const size_t reach = s.width / SMOOTHING_DIVISOR;
  const double peak = highest(&s, s.place, s.place + s.width, reach, 1);
  const double noise = s.noise / sqrt((double)(2 * reach + 1));
  const thresholds t = {reach, fmax(end_share * peak, end_sds * noise),
                        fmax(rise_share * peak, rise_sds * noise)};
  if (s.width > 0)
    list_impacts(&s, &t, arena, finds);
  free(s.sum);
  return !arena->failed;
}
