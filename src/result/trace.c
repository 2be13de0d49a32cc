#include "result/trace.h"

#include <math.h>
#include <stdlib.h>

/* The law's powers leave a force of about 1e-271 at zero compression. Below this share of the peak,
 * a first force is that and no jump. */
static const double negligible_force = 1e-9;

static double *add_column(ifit_impact_trace *trace, const char *name) {
  trace->names[trace->count] = ifit_arena_printf(&trace->arena, "%s", name);
  return trace->columns[trace->count++];
}

static void add_state(ifit_impact_trace *trace, const char *name, const ifit_moment *moments,
                      int state) {
  double *column = add_column(trace, name);
  for (int i = 0; i < IFIT_TRACE_ROWS; i++)
    column[i] = moments[i].state[state];
}

static void add_force(ifit_impact_trace *trace, const ifit_moment *moments, double peak) {
  double *force = add_column(trace, "force");
  for (int i = 0; i < IFIT_TRACE_ROWS; i++)
    force[i] = moments[i].force;
  if (fabs(force[0]) < negligible_force * peak)
    force[0] = 0;
}

/* Body 2 starts at rest, and the centre of mass feels only the outside forces:
 *   v2 = m1 (v0 - v) / (m1 + m2) + (their impulse) / (m1 + m2) + g t,    v1 = v2 + v. */
static void add_bodies(ifit_impact_trace *trace, const ifit_moment *moments,
                       const ifit_setup *setup, double speed) {
  double *first = add_column(trace, "velocity1"), *second = add_column(trace, "velocity2");
  const double total = setup->mass1 + setup->mass2;
  const double gravity = isnan(setup->gravity) ? 0 : setup->gravity;
  for (int i = 0; i < IFIT_TRACE_ROWS; i++) {
    const double time = trace->columns[0][i], approach = moments[i].state[IFIT_V];
    const double impulse = setup->total_push ? ifit_push_impulse(setup->total_push, time) : 0;
    const double gained = impulse / total + gravity * time;
    second[i] = setup->mass1 * (speed - approach) / total + gained;
    first[i] = second[i] + approach;
  }
}

static bool fill(ifit_impact_trace *trace, const ifit_model *model, double speed,
                 ifit_arena *scratch, ifit_error *error) {
  ifit_path path = {0};
  const ifit_job job = {&model->contact, &model->setup.loading, speed, &path};
  ifit_outcome outcome;
  /* The first run only counts the steps. */
  ifit_integrate(&job, 1, &model->accuracy, &outcome);
  if (outcome.ending == IFIT_GAVE_UP)
    return ifit_model_gave_up(speed, error);
  path = (ifit_path){IFIT_NEW(scratch, ifit_segment, path.count), path.count};
  ifit_moment *moments = IFIT_NEW(scratch, ifit_moment, IFIT_TRACE_ROWS);
  if (!path.segments || !moments)
    return ifit_no_memory(error);
  ifit_integrate(&job, 1, &model->accuracy, &outcome);
  if (outcome.ending == IFIT_ENDED_TOGETHER && model->on_warning)
    model->on_warning(model->warning_context, "no-separation",
                      "The bodies do not separate. The trace ends where that became certain.");

  double *time = add_column(trace, "time");
  for (int i = 0; i < IFIT_TRACE_ROWS; i++)
    time[i] = outcome.duration * i / (IFIT_TRACE_ROWS - 1);
  ifit_sample_path(&job, time, IFIT_TRACE_ROWS, moments);
  add_state(trace, "compression", moments, IFIT_X);
  add_state(trace, "velocity", moments, IFIT_V);
  add_force(trace, moments, outcome.peak_force);
  const ifit_law *law = model->contact.law;
  for (int state = IFIT_INTERNAL; state < law->state_count; state++)
    add_state(trace, law->internal_names[state - IFIT_INTERNAL], moments, state);
  if (model->setup.mass2 > 0)
    add_bodies(trace, moments, &model->setup, speed);
  return !trace->arena.failed || ifit_no_memory(error);
}

ifit_impact_trace *ifit_model_trace(const ifit_model *model, double speed, ifit_error *error) {
  if (!ifit_check_speeds(&speed, 1, error))
    return NULL;
  ifit_impact_trace *trace = calloc(1, sizeof *trace);
  ifit_arena scratch = {0};
  const bool filled = trace ? fill(trace, model, speed, &scratch, error) : ifit_no_memory(error);
  ifit_arena_free(&scratch);
  if (filled)
    return trace;
  ifit_impact_trace_free(trace);
  return NULL;
}

void ifit_impact_trace_free(ifit_impact_trace *trace) {
  if (trace)
    ifit_arena_free(&trace->arena);
  free(trace);
}
