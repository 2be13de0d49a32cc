#include "experiment/bouncing/rebound.h"

#include <math.h>

/* Nodes for each factor of e in speed. The error of a cubic falls as its fourth power. */
static const double density[IFIT_FIDELITY_COUNT] = {1, 7, 7};

/* In time scales. A body that creeps for longer is followed no further. */
static const double longest_stay = 8;

/* The landing speeds move with the surface, so the grid reaches these factors beyond the record's.
 */
static const double slow_margin = 0.85, fast_margin = 1.1;

/* The nodes of one cubic. */
enum { STENCIL = 4 };

static bool fill_node(rebound_table *table, int node, const ifit_job *job,
                      const ifit_outcome *outcome, const ifit_flight *flight, double scale) {
  if (outcome->ending == IFIT_GAVE_UP || job->path->count == 0 || job->path->count > REBOUND_STEPS)
    return false;
  const bool apart = outcome->ending == IFIT_ENDED_APART;
  const double speed = job->speed / scale, exit = apart ? outcome->cor * speed : 0;
  const double duration =
      apart ? outcome->duration : fmin(outcome->duration, longest_stay * outcome->time_scale);
  double times[REBOUND_PIECES + 1];
  ifit_moment moments[REBOUND_PIECES + 1];
  for (int i = 0; i <= REBOUND_PIECES; i++)
    times[i] = duration * i / REBOUND_PIECES;
  ifit_sample_path(job, times, REBOUND_PIECES + 1, moments);
  for (int i = 0; i <= REBOUND_PIECES; i++) {
    table->shapes[node].x[i] = moments[i].state[IFIT_X] / job->speed;
    table->shapes[node].v[i] = moments[i].state[IFIT_V] / job->speed;
  }
  const double height =
      ifit_climb_height(flight, exit) - moments[REBOUND_PIECES].state[IFIT_X] / scale;
  table->nodes[node] =
      (rebound){height / (speed * speed), duration, ifit_climb_time(flight, exit) / speed,
                outcome->max_compression / job->speed};
  return isfinite(height);
}

/* Where the law bears the weight, when it is pressed slowly and every internal state follows. The
 * force is sampled along such a path, and taken as a power of the depth between samples. */
static double sag_of(const ifit_job *impact, const ifit_outcome *outcome) {
  enum { DEPTHS = 16 };
  const double deepest = outcome->max_compression;
  const double ratio = 2.5; /* between neighbouring depths, which then span a factor of a million */
  ifit_segment press = {.step = 1, .branch = 1};
  for (int k = 0; k < IFIT_MAX_STATES; k++)
    press.coefficient[k][1] = k == IFIT_V ? 0 : deepest / (impact->speed * outcome->time_scale);
  ifit_job job = *impact;
  job.path = &(ifit_path){&press, 1, 1};
  double times[DEPTHS];
  ifit_moment moments[DEPTHS];
  for (int i = DEPTHS; i-- > 0;)
    times[i] = i + 1 == DEPTHS ? outcome->time_scale : times[i + 1] / ratio;
  ifit_sample_path(&job, times, DEPTHS, moments);
  const double weight = job.contact->mass * job.loading->acceleration;
  const ifit_moment *m = moments;
  while (m + 2 < moments + DEPTHS && m[1].force < weight)
    m++;
  const double share = log(weight / m->force) / log(m[1].force / m->force);
  return fmin(deepest, m->state[IFIT_X] * pow(ratio, share));
}

bool ifit_rebound_tabulate(rebound_table *table, const ifit_experiment *experiment,
                           const ifit_request *request, int which, const ifit_flight *flight,
                           rebound_range range) {
  const ifit_contact *given = &request->contacts[which];
  const ifit_contact contact =
      experiment->mass > 0 ? ifit_contact_with_mass(given, experiment->mass) : *given;
  const double scale = 1 + range.excess;
  const ifit_loading loading = {scale * flight->gravity,
                                .friction = scale * fmax(0, flight->friction)};

  const double slowest = slow_margin * range.slowest;
  const double span = log(fast_margin * range.fastest / slowest);
  table->count = (int)fmin(REBOUND_NODES, STENCIL + density[request->fidelity] * span);
  table->log_slowest = log(slowest);
  table->spacing = span / (table->count - 1);
  for (int first = 0; first < table->count; first += REBOUND_BATCH) {
    const int count = table->count - first < REBOUND_BATCH ? table->count - first : REBOUND_BATCH;
    ifit_job jobs[REBOUND_BATCH];
    ifit_path paths[REBOUND_BATCH];
    ifit_outcome outcomes[REBOUND_BATCH];
    for (int i = 0; i < count; i++) {
      paths[i] = (ifit_path){table->steps[i], REBOUND_STEPS};
      jobs[i] = (ifit_job){&contact, &loading, scale * slowest * exp(table->spacing * (first + i)),
                           &paths[i]};
    }
    ifit_integrate(jobs, (size_t)count, &request->accuracy, outcomes);
    if (first == 0)
      table->sag = sag_of(jobs, outcomes) / scale;
    for (int i = 0; i < count; i++)
      if (!fill_node(table, first + i, &jobs[i], &outcomes[i], flight, scale))
        return false;
  }
  return true;
}

bool ifit_rebound_tabulate_exactly(rebound_table *table, const ifit_experiment *experiment,
                                   const ifit_contact *contact, const ifit_flight *flight,
                                   rebound_range range, ifit_error *error) {
  /* As in the search, so that a law that it could integrate fits the room for steps here too. */
  const ifit_request request = {IFIT_EXACT, {3e-7, .searching = true}, contact, 1};
  return ifit_rebound_tabulate(table, experiment, &request, 0, flight, range) ||
         ifit_fail(error, "%s: the fitted law cannot be integrated at these speeds",
                   experiment->name);
}

/* The weights of a cubic through four nodes; returns the first. Past the grid, its end is held. */
static int stencil(const rebound_table *table, double speed, double *weight) {
  const double place =
      fmin(table->count - 1, fmax(0, (log(speed) - table->log_slowest) / table->spacing));
  const double first = fmax(0, fmin(table->count - STENCIL, floor(place) - 1)), t = place - first;
  weight[0] = (1 - t) * (t - 2) * (t - 3) / 6;
  weight[1] = t * (t - 2) * (t - 3) / 2;
  weight[2] = t * (1 - t) * (t - 3) / 2;
  weight[3] = t * (t - 1) * (t - 2) / 6;
  return (int)first;
}

rebound ifit_rebound_at(const rebound_table *table, double speed) {
  double weight[STENCIL];
  const rebound *near = table->nodes + stencil(table, speed, weight);
  rebound sum = {0};
  for (int i = 0; i < STENCIL; i++) {
    sum.height += weight[i] * near[i].height * speed * speed;
    sum.duration += weight[i] * near[i].duration;
    sum.climb += weight[i] * near[i].climb * speed;
    sum.depth += weight[i] * near[i].depth * speed;
  }
  return sum;
}

void ifit_rebound_shape_at(const rebound_table *table, double speed, rebound_shape *shape) {
  double weight[STENCIL];
  const rebound_shape *near = table->shapes + stencil(table, speed, weight);
  *shape = (rebound_shape){0};
  for (int i = 0; i < STENCIL; i++)
    for (int j = 0; j <= REBOUND_PIECES; j++) {
      shape->x[j] += weight[i] * speed * near[i].x[j];
      shape->v[j] += weight[i] * speed * near[i].v[j];
    }
}

ifit_flight_point ifit_rebound_point(const rebound_shape *shape, double duration, double time) {
  const double step = duration / REBOUND_PIECES, place = time / step;
  const int i = place < REBOUND_PIECES ? (int)place : REBOUND_PIECES - 1;
  const double s = place - i, chord = (shape->x[i + 1] - shape->x[i]) / step;
  const double square = 3 * chord - 2 * shape->v[i] - shape->v[i + 1];
  const double cube = shape->v[i] + shape->v[i + 1] - 2 * chord;
  return (ifit_flight_point){shape->x[i] + step * s * (shape->v[i] + s * (square + s * cube)),
                             shape->v[i] + s * (2 * square + 3 * s * cube)};
}

rebound_exit ifit_rebound_exit(const rebound *r, const ifit_flight *flight) {
  if (!(r->height > 0))
    return (rebound_exit){0, NAN};
  const double speed = ifit_launch_speed(flight, r->height);
  return (rebound_exit){speed, r->duration + r->climb - ifit_climb_time(flight, speed)};
}
