#include "experiment/cycle/history.h"

#include "experiment/cycle/contact.h"
#include "experiment/cycle/strokes.h"
#include "experiment/cycle/touch.h"
#include "experiment/signal/signs.h"

#include <math.h>

enum { FEWEST_ROWS = 5, MOST_STROKES = 1000, MOST_SAMPLES = 100000 };

/* An end of the force's range is near 0 if it is below this share of the other. */
static const double near_zero_share = 0.3;

/* A record that starts above this share of its peak force starts under load. */
static const double preload_share = 0.05;

/* How far the contact point may move from its guess, as shares of the depth. It may lie much
 * earlier only under a preload, or a law that suits the record badly would invent one. */
static const double earlier_share = 0.1, earlier_share_if_preloaded = 0.4, later_share = 0.3;

/* The rows that are compared begin where the contact point may, and at least this share of the
 * depth before its guess. */
static const double least_margin_share = 0.02;

/* The channels of the samples. */
enum { POSITION, FORCE, TIME };

static bool is_one_sided(double low, double high) {
  return fmin(fabs(low), fabs(high)) < near_zero_share * fmax(fabs(low), fabs(high));
}

/* The unloaded end of the force's range is the one near 0, or else the one where it starts. An
 * attached specimen that is loaded both ways keeps the file's sign. */
static double sign_of_force(double low, double high, double first, bool attached) {
  if (is_one_sided(low, high))
    return fabs(high) > fabs(low) ? 1 : -1;
  return attached || high - first >= first - low ? 1 : -1;
}

/* Whether the position grows in the direction of the force. A spring shows that by the covariance
 * of the two, and a damper by the work done on it, so both are added, on one scale. */
static bool moves_with_force(const double *x, const double *f, size_t count, double unloaded) {
  const double mean = ifit_average(f, count, false);
  double together = 0, work = 0, travel = 0, reach = 0;
  for (size_t i = 1; i < count; i++) {
    together += (x[i] - x[0]) * (f[i] - mean) / (double)count;
    work += (x[i] - x[i - 1]) * ((f[i] + f[i - 1]) / 2 - unloaded);
    travel += fabs(x[i] - x[i - 1]);
    reach = fmax(reach, fabs(x[i] - x[0]));
  }
  return together + work * reach / travel / 4 >= 0;
}

static bool find_signs(const ifit_samples *samples, cycle *data, ifit_warnings *warnings,
                       ifit_error *error) {
  const double *x = samples->channel[POSITION], *f = samples->channel[FORCE];
  const char *name = ifit_table_name(samples->table);
  double low = f[0], high = f[0];
  bool moves = false;
  for (size_t i = 0; i < samples->count; i++) {
    low = f[i] < low ? f[i] : low;
    high = f[i] > high ? f[i] : high;
    moves |= x[i] != x[0];
  }
  if (!moves || low == high)
    return ifit_reject(error, "%s: the %s never changes; pick another column with --column", name,
                       moves ? "force" : "displacement");
  data->force_sign = sign_of_force(low, high, f[0], data->attached);
  const double unloaded = data->force_sign > 0 ? low : high;
  const bool together = moves_with_force(x, f, samples->count, data->attached ? 0 : unloaded);
  data->position_sign = together ? data->force_sign : -data->force_sign;
  ifit_warn_of_signs(name, data->position_sign, data->force_sign, warnings);
  return true;
}

/* A law must be driven through every stroke, so their number bounds the cost of a fit. */
static size_t rows_to_use(const ifit_samples *samples, ifit_warnings *warnings) {
  const double *x = samples->channel[POSITION];
  const size_t count = samples->count;
  size_t turns[MOST_STROKES + 1];
  const double margin = ifit_cycle_margin(x, count, 2 * ifit_sample_noise(x, count, 1));
  const size_t last = turns[ifit_cycle_turns(x, count, margin, MOST_STROKES, turns)];
  if (last + 1 < count)
    ifit_warn(warnings, "cycles-left-out",
              "%s: only the first %d cycles are used, up to line %zu. --lines selects others.",
              ifit_table_name(samples->table), MOST_STROKES / 2, ifit_samples_line(samples, last));
  return last + 1;
}

/* Rows with the same time go into one sample. */
static bool gather(const ifit_samples *samples, const cycle *data, bool robust,
                   cycle_record *record, ifit_arena *arena) {
  const size_t rows = data->rows, each = (rows + MOST_SAMPLES - 1) / MOST_SAMPLES;
  const size_t room = rows / each + 2;
  const double *time = samples->channel[TIME];
  record->time = IFIT_NEW(arena, double, room);
  record->position = IFIT_NEW(arena, double, room);
  record->force = IFIT_NEW(arena, double, room);
  record->first_row = IFIT_NEW(arena, size_t, room);
  record->local_force = IFIT_NEW(arena, double, room);
  record->in_contact = IFIT_NEW(arena, bool, room);
  if (arena->failed)
    return false;
  for (size_t first = 0, end = 0; first < rows; first = end) {
    end = first + each < rows ? first + each : rows;
    while (time && end < rows && time[end] == time[end - 1])
      end++;
    const size_t i = record->count++, count = end - first;
    record->time[i] = time ? time[first] / 2 + time[end - 1] / 2 - time[0] : (double)i;
    record->position[i] =
        data->position_sign * ifit_average(samples->channel[POSITION] + first, count, robust);
    record->force[i] =
        data->force_sign * ifit_average(samples->channel[FORCE] + first, count, robust);
    record->first_row[i + 1] = end;
  }
  return true;
}

/* Finds the depth, the peak force and the range of the contact point. */
static bool measure(const cycle_record *record, const ifit_source *source, cycle *data,
                    ifit_error *error) {
  const char *name = ifit_table_name(source->table);
  for (size_t i = 0; i < record->count; i++) {
    const double x = record->position[i] - data->touch, force = record->force[i];
    data->depth = fmax(data->depth, data->attached ? fabs(x) : x);
    data->peak = fmax(data->peak, data->attached ? fabs(force) : force);
  }
  const ifit_setting *given = source->settings->contact_point.setting;
  if (data->depth == 0 && given)
    return ifit_reject(error, "%s: the displacement in %s never passes %.6g m; check the unit",
                       given->origin, name, data->touch * data->position_sign);
  if (data->depth == 0 || data->peak == 0)
    return ifit_reject(error,
                       "%s: the force never rises with the displacement; check the columns with "
                       "`impactfit inspect`, and pick them with --column",
                       name);
  const bool preloaded =
      (data->attached ? fabs(record->force[0]) : record->force[0]) > preload_share * data->peak;
  const double earlier = preloaded ? earlier_share_if_preloaded : earlier_share;
  const double later = data->attached ? earlier : later_share;
  const double reach = data->touch_given ? 0 : data->depth;
  data->touch_range = (ifit_range){data->touch - earlier * reach, data->touch + later * reach};
  return true;
}

/* Free travel gives the baseline and nothing else: a law that it agrees with is none the better. */
static void choose_samples(cycle_record *record, cycle *data) {
  const double margin = least_margin_share * data->depth;
  const double edge = fmin(data->touch_range.low, fmin(data->touch, data->snap_range.low) - margin);
  ifit_cycle_mark_contact(record, data->attached ? -INFINITY : edge);
  ifit_cycle_unmark_waits(record);
  if (data->timed)
    ifit_cycle_unmark_corners(record);
  size_t marked = 0;
  for (size_t i = 0; i < record->count; i++)
    marked += record->in_contact[i];
  for (size_t i = 0; i < record->count; i++) {
    record->in_contact[i] |= marked < FEWEST_ROWS;
    if (record->in_contact[i])
      data->contact_rows += record->first_row[i + 1] - record->first_row[i];
  }
  data->quiet = record->quiet;
}

static bool check_length(size_t count, const char *what, const ifit_table *table,
                         ifit_error *error) {
  return count >= FEWEST_ROWS ||
         ifit_reject(error, "%s: a cycle needs at least %d %s, and this has %zu",
                     ifit_table_name(table), FEWEST_ROWS, what, count);
}

static bool read_samples(const ifit_source *source, bool timed, ifit_arena *arena,
                         ifit_samples *samples, ifit_error *error) {
  static const ifit_column columns[] = {IFIT_COL_DISPLACEMENT, IFIT_COL_FORCE, IFIT_COL_TIME};
  if (!ifit_samples_read(samples, source->table, columns, timed ? 3 : 2, arena, source->warnings,
                         error))
    return false;
  if (!check_length(samples->count, "complete rows", source->table, error))
    return false;
  return !timed || ifit_samples_check_time(samples, samples->channel[TIME], true, error);
}

bool ifit_cycle_read(const ifit_source *source, ifit_arena *arena, ifit_samples *samples,
                     cycle_record *record, cycle *data, ifit_error *error) {

  const ifit_table *table = source->table;
  data->timed = ifit_table_has(table, IFIT_COL_TIME);
  data->touch_given = source->settings->contact_point.setting != NULL;
  if (!ifit_use_setting(&source->settings->contact_point, &data->touch, error))
    return false;
  double attached = 0;
  if (!ifit_use_setting(&source->settings->attached, &attached, error))
    return false;
  data->attached = attached != 0;
  if (!read_samples(source, data->timed, arena, samples, error))
    return false;
  if (!find_signs(samples, data, source->warnings, error))
    return false;
  data->touch *= data->position_sign;
  data->rows = rows_to_use(samples, source->warnings);
  if (!gather(samples, data, source->robust, record, arena))
    return ifit_no_memory(error);
  if (!check_length(record->count, "different times", table, error))
    return false;
  if (!ifit_cycle_smooth(record, arena))
    return ifit_no_memory(error);
  data->strokes = record->strokes;
  data->lag_per_time = data->timed ? 1 : (double)data->rows / (double)record->count;
  ifit_cycle_find_touch(record, data);
  if (!measure(record, source, data, error))
    return false;
  choose_samples(record, data);
  return true;
}
