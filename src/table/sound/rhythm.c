#include "table/sound/rhythm.h"

#include <math.h>
#include <stdlib.h>

/* In s: the flight from 11 m, and one so short that a bounce drowns in the last one's echoes. */
static const double longest_interval = 3, shortest_interval = 0.02;

/* Of one interval to the last. Scatter lets a single ratio pass 1, but over a whole run they must
 * shrink, or a ticking clock would do. */
static const double least_ratio = 0.15, most_ratio = 1.03, most_mean_ratio = 0.996;

/* A bounce may come early or late by a share of its interval: at first by the widest, and then by
 * some times the run's own scatter. A click's time is itself in doubt by `onset_doubt` in s. */
static const double widest_share = 0.15, narrowest_share = 0.03, scatters = 5, onset_doubt = 1e-3;

/* Ratios of amplitude. A bounce has at least this share of the last one's, and of any sound since.
 */
static const double least_loudness_share = 0.2;

/* An echo has less than this share of its bounce's amplitude. */
static const double loudest_echo_share = 0.9;

/* The first bounce is the hardest, so it has at least this share of the second's amplitude. */
static const double least_opening_share = 0.5;

/* A short run ends before a bounce that is less regular, which is off by 4% of its interval. */
static const double least_regularity = 0.35;

/* In s: a room has fallen silent so long after the body is at rest. */
static const double reverberation_time = 0.3;

enum { MOST_SUCCESSORS = 10, MOST_BEATS = 1000, TREND_INTERVALS = 3, HEARD_AFTER_MISS = 3 };

/* A moment at which a bounce was due. */
typedef struct {
  double time;
  const ifit_click *click; /* NULL if none was heard */
} beat;

typedef struct {
  beat beats[MOST_BEATS];
  int count;
  double squares; /* of the beats' departures from when they were due, as shares of an interval */
} sequence;

/* The three clicks that begin a run, and what following them gave. */
typedef struct {
  const ifit_click *opening[3];
  double score;
} proposal;

bool ifit_rivals(const ifit_click *sound, const ifit_click *before, const ifit_click *after) {
  return sound->loudness > loudest_echo_share * fmax(before->loudness, after->loudness);
}

static double interval_before(const sequence *s, int index) {
  return s->beats[index].time - s->beats[index - 1].time;
}

/* Of an interval to the one before, over the latest few. */
static double latest_ratio(const sequence *s) {
  const int last = s->count - 1, span = last - 1 < TREND_INTERVALS ? last - 1 : TREND_INTERVALS;
  return (s->beats[last].time - s->beats[last - span].time) /
         (s->beats[last - 1].time - s->beats[last - 1 - span].time);
}

static double allowance(const sequence *s, double interval) {
  const int known = s->count - 3;
  const double share = known < TREND_INTERVALS ? widest_share : scatters * sqrt(s->squares / known);
  return onset_doubt + interval * fmin(widest_share, fmax(narrowest_share, share));
}

/* The loudest click near a time, discounted by its distance. NULL if there is none. */
static const ifit_click *click_near(const ifit_clicks *clicks, const ifit_click *last, double due,
                                    double allowed) {
  const ifit_click *best = NULL;
  double best_merit = 0;
  for (const ifit_click *c = last + 1; c < clicks->items + clicks->count && c->time < due + allowed;
       c++) {
    const double z = (c->time - due) / allowed;
    if (z < -1 || c->loudness < least_loudness_share * last->loudness)
      continue;
    const double merit = c->loudness * exp(-z * z);
    best = merit > best_merit ? c : best;
    best_merit = fmax(best_merit, merit);
  }
  return best;
}

/* From 1 down to 0, as a beat departs from what the three before it foretell. */
static double regularity(const sequence *s, int index) {
  const double before = interval_before(s, index - 1);
  const double due = before * before / interval_before(s, index - 2);
  return 1 /
         (1 + pow((interval_before(s, index) - due) / (onset_doubt + narrowest_share * due), 2));
}

/* One bounce may be lost in another sound, if the run then goes on. */
static void follow(const ifit_clicks *clicks, const ifit_click *const opening[3], sequence *s) {
  s->squares = 0;
  for (s->count = 0; s->count < 3; s->count++)
    s->beats[s->count] = (beat){opening[s->count]->time, opening[s->count]};
  const ifit_click *last = opening[2];
  int confirmed = s->count, in_a_row = HEARD_AFTER_MISS;
  while (s->count < MOST_BEATS) {
    const double interval = fmin(1, latest_ratio(s)) * interval_before(s, s->count - 1);
    const double due = s->beats[s->count - 1].time + interval;
    const ifit_click *click = click_near(clicks, last, due, allowance(s, interval));
    if (interval < shortest_interval || (!click && in_a_row < HEARD_AFTER_MISS))
      break;
    s->beats[s->count++] = (beat){click ? click->time : due, click};
    s->squares += click ? pow((click->time - due) / interval, 2) : 0;
    last = click ? click : last;
    in_a_row = click ? in_a_row + 1 : 0;
    confirmed = in_a_row >= HEARD_AFTER_MISS ? s->count : confirmed;
  }
  s->count = confirmed;
  for (int i = 3; i < s->count && confirmed < IFIT_BOUNCES_BEYOND_DOUBT; i++)
    s->count = regularity(s, i) < least_regularity ? i : s->count;
}

/* Sounds between the bounces that are about as loud as they are. */
static int count_rivals(const sequence *s) {
  int count = 0;
  for (const beat *b = s->beats + 1; b < s->beats + s->count; b++)
    for (const ifit_click *c = b[-1].click; c && b->click && ++c < b->click;)
      count += ifit_rivals(c, b[-1].click, b->click);
  return count;
}

/* A flight counts for the root of its time and of its bounces' loudness, and for less if it passes
 * over other sounds. So neither the quick patter of a room nor every other bounce can outdo the
 * run.
 */
static double merit_of_flight(const ifit_click *from, const ifit_click *to) {
  const double loudness = fmin(from->loudness, to->loudness);
  double passed_over = 0;
  for (const ifit_click *c = from + 1; c < to; c++)
    passed_over += pow(c->loudness / loudness, 2);
  return sqrt(loudness * (to->time - from->time)) / (1 + passed_over);
}

/* Any three clicks have a rhythm. They are taken for bounces only if the first two are the loudest
 * sounds of all, and nothing before the third is as loud as that. */
static bool stand_out(const ifit_clicks *clicks, const sequence *s) {
  const ifit_click *first = s->beats[0].click, *second = s->beats[1].click;
  const ifit_click *third = s->beats[2].click;
  const double loudness = fmin(first->loudness, second->loudness);
  for (const ifit_click *c = clicks->items; c < clicks->items + clicks->count; c++)
    if (c != first && c != second &&
        (c->loudness > (c > first && c < third ? third->loudness : loudness) ||
         (c != third && ifit_rivals(c, first, second))))
      return false;
  return true;
}

static double score_of(const ifit_clicks *clicks, const sequence *s) {
  const double shrinking = interval_before(s, s->count - 1) / interval_before(s, 1);
  if (shrinking > pow(most_mean_ratio, s->count - 2) || 2 * count_rivals(s) > s->count ||
      s->beats[0].click->loudness < least_opening_share * s->beats[1].click->loudness ||
      (s->count == 3 && !stand_out(clicks, s)))
    return 0;
  double sum = 0;
  for (int i = 1; i < s->count; i++)
    if (s->beats[i - 1].click && s->beats[i].click)
      sum += merit_of_flight(s->beats[i - 1].click, s->beats[i].click) *
             (s->count == 3 ? least_regularity : regularity(s, i < 3 ? 3 : i));
  return sum;
}

/* The first clicks that could be the next bounce. Returns their number. */
static int list_successors(const ifit_clicks *clicks, const ifit_click *from, double least,
                           double most, const ifit_click **found) {
  int count = 0;
  double loudest = least_loudness_share * from->loudness;
  for (const ifit_click *c = from + 1;
       c < clicks->items + clicks->count && c->time - from->time <= most && count < MOST_SUCCESSORS;
       c++) {
    if (c->time - from->time >= fmax(least, shortest_interval) && c->loudness >= loudest)
      found[count++] = c;
    loudest = fmax(loudest, least_loudness_share * c->loudness);
  }
  return count;
}

static proposal best_run_from(const ifit_clicks *clicks, const ifit_click *first, sequence *s) {
  proposal best = {0};
  const ifit_click *seconds[MOST_SUCCESSORS], *thirds[MOST_SUCCESSORS];
  const int second_count = list_successors(clicks, first, 0, longest_interval, seconds);
  for (int i = 0; i < second_count; i++) {
    const double interval = seconds[i]->time - first->time;
    const int third_count =
        list_successors(clicks, seconds[i], least_ratio * interval, most_ratio * interval, thirds);
    for (int j = 0; j < third_count; j++) {
      proposal next = {{first, seconds[i], thirds[j]}};
      follow(clicks, next.opening, s);
      next.score = score_of(clicks, s);
      best = next.score > best.score ? next : best;
    }
  }
  return best;
}

static int by_falling_score(const void *a, const void *b) {
  const proposal *p = a, *q = b;
  if (p->score != q->score)
    return p->score > q->score ? -1 : 1;
  return (p->opening[0] > q->opening[0]) - (p->opening[0] < q->opening[0]);
}

/* The flights that remain form a geometric series. */
static double time_of_silence(const sequence *s) {
  const double ratio = fmin(most_mean_ratio, latest_ratio(s));
  const double remaining = interval_before(s, s->count - 1) * ratio / (1 - ratio);
  return s->beats[s->count - 1].time + fmin(longest_interval, remaining) + reverberation_time;
}

/* Marks the clicks from a run's start until silence, unless it overlaps a better run. */
static bool occupy(const ifit_clicks *clicks, const sequence *s, bool *taken) {
  const size_t first = (size_t)(s->beats[0].click - clicks->items);
  for (size_t i = first; i <= (size_t)(s->beats[s->count - 1].click - clicks->items); i++)
    if (taken[i])
      return false;
  const double silence = time_of_silence(s);
  for (size_t i = first; i < clicks->count && clicks->items[i].time < silence; i++)
    taken[i] = true;
  return true;
}

/* A further run needs as many bounces as the best, or enough to be beyond doubt. */
static void choose_runs(const ifit_clicks *clicks, const proposal *ranked, sequence *s, bool *taken,
                        size_t *run) {
  int needed = 0;
  for (size_t p = 0; p < clicks->count && ranked[p].score > 0; p++) {
    follow(clicks, ranked[p].opening, s);
    if (s->count < needed || ranked[p].score < least_loudness_share * ranked->score ||
        !occupy(clicks, s, taken))
      continue;
    if (needed == 0)
      needed = s->count < IFIT_BOUNCES_BEYOND_DOUBT ? s->count : IFIT_BOUNCES_BEYOND_DOUBT;
    for (const beat *b = s->beats; b < s->beats + s->count; b++)
      if (b->click)
        run[b->click - clicks->items] = p + 1;
  }
}

bool ifit_find_bounces(const ifit_clicks *clicks, size_t *run) {
  proposal *proposals = calloc(clicks->count + 1, sizeof *proposals);
  bool *taken = calloc(clicks->count + 1, sizeof *taken);
  sequence *s = malloc(sizeof *s);
  const bool ready = proposals && taken && s;
  if (ready) {
    for (size_t i = 0; i < clicks->count; i++)
      proposals[i] = best_run_from(clicks, &clicks->items[i], s);
    qsort(proposals, clicks->count, sizeof *proposals, by_falling_score);
    choose_runs(clicks, proposals, s, taken, run);
  }
  free(proposals);
  free(taken);
  free(s);
  return ready;
}
