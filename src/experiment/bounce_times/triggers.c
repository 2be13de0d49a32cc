/* Tells real impacts from missed and false triggers. Each interval is a nearly constant share of
 * the one before, so an impact is trusted if the intervals on its two sides keep that share. */
#include "experiment/bounce_times/triggers.h"

#include "core/statistics.h"
#include "experiment/clamp.h"
#include "experiment/line_list.h"
#include "experiment/survey.h"
#include "table/assumed.h"

#include <math.h>

enum {
  NEIGHBOURS = 15,      /* whose median gives the trend */
  FEWEST_TIMES = 3,     /* two intervals give one cor */
  FEWEST_FOR_NOISE = 4, /* ratios of intervals */
  SHRINK_LAG = 4, /* an interval is compared with the one so many before, to outgrow the noise */
};

/* Intervals shrink if more than so many tenths of them are below this share of the earlier one. A
 * steady clock has none below it, and random times have half. */
enum { SHRINKING_TENTHS = 6 };
static const double shrunk_share = 0.99;

/* An interval may miss the trend by this much noise, and by a share of itself since cor changes
 * with speed. That share has a second part over the number of intervals, as few say little of the
 * trend. */
static const double trend_sds = 4.5, slack_share = 0.02, slack_of_few = 0.24;

/* From one impact to the next, cor changes by less than this factor. A missed trigger changes the
 * ratio of intervals by 1 + cor on one side, and by more on the other. */
static const double most_drift = 1.25;

/* Following the drift is a second chance to be trusted, so it gets this share of the allowance. */
static const double drift_allowance = 0.5;

/* An interval shorter than this much noise is no measurement. */
static const double shortest_sds = 2;

/* A pause this many times as long as the trend allows leaves time to drop the body again. */
static const double pause_ratio = 1.2;

/* After a break, an interval may exceed the last trusted one by this factor and this much noise. */
static const double regrowth_ratio = 1.1, regrowth_sds = 3;

/* Times that keep closer to a steady clock than the bounces of a body with this cor are samples. */
static const double liveliest_cor = 0.9995;

/* So are those with gaps, if nine intervals in ten are within this share of the middle one. */
static const double equal_share = 1e-3;
enum { FEWEST_TO_BE_EQUAL = 20 };

typedef struct {
  double time;
  size_t line, row;
  double ratio; /* that is usual here, between the intervals after and before */
  bool trusted;
} event;

typedef struct {
  const ifit_source *source;
  const char *kind_name;
  size_t count;
  event *events;
  double *values; /* room for one an event */
  double noise;   /* of an interval, against the one before */
  double slack;   /* as a share of the interval: cor changes with speed */
} trigger_list;

/* The intervals on either side of an event. */
static double after(const event *e) {
  return e[1].time - e[0].time;
}

static double before(const event *e) {
  return after(e - 1);
}

bool ifit_intervals_shrink(const double *time, size_t count) {
  size_t shorter = 0, compared = 0;
  for (size_t i = 2; i < count; i++) {
    const size_t back = i > SHRINK_LAG ? SHRINK_LAG : i - 1;
    const double late = time[i] - time[i - 1], early = time[i - back] - time[i - back - 1];
    compared += late > 0 && early > 0;
    shorter += late > 0 && late < shrunk_share * early;
  }
  return 10 * shorter > SHRINKING_TENTHS * compared;
}

/* How far an interval is from the trend, where 1 is the most to expect. */
static double departure(const trigger_list *s, double ratio, double earlier, double later) {
  if (!(earlier > 0 && later > 0))
    return INFINITY;
  return fabs(later - ratio * earlier) / (trend_sds * s->noise + s->slack * earlier);
}

static bool keeps_trend(const trigger_list *s, const event *e) {
  return e > s->events && e + 1 < s->events + s->count &&
         departure(s, e->ratio, before(e), after(e)) <= 1;
}

/* The slope of the ratio against the interval, between two impacts. */
static double drift_between(const event *a, const event *b) {
  const double run = before(a) - before(b);
  return run != 0 ? (after(a) / before(a) - after(b) / before(b)) / run : 0;
}

/* The lesser of the next two slopes, or 0 if they differ in sign as noise makes them. */
static double drift_beyond(const trigger_list *s, const event *near, int side) {
  const event *far = near + side;
  if (!keeps_trend(s, far))
    return 0;
  const double first = drift_between(near, far);
  const double second = keeps_trend(s, far + side) ? drift_between(far, far + side) : first;
  return ifit_clamp(second, fmin(0, first), fmax(0, first));
}

/* Where cor changes with speed, a median lags behind it at the ends of a run. So an impact also
 * keeps the trend if it continues that of those on one side: its ratio lies between the nearest
 * one's and where their drift leads. `side` is 1 or -1. */
static void follow_drift(const trigger_list *s, event *e, int side) {
  const event *near = e + side;
  if (keeps_trend(s, e) || !keeps_trend(s, near) || !(before(e) > 0))
    return;
  const double level = after(near) / before(near);
  double line = level + drift_beyond(s, near, side) * (before(e) - before(near));
  line = ifit_clamp(line, level / most_drift, level * most_drift);
  const double own = after(e) / before(e);
  const double ratio = fmin(1, ifit_clamp(own, fmin(level, line), fmax(level, line)));
  if (own * most_drift > level && own < level * most_drift &&
      departure(s, ratio, before(e), after(e)) <= drift_allowance)
    e->ratio = ratio;
}

static void find_trend(trigger_list *s) {
  const size_t inner = s->count - 2, size = inner < NEIGHBOURS ? inner : NEIGHBOURS;
  size_t usable = 0;
  for (size_t i = 1; i <= inner; i++) {
    const size_t centred = i > size / 2 ? i - size / 2 : 1;
    const event *near = s->events + (centred + size > inner ? inner + 1 - size : centred);
    double ratios[NEIGHBOURS];
    size_t count = 0;
    for (const event *e = near; e < near + size; e++)
      if (before(e) > 0 && after(e) > 0)
        ratios[count++] = after(e) / before(e);
    event *e = &s->events[i];
    e->ratio = count > 0 ? fmin(1, ifit_median(ratios, count)) : 1;
    if (before(e) > 0 && after(e) > 0)
      s->values[usable++] = after(e) - e->ratio * before(e);
  }

  s->noise = usable >= FEWEST_FOR_NOISE ? ifit_robust_deviation(s->values, usable) : 0;
  s->slack = slack_share + slack_of_few / (double)inner;
  for (size_t i = inner; i > 0; i--)
    follow_drift(s, &s->events[i], 1);
  for (size_t i = 1; i <= inner; i++)
    follow_drift(s, &s->events[i], -1);
}

/* Whether the interval from `last` to the event after `e` keeps the trend, and neither part does.
 */
static bool splits_interval(const trigger_list *s, const event *last, const event *e) {
  const double first = e->time - last->time, second = after(e), whole = first + second;
  if (!(first >= 0 && second >= 0) || departure(s, e->ratio, first, second) <= 1)
    return false;
  const bool has_earlier = last > s->events, has_later = e + 2 < s->events + s->count;
  const double backwards = has_earlier ? departure(s, e->ratio, before(last), whole) : 0;
  const double forwards = has_later ? departure(s, e->ratio, whole, after(e + 1)) : 0;
  /* Of two triggers close together, the other may be the false one. */
  const bool other_is_false =
      has_earlier && departure(s, e->ratio, before(last), first) < backwards;
  return (has_earlier || has_later) && backwards <= 1 && forwards <= 1 && !other_is_false;
}

static void drop_false_triggers(trigger_list *s) {
  line_list lines = {0};
  size_t kept = 1;
  for (size_t i = 1; i < s->count; i++) {
    const event *e = &s->events[i];
    if (i + 1 < s->count && splits_interval(s, &s->events[kept - 1], e))
      ifit_list_lines(&lines, e->line, e->line, 1);
    else
      s->events[kept++] = *e;
  }
  s->count = kept;
  if (lines.rows > 0)
    ifit_warn(s->source->warnings, "false-trigger",
              "%s: %zu times fall inside a flight, like an echo or a stray sound, and were left "
              "out, on lines %s.",
              ifit_table_name(s->source->table), lines.rows, ifit_text_view(&lines.text));
  ifit_text_free(&lines.text);
}

/* Whether the clock went back, or stood for long enough to drop the body again, on the way from
 * one trusted impact to the next. */
static bool is_new_run(const event *last, const event *next) {
  for (const event *e = last + 1; e + 1 < next; e++)
    if (after(e) < 0 ||
        (after(e) > pause_ratio * before(next) / next->ratio && before(next) > after(last)))
      return true;
  return false;
}

/* Within a run, intervals that start longer again span two flights each: the recorder has begun to
 * miss every other impact. Returns the number of runs. */
static size_t mark_trusted(trigger_list *s) {
  const event *last = NULL;
  size_t runs = 0;
  for (event *e = s->events + 1; e + 1 < s->events + s->count; e++) {
    if (departure(s, e->ratio, before(e), after(e)) > 1 ||
        fmin(before(e), after(e)) < shortest_sds * s->noise)
      continue;
    const bool new_run = !last || is_new_run(last, e);
    e->trusted = new_run || e == last + 1 ||
                 before(e) < regrowth_ratio * after(last) + regrowth_sds * s->noise;
    runs += new_run;
    if (e->trusted)
      last = e;
    else
      while (e + 2 < s->events + s->count && departure(s, e->ratio, after(e), after(e + 1)) <= 1)
        e++;
  }
  return runs;
}

/* The interval between two runs is no fault, and nor are the first and the last time of a run. */
static void warn_of_breaks(const trigger_list *s) {
  line_list lines = {0};
  const event *last = NULL, *end = s->events + s->count;
  for (const event *e = s->events; e <= end; e++) {
    if (e < end && !e->trusted)
      continue;
    const bool outer = !last || e == end || is_new_run(last, e);
    const event *from = last ? last + (outer ? 2 : 1) : s->events;
    const event *to = e == end ? end : e - (outer ? 1 : 0);
    if (from < to)
      ifit_list_lines(&lines, from->line, to[-1].line, (size_t)(to - from));
    last = e;
  }
  if (lines.rows > 0)
    ifit_warn(s->source->warnings, "missed-trigger",
              "%s: the intervals around %zu times break the trend, as after a missed or false "
              "trigger, so these give no cor: lines %s.",
              ifit_table_name(s->source->table), lines.rows, ifit_text_view(&lines.text));
  ifit_text_free(&lines.text);
}

/* n intervals that shrink by 1 - cor each stray (1 - cor) n^2 / 8 of one from a steady clock. */
static bool are_evenly_spaced(const trigger_list *s) {
  const size_t intervals = s->count - 1;
  const double n = (double)intervals, step = (s->events[intervals].time - s->events->time) / n;
  double furthest = 0;
  for (size_t i = 0; i < intervals; i++) {
    furthest = fmax(furthest, fabs(s->events[i].time - s->events->time - (double)i * step));
    s->values[i] = after(&s->events[i]);
  }
  const double middle = ifit_median(s->values, intervals);
  size_t equal = 0;
  for (size_t i = 0; i < intervals; i++)
    equal += fabs(s->values[i] - middle) < equal_share * middle;
  return furthest < step * fmin(1, (1 - liveliest_cor) * n * n / 8) ||
         (intervals >= FEWEST_TO_BE_EQUAL && 10 * equal >= 9 * intervals);
}

static bool check_spacing(const trigger_list *s, const double *time, ifit_error *error) {
  const ifit_table *table = s->source->table;
  const bool is_even = are_evenly_spaced(s), is_named = s->source->settings->cues.named != NULL;
  if (!is_even && (is_named || ifit_intervals_shrink(time, ifit_table_rows(table))))
    return true;
  ifit_text advice = {0};
  if (ifit_unused_column(table))
    ifit_text_printf(&advice,
                     ". If they belong to a record, %ssay what it measures, as in "
                     "--column position=%zu or --column force=%zu",
                     is_named ? "leave out the kind and " : "", ifit_unused_column(table),
                     ifit_unused_column(table));
  if (is_even)
    ifit_text_add(&advice, ". Bounce times list one row for each impact");
  else
    ifit_text_printf(&advice, ". If they are bounces, add --kind %s", s->kind_name);
  (void)ifit_reject(
      error, "%s: the times %s%s", ifit_table_name(table),
      is_even ? "are evenly spaced like samples, where those of bounces come ever closer together"
              : "do not come ever closer together, as those of bounces do",
      ifit_text_view(&advice));
  ifit_text_free(&advice);
  return false;
}

static bool read_events(trigger_list *s, ifit_arena *work, ifit_error *error) {
  const ifit_table *table = s->source->table;
  const size_t rows = ifit_table_rows(table);
  const double *time = NULL;
  if (!ifit_table_get(table, IFIT_COL_TIME, &time, error))
    return false;
  s->events = IFIT_NEW(work, event, rows);
  s->values = IFIT_NEW(work, double, rows);
  if (work->failed)
    return ifit_no_memory(error);
  size_t first_empty = 0;
  for (size_t row = 0; row < rows; row++)
    if (!isnan(time[row]))
      s->events[s->count++] = (event){time[row], ifit_table_line(table, row), row};
    else if (first_empty == 0)
      first_empty = ifit_table_line(table, row);
  if (s->count < rows)
    ifit_warn(s->source->warnings, "unmeasured-rows",
              "%s: %zu rows hold no time and were left out, the first on line %zu.",
              ifit_table_name(table), rows - s->count, first_empty);
  if (s->count < FEWEST_TIMES)
    return ifit_reject(error, "%s: a cor needs the times of %d impacts, and this has %zu",
                       ifit_table_name(table), FEWEST_TIMES, s->count);
  return check_spacing(s, time, error);
}

static double speed_for(const ifit_flight *motion, double flight, bool landing) {
  const double height = ifit_flight_height(motion, flight);
  return landing ? ifit_landing_speed(motion, height) : ifit_launch_speed(motion, height);
}

/* The speeds take the contacts to be brief. */
static void survey(const trigger_list *s, const ifit_flight *motion, size_t picked) {
  for (size_t i = 0; i < s->count; i++) {
    const event *e = &s->events[i];
    ifit_event *listed = ifit_survey_add(s->source->survey, e->row, e->row);
    if (!listed)
      continue;
    listed->time = e->time;
    listed->fitted = e->trusted && (picked == 0 || picked == i + 1);
    if (e->trusted) {
      listed->speed = speed_for(motion, before(e), true);
      listed->speed_change = listed->speed + speed_for(motion, after(e), false);
    } else {
      listed->note = i == 0 || i + 1 == s->count ? "no flight on one side" : "breaks the trend";
    }
  }
}

/* Leaves only the impact that --impact names, if it names one. */
static bool pick(const trigger_list *s, ifit_experiment *experiment, bounce_times *data,
                 ifit_error *error) {
  const ifit_kind_setting *impact = &s->source->settings->impact;
  size_t number = 0;
  const bool exists = ifit_pick_impact(impact, s->count, experiment->name, &number, error);
  survey(s, &data->motion, number);
  if (!exists || number == 0)
    return exists;
  const event *e = &s->events[number - 1];
  if (!e->trusted)
    return ifit_reject(error, "%s: impact %zu of %s lacks a trusted flight on one side",
                       impact->setting->origin, number, experiment->name);
  data->impacts[0] = (timed_impact){e->time, before(e), after(e), false, e->line};
  data->count = data->runs = 1;
  return true;
}

static bool keep_trusted(trigger_list *s, ifit_experiment *experiment, bounce_times *data,
                         ifit_error *error) {
  find_trend(s);
  drop_false_triggers(s);
  if (s->count >= FEWEST_TIMES)
    find_trend(s);
  data->runs = mark_trusted(s);
  data->impacts = IFIT_NEW(&experiment->arena, timed_impact, s->count);
  if (!data->impacts)
    return ifit_no_memory(error);
  for (const event *e = s->events + 1; e < s->events + s->count; e++)
    if (e->trusted)
      data->impacts[data->count++] =
          (timed_impact){e->time, before(e), after(e), e[-1].trusted, e->line};
  /* A bouncing body keeps the trend in at least a third of its impacts. */
  if (3 * data->count < s->count - 2 || data->count == 0)
    return ifit_reject(error,
                       "%s: only %zu of the %zu times lie between two intervals like those of a "
                       "bouncing body. List the time of each impact, not the intervals, and remove "
                       "echoes or pick a clean part with --lines",
                       experiment->name, data->count, s->count);
  warn_of_breaks(s);
  return pick(s, experiment, data, error);
}

bool ifit_bounce_times_read(ifit_experiment *experiment, const ifit_source *source,
                            bounce_times *data, ifit_error *error) {
  ifit_arena work = {0};
  trigger_list s = {source, experiment->kind->name};
  const bool read = read_events(&s, &work, error) && keep_trusted(&s, experiment, data, error);
  ifit_arena_free(&work);
  return read;
}
