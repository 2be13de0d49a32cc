#include "command/bounce/trajectories.h"

#include "report/motion/bounce_figures.h"
#include "report/motion/common.h"

#include <math.h>

enum { USUAL_ROWS = 5000, USUAL_ROWS_IN_ALL = 100000, MOST_ROWS = 5000000 };

/* In a figure, the points of each flight and of each contact. */
enum { PHASE_POINTS = 24 };

/* Rounding of this relative size must not lose a row that falls on the end. */
static const double end_slack = 1e-14;

static double count_rows(const ifit_drop *drop, double step) {
  return floor(ifit_drop_end(drop) / step * (1 + end_slack)) + 1;
}

/* 1, 2 or 5 times a power of ten, for some thousands of rows a run. */
static double default_step(const ifit_bouncing *bouncing) {
  double total = 0;
  for (size_t run = 0; run < bouncing->grid.run_count; run++)
    total += ifit_drop_end(&bouncing->drops[run]);
  const double most =
      total / fmin(USUAL_ROWS_IN_ALL, USUAL_ROWS * (double)bouncing->grid.run_count);
  const double decade = isnormal(most) ? pow(10, floor(log10(most))) : 1;
  if (most >= 5 * decade)
    return 5 * decade;
  return most >= 2 * decade ? 2 * decade : decade;
}

static bool check_rows(const ifit_bouncing *bouncing, double step, ifit_error *error) {
  double rows = 0;
  for (size_t run = 0; run < bouncing->grid.run_count; run++)
    rows += count_rows(&bouncing->drops[run], step);
  if (rows <= MOST_ROWS)
    return true;
  return ifit_reject(
      error,
      "--time-step: %.6g s would give %.3g rows, and the limit is %d; choose a longer "
      "step, or an earlier --until",
      step, rows, MOST_ROWS);
}

static bool allocate(ifit_trajectory *t, size_t run, size_t count, ifit_arena *arena) {
  double *columns = IFIT_NEW(arena, double, 3 * count);
  if (columns)
    *t = (ifit_trajectory){run, count, columns, columns + count, columns + 2 * count};
  return columns != NULL;
}

static void sample(const ifit_bouncing *bouncing, ifit_trajectory *t, ifit_arena *arena) {
  arena->failed |=
      !ifit_drop_sample(&bouncing->drops[t->run], t->time, t->count, t->position, t->velocity);
}

static const ifit_trajectory *unless_failed(const ifit_trajectory *trajectories,
                                            const ifit_arena *arena, ifit_error *error) {
  if (!arena->failed)
    return trajectories;
  (void)ifit_no_memory(error);
  return NULL;
}

const ifit_trajectory *ifit_sample_evenly(const ifit_bouncing *bouncing, ifit_arena *arena,
                                          ifit_error *error) {
  const double step = bouncing->time_step > 0 ? bouncing->time_step : default_step(bouncing);
  if (!check_rows(bouncing, step, error))
    return NULL;
  ifit_trajectory *trajectories = IFIT_NEW(arena, ifit_trajectory, bouncing->grid.run_count);
  for (size_t run = 0; run < bouncing->grid.run_count && !arena->failed; run++) {
    ifit_trajectory *t = &trajectories[run];
    if (!allocate(t, run, (size_t)count_rows(&bouncing->drops[run], step), arena))
      break;
    for (size_t i = 0; i < t->count; i++)
      t->time[i] = (double)i * step;
    sample(bouncing, t, arena);
  }
  return unless_failed(trajectories, arena, error);
}

/* Even phases are flights, and odd ones contacts. Returns the count of times. */
static size_t choose_times(const ifit_drop *drop, double *times) {
  const size_t contacts = ifit_shown_count(drop->count, IFIT_DRAWN_CONTACTS);
  const double end =
      contacts < drop->count ? drop->touches[contacts].touch_down : ifit_drop_end(drop);
  size_t count = 1;
  times[0] = 0;
  for (size_t phase = 0; phase <= 2 * contacts; phase++) {
    const double from = times[count - 1];
    double to = end;
    if (phase < 2 * contacts) {
      const ifit_touch *touch = &drop->touches[phase / 2];
      to = fmin(end, touch->touch_down + (phase % 2 ? touch->duration : 0));
    }
    for (int i = 1; i <= PHASE_POINTS && to > from; i++)
      times[count++] = from + (to - from) * i / PHASE_POINTS;
  }
  return count;
}

const ifit_trajectory *ifit_sample_for_figures(const ifit_bouncing *bouncing, ifit_arena *arena,
                                               ifit_error *error) {
  const size_t shown = ifit_shown_count(bouncing->grid.run_count, IFIT_DRAWN_DROPS);
  const size_t most_points = (2 * IFIT_DRAWN_CONTACTS + 1) * PHASE_POINTS + 1;
  ifit_trajectory *trajectories = IFIT_NEW(arena, ifit_trajectory, shown);
  for (size_t nth = 0; nth < shown && !arena->failed; nth++) {
    ifit_trajectory *t = &trajectories[nth];
    if (!allocate(t, ifit_shown_index(nth, bouncing->grid.run_count, IFIT_DRAWN_DROPS), most_points,
                  arena))
      break;
    t->count = choose_times(&bouncing->drops[t->run], t->time);
    sample(bouncing, t, arena);
  }
  return unless_failed(trajectories, arena, error);
}
