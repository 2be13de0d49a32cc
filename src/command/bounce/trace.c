/* The trajectories of `bounce` at even times, as a sensor would record them. */
#include "command/bounce/bouncing.h"

#include "core/number.h"
#include "io/json.h"

#include <math.h>

enum { USUAL_ROWS = 5000, USUAL_ROWS_IN_ALL = 100000, MOST_ROWS = 5000000 };

typedef struct {
  size_t count;
  double *time, *position, *velocity;
  ifit_arena arena;
} trajectory;

/* Rounding must not lose a row that falls on the end. */
static double count_rows(const ifit_drop *drop, double step) {
  return floor(ifit_drop_end(drop) / step * (1 + 1e-14)) + 1;
}

/* Without a given step: 1, 2 or 5 times a power of ten, for some thousands of rows a run. */
static bool choose_step(const ifit_bouncing *bouncing, double *step, ifit_error *error) {
  double total = 0, rows = 0;
  for (size_t run = 0; run < bouncing->count; run++)
    total += ifit_drop_end(&bouncing->drops[run]);
  const double most = total / fmin(USUAL_ROWS_IN_ALL, USUAL_ROWS * (double)bouncing->count);
  const double decade = isnormal(most) ? pow(10, floor(log10(most))) : 1;
  *step = bouncing->time_step > 0 ? bouncing->time_step
                                  : decade * (most >= 5 * decade   ? 5
                                              : most >= 2 * decade ? 2
                                                                   : 1);
  for (size_t run = 0; run < bouncing->count; run++)
    rows += count_rows(&bouncing->drops[run], *step);
  return rows <= MOST_ROWS ||
         ifit_reject(
             error,
             "--time-step: %.6g s would give %.3g rows, and the limit is %d; choose a longer "
             "step, or an earlier --until",
             *step, rows, MOST_ROWS);
}

/* Free the arena in either case. */
static bool sample(const ifit_drop *drop, double step, trajectory *t) {
  *t = (trajectory){(size_t)count_rows(drop, step)};
  t->time = IFIT_NEW(&t->arena, double, t->count);
  t->position = IFIT_NEW(&t->arena, double, t->count);
  t->velocity = IFIT_NEW(&t->arena, double, t->count);
  if (t->arena.failed)
    return false;
  for (size_t i = 0; i < t->count; i++)
    t->time[i] = (double)i * step;
  return ifit_drop_sample(drop, t->time, t->count, t->position, t->velocity);
}

bool ifit_write_trajectories(ifit_text *text, const ifit_bouncing *bouncing, ifit_error *error) {
  double step = 0;
  if (!choose_step(bouncing, &step, error))
    return false;
  ifit_write_swept_names(text, bouncing);
  ifit_text_add(text, "time,position,velocity\n");
  for (size_t run = 0; run < bouncing->count && !text->failed; run++) {
    trajectory t;
    text->failed |= !sample(&bouncing->drops[run], step, &t);
    for (size_t i = 0; i < t.count && !text->failed; i++) {
      const double cells[] = {t.time[i], t.position[i], t.velocity[i]};
      ifit_write_swept_values(text, bouncing, run);
      for (size_t c = 0; c < IFIT_COUNT(cells); c++) {
        ifit_text_number(text, cells[c]);
        ifit_text_add(text, c + 1 < IFIT_COUNT(cells) ? "," : "\n");
      }
    }
    ifit_arena_free(&t.arena);
  }
  return true;
}

static json_t *run_json(const ifit_bouncing *bouncing, size_t run, double step) {
  trajectory t;
  json_t *json = NULL;
  if (sample(&bouncing->drops[run], step, &t))
    json = json_pack("{so s{so so so}}", "sweep", ifit_swept_json(bouncing, run), "trace", "time",
                     ifit_json_numbers(t.time, t.count), "position",
                     ifit_json_numbers(t.position, t.count), "velocity",
                     ifit_json_numbers(t.velocity, t.count));
  ifit_arena_free(&t.arena);
  return json;
}

static bool write_json(ifit_text *text, const ifit_bouncing *bouncing, ifit_error *error) {
  double step = 0;
  if (!choose_step(bouncing, &step, error))
    return false;
  json_t *runs = json_array();
  for (size_t run = 0; run < bouncing->count; run++)
    text->failed |= json_array_append_new(runs, run_json(bouncing, run, step)) != 0;
  ifit_prediction_write(text, &bouncing->common, "impactfit-bounce",
                        json_pack("{so}", "runs", runs));
  return true;
}

char *ifit_bouncing_trace(const ifit_bouncing *bouncing, ifit_format format, ifit_error *error) {
  ifit_text text = {0};
  if ((format == IFIT_JSON ? write_json : ifit_write_trajectories)(&text, bouncing, error))
    return ifit_text_finish(&text, error);
  ifit_text_free(&text);
  return NULL;
}
