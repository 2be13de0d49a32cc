/* The finder gives the strongest pulse and those like it. It is asked twice more: for pulses of the
 * other sign, and for what is left once the first are taken out, such as a sharp hit beside a slow
 * press. */
#include "experiment/pulse/candidates.h"

#include "experiment/pulse/find.h"
#include "experiment/pulse/trend.h"

#include <math.h>
#include <stdlib.h>

/* An unlike pulse counts from these shares of the largest area and of the tallest peak. */
static const double least_area_share = 0.15, least_peak_share = 0.08;

/* A slide is this many times as long as its hit, stays below this share of its peak, and is steady
 * within this factor. */
static const size_t slide_length_ratio = 2;
static const double slide_share = 0.3, steady_ratio = 1.5;

/* Samples that give the level at rest. */
enum { FEWEST_AT_REST = 8 };

typedef struct {
  const pulse_record *record;
  pulse_candidates *all;
  double area, peak; /* the largest of the usual ones */
} gathering;

static size_t length_of(pulse_span span) {
  return span.end - span.first;
}

/* The peak is that of a mean of two samples, which a lone spike hardly raises. */
static pulse_candidate candidate_of(const pulse_record *record, const pulse_finds *finds,
                                    pulse_span span) {
  pulse_candidate c = {span, finds->sign};
  double last = 0;
  for (size_t i = span.first; i < span.end; i++) {
    const double value = c.sign * (record->signal[i] - finds->level);
    c.area += value;
    c.peak = fmax(c.peak, (value + last) / 2);
    last = value;
  }
  return c;
}

/* Ringing, a pull and a filter's undershoot all touch their impact. So two pulses are separate
 * events only with a gap as long as half of the shorter one. */
static bool are_apart(pulse_span a, pulse_span b) {
  const size_t gap = (length_of(a) < length_of(b) ? length_of(a) : length_of(b)) / 2;
  return a.end + gap < b.first || b.end + gap < a.first;
}

/* Of the first `count`, which are in order. */
static bool is_clear_of(const pulse_candidate *items, size_t count, pulse_span span) {
  size_t low = 0, high = count;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (items[middle].span.first < span.first)
      low = middle + 1;
    else
      high = middle;
  }
  return (low == 0 || are_apart(items[low - 1].span, span)) &&
         (low == count || are_apart(items[low].span, span));
}

/* Ringing swings back and forth, so over three times its length a swing leaves little impulse. */
static bool carries_impulse(const gathering *g, const pulse_candidate *c) {
  const size_t length = length_of(c->span), count = g->record->count;
  const size_t first = c->span.first > length ? c->span.first - length : 0;
  const size_t end = c->span.end + length < count ? c->span.end + length : count;
  const pulse_finds own = {c->sign, g->all->level};
  const double before = candidate_of(g->record, &own, (pulse_span){first, c->span.first}).area;
  const double after = candidate_of(g->record, &own, (pulse_span){c->span.end, end}).area;
  return before > -c->area / 2 || after > -c->area / 2;
}

static int by_time(const void *left, const void *right) {
  const pulse_candidate *a = left, *b = right;
  return (a->span.first > b->span.first) - (a->span.first < b->span.first);
}

static void add_unlike(const gathering *g, const pulse_finds *finds) {
  pulse_candidates *all = g->all;
  const size_t known = all->count;
  for (size_t i = 0; i < finds->count; i++) {
    const pulse_candidate c = candidate_of(g->record, finds, finds->spans[i]);
    if (c.area >= least_area_share * g->area && c.peak >= least_peak_share * g->peak &&
        is_clear_of(all->items, known, c.span) && carries_impulse(g, &c))
      all->items[all->count++] = c;
  }
  qsort(all->items, all->count, sizeof *all->items, by_time);
}

static void mark_pushes(pulse_candidates *all) {
  for (pulse_candidate *c = all->items; c + 1 < all->items + all->count; c++)
    c->is_push = c[1].sign != c->sign && c[1].peak > c->peak;
}

/* A body that drives its obstacle ahead goes on slowing, steadily, after the hit. The hit ends
 * where its impulse above that level is largest. */
static size_t end_of_hit(const gathering *g, const pulse_candidate *c) {
  const pulse_finds own = {c->sign, g->all->level};
  const pulse_span span = c->span, late = {(span.first + span.end) / 2, span.end};
  const double level = candidate_of(g->record, &own, late).area / (double)length_of(late);
  double sum = 0, most = 0;
  size_t end = span.first;
  for (size_t i = span.first; i < late.first; i++) {
    sum += c->sign * (g->record->signal[i] - own.level) - steady_ratio * level;
    end = sum > most ? i + 1 : end;
    most = fmax(most, sum);
  }
  const pulse_span early = {end, late.first};
  if (end == span.first || length_of(early) < FEWEST_AT_REST ||
      span.end - end < slide_length_ratio * (end - span.first) || level > slide_share * c->peak)
    return 0;
  const double ratio = candidate_of(g->record, &own, early).area / (double)length_of(early) / level;
  return ratio < steady_ratio && ratio > 1 / steady_ratio ? end : 0;
}

/* The record as if its baseline were level. */
static pulse_record levelled(const pulse_record *record, const ifit_experiment_settings *settings,
                             ifit_arena *arena) {
  const bool may_drift = settings->rig.terms[IFIT_RIG_DRIFT].mode != IFIT_RIG_ABSENT;
  const double slope = may_drift ? ifit_pulse_trend(record) : 0;
  double *signal = slope != 0 ? IFIT_NEW(arena, double, record->count) : NULL;
  for (size_t i = 0; signal && i < record->count; i++)
    signal[i] = record->signal[i] - slope * (record->time[i] - record->time[0]);
  pulse_record level = *record;
  level.signal = signal ? signal : record->signal;
  return level;
}

bool ifit_pulse_candidates(const pulse_record *record, const ifit_experiment_settings *settings,
                           ifit_arena *arena, pulse_candidates *all) {
  const pulse_record level = levelled(record, settings, arena);
  pulse_finds usual, opposite, rest;
  if (!ifit_pulse_find(&level, 0, NULL, arena, &usual) ||
      !ifit_pulse_find(&level, -usual.sign, NULL, arena, &opposite) ||
      !ifit_pulse_find(&level, usual.sign, &usual, arena, &rest))
    return false;
  *all = (pulse_candidates){
      usual.level, NAN, record->column == IFIT_COL_ACCELERATION && !settings->has_friction,
      .items = IFIT_NEW(arena, pulse_candidate, usual.count + opposite.count + rest.count + 1)};
  if (!all->items || usual.count == 0)
    return all->items != NULL;
  gathering g = {&level, all};
  for (; all->count < usual.count; all->count++) {
    pulse_candidate *c = &all->items[all->count];
    *c = candidate_of(&level, &usual, usual.spans[all->count]);
    c->is_usual = true;
    g.area = fmax(g.area, c->area);
    g.peak = fmax(g.peak, c->peak);
  }
  add_unlike(&g, &opposite);
  add_unlike(&g, &rest);
  mark_pushes(all);
  for (size_t i = 0; i < all->count && record->column == IFIT_COL_ACCELERATION; i++)
    all->items[i].sharp_end = end_of_hit(&g, &all->items[i]);
  const pulse_span first = all->items->span;
  if (first.first >= length_of(first) / 4 + FEWEST_AT_REST)
    all->rest = ifit_average(record->signal, first.first - length_of(first) / 4, true);
  return true;
}

bool ifit_pulse_look_closer(const pulse_record *record, size_t from, ifit_arena *arena,
                            pulse_candidates *all) {
  pulse_span room = {0, record->count};
  for (const pulse_candidate *c = all->items; c < all->items + all->count; c++) {
    const size_t guard = length_of(c->span) / 2;
    if (c->span.first <= from)
      room.first = c->span.end + guard;
    else if (room.end == record->count)
      room.end = c->span.first > guard ? c->span.first - guard : 0;
  }
  if (from < room.first || from + FEWEST_AT_REST > room.end)
    return true;
  const pulse_record part = {.count = length_of(room),
                             .time = record->time + room.first,
                             .signal = record->signal + room.first};
  pulse_finds finds;
  if (!ifit_pulse_find(&part, 0, NULL, arena, &finds))
    return false;
  for (size_t i = 0; i < finds.count; i++) {
    const pulse_span span = {room.first + finds.spans[i].first, room.first + finds.spans[i].end};
    if (span.end <= from)
      continue;
    all->items[all->count++] = candidate_of(record, &finds, span);
    qsort(all->items, all->count, sizeof *all->items, by_time);
    break;
  }
  return true;
}
