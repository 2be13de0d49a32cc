#include "table/sound/echoes.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* In s: a path 70 m longer than the direct one, and how well two delays must agree. */
static const double longest_delay = 0.2, delay_doubt = 0.7e-3;

/* A click this many times as loud as the echo that was due has a sound of its own in it. */
static const double beyond_echo = 1.5;

enum { MOST_LEADERS = 5, MOST_DELAYS = 32 };

typedef struct {
  double delay, gain;
} echo;

/* The click at a time, among those from `first` to just before `end`; or NULL. */
static const ifit_click *click_at(const ifit_click *first, const ifit_click *end, double time) {
  while (first < end) {
    const ifit_click *middle = first + (end - first) / 2;
    if (fabs(middle->time - time) <= delay_doubt)
      return middle;
    if (middle->time < time)
      first = middle + 1;
    else
      end = middle;
  }
  return NULL;
}

static bool leads(const ifit_clicks *clicks, const ifit_click *click) {
  for (const ifit_click *c = click; c > clicks->items && click->time - c[-1].time < longest_delay;
       c--)
    if (beyond_echo * c[-1].loudness > click->loudness)
      return false;
  return true;
}

/* The loudest first. Returns their number. */
static int find_leaders(const ifit_clicks *clicks, const ifit_click *leaders[MOST_LEADERS + 1]) {
  int count = 0;
  for (const ifit_click *c = clicks->items; c < clicks->items + clicks->count; c++) {
    if (!leads(clicks, c))
      continue;
    int place = count;
    for (; place > 0 && leaders[place - 1]->loudness < c->loudness; place--)
      leaders[place] = leaders[place - 1];
    leaders[place] = c;
    count += count < MOST_LEADERS;
  }
  return count;
}

static bool is_listed(const echo *echoes, int count, double delay) {
  for (int i = 0; i < count; i++)
    if (fabs(echoes[i].delay - delay) <= delay_doubt)
      return true;
  return false;
}

/* A delay is an echo's if it follows two leaders. Returns the number of echoes. */
static int learn_echoes(const ifit_clicks *clicks, echo echoes[MOST_DELAYS]) {
  const ifit_click *leaders[MOST_LEADERS + 1], *end = clicks->items + clicks->count;
  const int leader_count = find_leaders(clicks, leaders);
  int count = 0;
  for (int i = 0; i < leader_count; i++) {
    for (const ifit_click *c = leaders[i] + 1; c < end && count < MOST_DELAYS; c++) {
      const double delay = c->time - leaders[i]->time;
      if (delay > longest_delay)
        break;
      double gains[MOST_LEADERS];
      size_t seen = 0;
      for (int j = 0; j < leader_count; j++) {
        const ifit_click *other = click_at(leaders[j] + 1, end, leaders[j]->time + delay);
        if (other)
          gains[seen++] = other->loudness / leaders[j]->loudness;
      }
      if (seen >= 2 && !is_listed(echoes, count, delay))
        echoes[count++] = (echo){delay, gsl_stats_median(gains, 1, seen)};
    }
  }
  return count;
}

void ifit_drop_echoes(ifit_clicks *clicks) {
  echo echoes[MOST_DELAYS];
  const int count = learn_echoes(clicks, echoes);
  ifit_click *kept = clicks->items;
  for (const ifit_click *c = clicks->items; c < clicks->items + clicks->count; c++) {
    double due = 0;
    for (const echo *e = echoes; e < echoes + count; e++) {
      const ifit_click *source = click_at(clicks->items, kept, c->time - e->delay);
      due += source ? e->gain * source->loudness : 0;
    }
    if (c->loudness > beyond_echo * due)
      *kept++ = *c;
  }
  clicks->count = (size_t)(kept - clicks->items);
}
