/* The course of one impact, as `simulate --trace` prints it. */
#include "command/simulate/simulation.h"
#include "core/number.h"
#include "io/json.h"

#include <math.h>

enum { TRACE_ROWS = 1001, MOST_TRACE_COLUMNS = IFIT_MAX_STATES + 4 };

typedef struct {
  int count;
  const char *names[MOST_TRACE_COLUMNS];
  double columns[MOST_TRACE_COLUMNS][TRACE_ROWS];
  ifit_moment moments[TRACE_ROWS];
} trace;

static double *add_column(trace *t, const char *name) {
  t->names[t->count] = name;
  return t->columns[t->count++];
}

/* Body 2 starts at rest. Their centre of mass feels only the outside forces. */
static void add_bodies(trace *t, const ifit_setup *setup, double speed) {
  double *first = add_column(t, "velocity1"), *second = add_column(t, "velocity2");
  const double total = setup->mass1 + setup->mass2,
               gravity = isnan(setup->gravity) ? 0 : setup->gravity;
  for (int i = 0; i < TRACE_ROWS; i++) {
    const double time = t->columns[0][i], approach = t->moments[i].state[IFIT_V];
    const double impulse = setup->total_push ? ifit_push_impulse(setup->total_push, time) : 0;
    const double gained = impulse / total + gravity * time;
    second[i] = setup->mass1 * (speed - approach) / total + gained;
    first[i] = second[i] + approach;
  }
}

static bool record_trace(ifit_model *model, double speed, trace *t, ifit_error *error) {
  ifit_path path = {0};
  const ifit_job job = {&model->contact, &model->setup.loading, speed, &path};
  ifit_outcome outcome;
  /* The first run only counts the steps. */
  ifit_integrate(&job, 1, &model->accuracy, &outcome);
  if (outcome.ending == IFIT_GAVE_UP)
    return ifit_model_gave_up(speed, error);
  path = (ifit_path){IFIT_NEW(&model->arena, ifit_segment, path.count), path.count};
  if (!path.segments)
    return ifit_no_memory(error);
  ifit_integrate(&job, 1, &model->accuracy, &outcome);
  if (outcome.ending == IFIT_ENDED_TOGETHER && model->on_warning)
    model->on_warning(model->warning_context, "no-separation",
                      "The bodies do not separate. The trace ends where that became certain.");

  const ifit_law *law = model->contact.law;
  double *time = add_column(t, "time");
  for (int i = 0; i < TRACE_ROWS; i++)
    time[i] = outcome.duration * i / (TRACE_ROWS - 1);
  ifit_sample_path(&job, time, TRACE_ROWS, t->moments);
  /* The law's powers leave a trace of force, about 1e-271, at zero compression. */
  if (t->moments[0].force < 1e-9 * outcome.peak_force)
    t->moments[0].force = 0;
  for (int k = 0; k < law->state_count; k++) {
    double *column = add_column(t, k == IFIT_X   ? "compression"
                                   : k == IFIT_V ? "velocity"
                                                 : law->internal_names[k - IFIT_INTERNAL]);
    double *force = k == IFIT_V ? add_column(t, "force") : NULL;
    for (int i = 0; i < TRACE_ROWS; i++) {
      column[i] = t->moments[i].state[k];
      if (force)
        force[i] = t->moments[i].force;
    }
  }
  if (model->setup.mass2 > 0)
    add_bodies(t, &model->setup, speed);
  return true;
}

bool ifit_write_trace(const ifit_simulation *simulation, ifit_format format, ifit_text *text,
                      ifit_error *error) {
  ifit_model *model = simulation->model;
  const ifit_list speeds = simulation->speeds;
  if (speeds.count != 1)
    return ifit_reject(error, "--speed: a trace is of one impact, so give one speed, not %zu",
                       speeds.count);
  trace *t = IFIT_NEW(&model->arena, trace, 1);
  if (!t)
    return ifit_no_memory(error);
  if (!record_trace(model, speeds.values[0], t, error))
    return false;
  if (format == IFIT_JSON) {
    json_t *columns = json_object();
    for (int c = 0; c < t->count; c++)
      json_object_set_new(columns, t->names[c], ifit_json_numbers(t->columns[c], TRACE_ROWS));
    ifit_write_with_law(text, model, "trace", columns);
    return true;
  }
  for (int c = 0; c < t->count; c++)
    ifit_text_join(text, ",", t->names[c]);
  for (int i = 0; i < TRACE_ROWS; i++)
    for (int c = 0; c < t->count; c++) {
      ifit_text_add(text, c == 0 ? "\n" : ",");
      ifit_text_number(text, t->columns[c][i]);
    }
  ifit_text_add(text, "\n");
  return true;
}
