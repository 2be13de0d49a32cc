#include "experiment/loop/branches.h"

#include "core/statistics.h"
#include "experiment/loop/metric.h"
#include "experiment/loop/steady.h"
#include "experiment/signal/signs.h"

#include <math.h>

static const size_t most_points[IFIT_FIDELITY_COUNT] = {40, 600, LOOP_MOST_POINTS};

/* Points within this much noise of the largest displacement may lie on either branch. */
static const double doubtful_sds = 5;

/* Limits of the slack, as shares of the largest displacement and force. Noise can hide the true
 * extremes, and a jump in the force beside its peak says nothing of them. */
static const double least_slack_x = 0.005, least_slack_f = 0.02, most_slack_f = 0.1;

/* The share by which the work on the loading branch may differ from the body's energy. */
static const double energy_tolerance = 0.3;

/* A record that starts beyond this share of its largest displacement has another zero. */
static const double late_start_share = 0.25;

/* A second impact shows as a fall and a rise by this share of the displacement, with this share of
 * the force. Noise and ringing do less. */
static const double reload_share_x = 0.4, reload_share_f = 0.2;

/* Third differences cancel a smooth motion, and have 20 times the variance of the noise. */
static double displacement_noise(const loop_record *record, size_t tip) {
  enum { WINDOW = 64, FEWEST = 8 };
  double differences[WINDOW];
  size_t count = 0;
  for (size_t i = tip > WINDOW / 2 ? tip - WINDOW / 2 : 0; i + 3 < record->count && count < WINDOW;
       i++) {
    const loop_point *p = &record->points[i];
    differences[count++] = p[3].x - 3 * p[2].x + 3 * p[1].x - p[0].x;
  }
  return count >= FEWEST ? ifit_robust_deviation(differences, count) / sqrt(20) : 0;
}

static void find_branches(loop *data, loop_record *record) {
  const loop_point *p = record->points;
  size_t tip = 0, top = 0;
  for (size_t i = 0; i < record->count; i++) {
    tip = p[i].x > p[tip].x ? i : tip;
    top = p[i].f > p[top].f ? i : top;
  }
  const double doubtful = 1 - doubtful_sds * displacement_noise(record, tip);
  record->loading_end = tip + 1;
  record->unloading_start = tip;
  while (record->loading_end < record->count && p[record->loading_end].x >= doubtful)
    record->loading_end++;
  while (record->unloading_start > 0 && p[record->unloading_start - 1].x >= doubtful)
    record->unloading_start--;
  /* The turn lies between samples. A parabola rises by at most a quarter of the larger drop. */
  const size_t last = record->count - 1;
  data->slack.x = (1 - fmin(p[tip > 0 ? tip - 1 : 0].x, p[tip < last ? tip + 1 : last].x)) / 2;
  data->slack.f = 1 - fmin(p[top > 0 ? top - 1 : 0].f, p[top < last ? top + 1 : last].f);

  data->slack = (loop_point){fmax(data->slack.x, least_slack_x),
                             fmax(least_slack_f, fmin(data->slack.f, most_slack_f))};
}

static loop_record thinned(const loop_record *all, size_t most, ifit_arena *arena) {
  if (all->count <= most)
    return *all;
  loop_record record = {most, .points = IFIT_NEW(arena, loop_point, most),
                        .offsets = IFIT_NEW(arena, double, most)};
  for (size_t i = 0; i < most && !arena->failed; i++) {
    const size_t from = (2 * i + 1) * all->count / (2 * most);
    record.points[i] = all->points[from];
    record.offsets[i] = all->offsets ? all->offsets[from] : 0;
    record.loading_end += from < all->loading_end;
    record.unloading_start += from < all->unloading_start;
  }
  return record;
}

bool ifit_loop_lay_out(loop *data, ifit_arena *arena) {
  const loop_record steadied =
      data->is_noisy ? ifit_loop_steadied(&data->measured, data->metric, arena) : data->measured;
  for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT && !arena->failed; fidelity++) {
    const loop_record record = thinned(&steadied, most_points[fidelity], arena);
    if (!arena->failed)
      data->records[fidelity] = record;
  }
  return !arena->failed;
}

/* The work up to the turn should be the energy that the body brought. */
static void check_plausible(const ifit_experiment *experiment, const loop *data,
                            ifit_warnings *warnings) {
  const loop_record *record = &data->measured;
  const loop_point *p = record->points;
  double work = 0;
  for (size_t i = 1; i < record->loading_end; i++)
    work += (p[i].x - p[i - 1].x) * (p[i].f + p[i - 1].f) / 2 * data->scale.x * data->scale.f;
  const ifit_loading *loading = &experiment->setup.loading;
  const double push =
      loading->force + experiment->mass * (loading->acceleration - loading->friction);
  const double energy = experiment->mass * data->speed * data->speed / 2 + push * data->scale.x;
  if (!loading->table && fabs(work / energy - 1) > energy_tolerance)
    ifit_warn(warnings, "energy-mismatch",
              "%s: the loading branch absorbs %.3g J, but the body "
              "brings %.3g J. Check the speed, the mass and the units.",
              experiment->name, work, energy);
  if (p[0].x > late_start_share)
    ifit_warn(warnings, "late-start",
              "%s: the record starts at %.0f%% of its largest displacement. "
              "Displacement must count from first touch.",
              experiment->name, 100 * p[0].x);
}

static bool check_one_loop(const ifit_experiment *experiment, const loop *data, ifit_error *error) {
  const loop_record *record = &data->measured;
  double highest = 0, lowest = INFINITY;
  for (size_t i = 0; i < record->count; i++) {
    const double x = record->points[i].x;
    highest = fmax(highest, x);
    lowest = x < highest - reload_share_x || isfinite(lowest) ? fmin(lowest, x) : lowest;
    if (x > lowest + reload_share_x && record->points[i].f > reload_share_f)
      return ifit_reject(error,
                         "%s, line %zu: the displacement falls and then rises again, but a "
                         "loop is one impact, in order; select one with --rows",
                         experiment->name, data->lines[i]);
  }
  return true;
}

static bool read_conditions(const ifit_experiment *experiment, const ifit_source *source,
                            loop *data, ifit_error *error) {
  if (!ifit_use_setting(&source->settings->speed, &data->speed, error))
    return false;
  if (data->speed > 0 && experiment->mass > 0)
    return true;
  const char *missing = "--speed and --mass";
  if (data->speed > 0)
    missing = "--mass";
  else if (experiment->mass > 0)
    missing = "--speed";
  return ifit_reject(error, "%s: a loop needs the speed and the mass of its impact; add %s",
                     experiment->name, missing);
}

static bool check_cells(const ifit_table *table, const double *x, const double *f, size_t *points,
                        ifit_error *error) {
  for (size_t i = 0; i < ifit_table_rows(table); i++) {
    if (isnan(x[i]) != isnan(f[i]))
      return ifit_reject(error,
                         "the cell is empty; a point of a loop needs displacement and force") ||
             ifit_table_blame(table, i, isnan(x[i]) ? IFIT_COL_DISPLACEMENT : IFIT_COL_FORCE,
                              error);
    *points += isnan(x[i]) ? 0 : 1;
  }
  return true;
}

/* Copies the rows, `together` of them to a point. */
static void gather(const ifit_table *table, const double *x, const double *f, size_t together,
                   loop *data) {
  loop_record *record = &data->measured;
  for (size_t i = 0, taken = 0; i < ifit_table_rows(table); i++) {
    if (isnan(x[i]))
      continue;
    if (taken++ % together == 0)
      data->lines[record->count++] = ifit_table_line(table, i);
    loop_point *mean = &record->points[record->count - 1];
    const double in_mean = (double)((taken - 1) % together + 1);
    *mean =
        (loop_point){mean->x + (x[i] - mean->x) / in_mean, mean->f + (f[i] - mean->f) / in_mean};
  }
}

/* Divides each axis by its value furthest from 0, which also turns negative compression over. */
static bool rescale(const char *name, loop *data, ifit_warnings *warnings, ifit_error *error) {
  loop_record *record = &data->measured;
  loop_point *const end = record->points + record->count, extreme = {0, 0};
  for (const loop_point *p = record->points; p < end; p++)
    extreme = (loop_point){fabs(p->x) > fabs(extreme.x) ? p->x : extreme.x,
                           fabs(p->f) > fabs(extreme.f) ? p->f : extreme.f};
  if (extreme.x == 0 || extreme.f == 0)
    return ifit_reject(error, "%s: the %s is 0 throughout", name,
                       extreme.x == 0 ? "displacement" : "force");
  ifit_warn_of_signs(name, extreme.x, extreme.f, warnings);
  for (loop_point *p = record->points; p < end; p++)
    *p = (loop_point){p->x / extreme.x, p->f / extreme.f};
  data->scale = (loop_point){fabs(extreme.x), fabs(extreme.f)};
  return true;
}

bool ifit_loop_read(ifit_experiment *experiment, const ifit_source *source, loop *data,
                    ifit_error *error) {
  const ifit_table *table = source->table;
  const double *x = NULL, *f = NULL;
  size_t rows = 0;
  if (!ifit_table_get(table, IFIT_COL_DISPLACEMENT, &x, error) ||
      !ifit_table_get(table, IFIT_COL_FORCE, &f, error) ||
      !read_conditions(experiment, source, data, error) || !check_cells(table, x, f, &rows, error))
    return false;
  const size_t most = most_points[IFIT_EXACT],
               together = rows > most ? (rows + most - 1) / most : 1;
  loop_record *record = &data->measured;
  record->points = IFIT_NEW(&experiment->arena, loop_point, rows / together + 1);
  data->lines = IFIT_NEW(&experiment->arena, size_t, rows / together + 1);
  if (experiment->arena.failed)
    return ifit_no_memory(error);
  gather(table, x, f, together, data);
  if (together > 1)
    ifit_warn(source->warnings, "averaged", "%s: its %zu rows were averaged, %zu to a point.",
              experiment->name, rows, together);
  if (!rescale(experiment->name, data, source->warnings, error))
    return false;
  find_branches(data, record);
  ifit_loop_measure_noise(data);
  if (!ifit_loop_lay_out(data, &experiment->arena))
    return ifit_no_memory(error);
  check_plausible(experiment, data, source->warnings);
  return check_one_loop(experiment, data, error);
}
