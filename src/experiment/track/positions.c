#include "experiment/track/positions.h"

#include "core/statistics.h"
#include "experiment/line_list.h"

#include <math.h>

enum {
  FEWEST_SAMPLES = 8, /* four each for a fall and a rise */
  LONGEST_GLITCH = 3, /* in samples */
  STEP_WINDOW = 12,   /* the steps between samples that give the body's speed */
};

/* A glitch lies further from the median of its neighbours than this much noise, which a normal
 * error reaches twice in a billion, plus this many typical steps. At an end of the record the
 * neighbours are all on one side, so the body itself accounts for more steps. */
static const double glitch_sds = 6, glitch_steps = 5, glitch_steps_at_end = 10;

/* The first of `size` samples around sample i. */
static size_t window_at(size_t i, size_t size, size_t count) {
  const size_t first = i > size / 2 ? i - size / 2 : 0;
  return first + size > count ? count - size : first;
}

/* Whether a sample lies further from its neighbours than noise and the body's speed can explain. */
static bool is_glitch(const track_series *series, size_t i, double noise) {
  enum { SIZE = 2 * LONGEST_GLITCH + 1 };
  const double *x = series->position;
  const size_t first = window_at(i, SIZE, series->count);
  int above = 0, below = 0;
  double values[STEP_WINDOW];
  for (size_t j = 0; j < SIZE; j++) {
    values[j] = x[first + j];
    above += values[j] > x[i] + glitch_sds * noise;
    below += values[j] < x[i] - glitch_sds * noise;
  }
  if (above <= LONGEST_GLITCH && below <= LONGEST_GLITCH)
    return false;
  const double distance = fabs(x[i] - ifit_median(values, SIZE));
  const double *near = x + window_at(i, STEP_WINDOW + 1, series->count);
  for (size_t j = 0; j < STEP_WINDOW; j++)
    values[j] = fabs(near[j + 1] - near[j]);
  const double steps = first + LONGEST_GLITCH == i ? glitch_steps : glitch_steps_at_end;
  return distance > glitch_sds * noise + steps * ifit_median(values, STEP_WINDOW);
}

static void drop_glitches(const ifit_source *source, track_record *record, ifit_arena *arena) {
  track_series *samples = &record->samples;
  bool *bad = IFIT_NEW(arena, bool, samples->count);
  record->glitches = IFIT_NEW(arena, track_sample, TRACK_MOST_ASIDE);
  if (!bad || !record->glitches || samples->count <= STEP_WINDOW)
    return;
  for (size_t i = 0; i < samples->count; i++)
    bad[i] = is_glitch(samples, i, record->noise);
  line_list lines = {0};
  size_t kept = 0;
  for (size_t i = 0; i < samples->count; i++) {
    if (bad[i]) {
      const size_t line = ifit_table_line(source->table, record->row[i]);
      ifit_list_lines(&lines, line, line, 1);
      if (record->glitch_count < TRACK_MOST_ASIDE)
        record->glitches[record->glitch_count++] =
            (track_sample){samples->time[i], samples->position[i], line};
      continue;
    }
    samples->time[kept] = samples->time[i];
    samples->position[kept] = samples->position[i];
    record->row[kept++] = record->row[i];
  }
  samples->count = kept;
  if (lines.rows > 0)
    ifit_warn(source->warnings, "glitches",
              "%s: %zu positions jump away from their neighbours and were left out, on lines %s.",
              ifit_table_name(source->table), lines.rows, ifit_text_view(&lines.text));
  ifit_text_free(&lines.text);
}

static bool copy_samples(const ifit_source *source, const double *time, const double *position,
                         track_record *record, ifit_error *error) {
  const ifit_table *table = source->table;
  track_series *samples = &record->samples;
  const size_t rows = ifit_table_rows(table);
  size_t first_empty = 0;
  for (size_t row = 0; row < rows; row++) {
    if (isnan(time[row]) || isnan(position[row])) {
      first_empty = first_empty ? first_empty : ifit_table_line(table, row);
      continue;
    }
    const size_t i = samples->count++;
    record->start = i == 0 ? time[row] : record->start;
    samples->time[i] = time[row] - record->start;
    samples->position[i] = position[row];
    record->row[i] = (uint32_t)row;
    if (i > 0 && samples->time[i] <= samples->time[i - 1])
      return ifit_reject(error,
                         "the time %.9g s is not later than the one before; pick one run with "
                         "--lines, or replace rounded times with --time-step",
                         time[row]) ||
             ifit_table_blame(table, row, IFIT_COL_TIME, error);
  }
  if (samples->count < rows)
    ifit_warn(source->warnings, "unmeasured-rows",
              "%s: %zu rows lack a time or a position and were left out, the first on line %zu.",
              ifit_table_name(table), rows - samples->count, first_empty);
  return samples->count >= FEWEST_SAMPLES ||
         ifit_reject(error, "%s: a track needs at least %d positions, and this has %zu",
                     ifit_table_name(table), FEWEST_SAMPLES, samples->count);
}

ifit_column ifit_track_column(const ifit_table *table) {
  return ifit_table_has(table, IFIT_COL_POSITION) ? IFIT_COL_POSITION : IFIT_COL_DISPLACEMENT;
}

bool ifit_track_read(const ifit_source *source, ifit_arena *arena, track_record *record,
                     ifit_error *error) {
  const double *position = NULL;
  return ifit_table_get(source->table, ifit_track_column(source->table), &position, error) &&
         ifit_track_read_values(source, position, arena, record, error);
}

bool ifit_track_read_values(const ifit_source *source, const double *position, ifit_arena *arena,
                            track_record *record, ifit_error *error) {
  const ifit_table *table = source->table;
  const double *time = NULL;
  if (!ifit_table_get(table, IFIT_COL_TIME, &time, error))
    return false;
  const size_t rows = ifit_table_rows(table);
  *record = (track_record){{0, IFIT_NEW(arena, double, rows), IFIT_NEW(arena, double, rows)},
                           IFIT_NEW(arena, uint32_t, rows)};
  if (arena->failed)
    return ifit_no_memory(error);
  if (!copy_samples(source, time, position, record, error))
    return false;
  record->noise = ifit_track_noise(&record->samples);
  drop_glitches(source, record, arena);
  double low = INFINITY, high = -INFINITY;
  for (size_t i = 0; i < record->samples.count; i++) {
    low = fmin(low, record->samples.position[i]);
    high = fmax(high, record->samples.position[i]);
  }
  record->range = high - low;
  return !arena->failed || ifit_no_memory(error);
}
