/* Samples lie at fixed shares of each branch's time, so that the line moves smoothly with the law.
 */
#include "experiment/loop/curve.h"

#include "experiment/clamp.h"
#include "experiment/rig/response.h"

/* A branch is sampled at the shares s (a + (1 - a) s) of its time, for even s. With this a, samples
 * lie closer at first touch and after the turn, where the force can change abruptly. */
static const double first_pace = 0.4;

/* A force at first touch above this share of the peak is a damper's jump. */
static const double jump_share = 1e-9;

/* A filtered force is followed into the flight for this share of the contact's duration. */
static const double settling_share = 0.4;

static void spread_times(double start, double turn, double end, size_t half, double *times) {
  const double each = 1 / (double)half;
  for (int i = 0; i <= (int)half; i++) {
    const double share = i * each, eased = share * (first_pace + (1 - first_pace) * share);
    times[i] = start + eased * (turn - start);
    times[half + (size_t)i] = turn + eased * (end - turn);
  }
}

static void trace_directly(const ifit_job *job, const ifit_outcome *outcome, loop_samples *s,
                           loop_curve *curve) {
  const size_t count = 2 * curve->segments + 1;
  spread_times(0, outcome->turning_time, outcome->duration, curve->segments, s->times);
  ifit_sample_path(job, s->times, count, s->moments);
  double peak = 0;
  for (size_t i = 0; i < count; i++) {
    const double force = s->moments[i].force;
    curve->points[i + 1] = (loop_point){s->moments[i].state[IFIT_X], force};
    peak = force > peak ? force : peak;
  }
  curve->reach = (loop_point){outcome->max_compression, peak};
}

/* The value at a place that counts nodes, on the parabola through the nearest three. Two such
 * parabolas are blended, so that it has no kinks. */
static inline double between(const double *values, size_t count, double place) {
  const int last = (int)count - 1;
  place = ifit_clamp(place, 0, last);
  const int i = place < last ? (int)place : last - 1;
  const double s = place - i, *v = values + i;
  const double before = i > 0 ? v[-1] - 2 * v[0] + v[1] : 0,
               after = i + 1 < last ? v[0] - 2 * v[1] + v[2] : 0;
  return v[0] + s * (v[1] - v[0]) - s * (1 - s) * ((1 - s) * before + s * after) / 2;
}

/* Where the values are largest, as a place that counts nodes. */
static double summit(const double *values, size_t count) {
  size_t top = 0;
  double highest = values[0];
  for (size_t i = 1; i < count; i++)
    if (values[i] > highest)
      highest = values[top = i];
  if (top == 0 || top + 1 == count)
    return (double)top;
  const double *v = values + top, bend = v[-1] - 2 * v[0] + v[1];
  return (double)top + (bend < 0 ? (v[-1] - v[1]) / (2 * bend) : 0);
}

/* The record is x + compliance F against the filtered F of `lag` earlier. Outside the contact the
 * body flies. */
static void trace_through_rig(const ifit_job *job, const ifit_outcome *outcome,
                              const ifit_rig_values *rig, loop_samples *s, loop_curve *curve) {
  const size_t nodes = 4 * curve->segments + 1;
  const double last = (double)(nodes - 1), step = outcome->duration / last;
  for (int i = 0; i < (int)nodes; i++)
    s->times[i] = i * step;
  ifit_sample_path(job, s->times, nodes, s->moments);
  for (size_t i = 0; i < nodes; i++) {
    s->force[i] = s->moments[i].force;
    s->position[i] = s->moments[i].state[IFIT_X] + rig->of[IFIT_RIG_COMPLIANCE] * s->force[i];
  }
  const bool apart = outcome->ending == IFIT_ENDED_APART;
  const size_t count =
      nodes + (apart && ifit_rig_filters(rig) ? (size_t)(settling_share * last) : 0);
  for (size_t i = nodes; i < count; i++)
    s->force[i] = 0;
  ifit_rig_respond(rig, step, s->force, count);
  const double lag = rig->of[IFIT_RIG_LAG] / step, turn = summit(s->position, nodes);
  const double end = (double)(count - 1) + lag, leaving = apart ? -outcome->cor * job->speed : 0;
  spread_times(fmin(lag, turn), turn, fmax(end, turn), curve->segments, s->times);
  for (size_t i = 0; i <= 2 * curve->segments; i++) {
    const double place = s->times[i];
    const double flown = step * (place < 0      ? job->speed * place
                                 : place > last ? leaving * (place - last)
                                                : 0);
    curve->points[i + 1] = (loop_point){between(s->position, nodes, place) + flown,
                                        between(s->force, count, place - lag)};
  }
  curve->reach = (loop_point){between(s->position, nodes, turn),
                              between(s->force, count, summit(s->force, count))};
}

void ifit_loop_trace(const loop *data, const ifit_job *job, const ifit_outcome *outcome,
                     const ifit_rig_values *rig, bool reshaped, loop_samples *samples,
                     loop_curve *curve) {
  const size_t count = 2 * curve->segments + 1;
  const double lag = rig->of[IFIT_RIG_LAG], gain = rig->of[IFIT_RIG_GAIN];
  loop_point *p = curve->points = samples->points;
  if (outcome->duration > 0 && reshaped)
    trace_through_rig(job, outcome, rig, samples, curve);
  else
    trace_directly(job, outcome, samples, curve);
  const loop_point factor = {1 / data->scale.x, gain / data->scale.f};
  for (size_t i = 1; i <= count; i++)
    p[i] = (loop_point){factor.x * p[i].x, factor.f * p[i].f};
  curve->reach = (loop_point){factor.x * curve->reach.x, factor.f * curve->reach.f};
  curve->isa = job->contact->law->isa;
  const bool apart = outcome->ending == IFIT_ENDED_APART, pulls = job->contact->law->pulls;
  /* A damper's force jumps at both ends. */
  p[0] = (loop_point){
      pulls || p[1].f > jump_share ? job->speed * lag / data->scale.x : fmin(-1, 2 * p[1].x), 0};
  p[count + 1] = apart ? (loop_point){p[count].x, 0} : p[count];
  p[count + 2] = apart ? (loop_point){fmin(-1, 2 * p[count].x), 0} : p[count];
}
