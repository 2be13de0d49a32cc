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

/* In s: a room has fallen silent so long after the body is at rest. */
static const double reverberation_time = 0.3;

/* Beside the best run, another needs this many bounces if the best has them, so that a chance
 * rhythm in speech or footsteps is not taken for one. */
enum { BOUNCES_OF_FURTHER_RUN = 6 };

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
}

/* Each bounce counts for its loudness and the root of its flight. So the quick patter of a bounce's
 * echoes counts for little, and a run of every other bounce for less than the whole. A bounce that
 * is missing or out of step counts against it. */
static double score_of(const sequence *s) {
  const double shrinking = interval_before(s, s->count - 1) / interval_before(s, 1);
  if (s->count < IFIT_FEWEST_BOUNCES || shrinking > pow(most_mean_ratio, s->count - 2))
    return 0;
  double sum = 0;
  for (int i = 1; i < s->count; i++) {
    const ifit_click *from = s->beats[i - 1].click, *to = s->beats[i].click;
    if (!from || !to)
      continue;
    const double interval = interval_before(s, i);
    const int k = i < 3 ? 3 : i;
    const double change =
        interval_before(s, k) * interval_before(s, k - 2) / pow(interval_before(s, k - 1), 2);
    sum += sqrt(fmin(from->loudness, to->loudness) * interval) *
           exp(-pow(log(change) / widest_share, 2));
  }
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
      next.score = score_of(s);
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

static void choose_runs(const ifit_clicks *clicks, const proposal *ranked, sequence *s, bool *taken,
                        size_t *run) {
  int needed = 0;
  for (size_t p = 0; p < clicks->count && ranked[p].score > 0; p++) {
    follow(clicks, ranked[p].opening, s);
    if (s->count < needed || ranked[p].score < least_loudness_share * ranked->score ||
        !occupy(clicks, s, taken))
      continue;
    if (needed == 0)
      needed = s->count < BOUNCES_OF_FURTHER_RUN ? s->count : BOUNCES_OF_FURTHER_RUN;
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
