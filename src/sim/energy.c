#include "sim/energy.h"

#include "sim/imposed.h"

#include <math.h>

/* Samples in each step of the impact, and in the release. Simpson's rule needs even counts. */
enum { USUAL_SAMPLES = 8, FEWEST_SAMPLES = 2, MANY_STEPS = 2000, RELEASE_SAMPLES = 200 };

static const ifit_accuracy accuracy = {1e-7};

/* A spring whose force has fallen to this share of its peak is slack, within that accuracy. */
static const double slack_share = 1e-7;

/* The integral of f dx, with both as parabolas through each three samples. With d1 and d2 the two
 * changes in x, these give (f0 (3 d1 - d2) + 4 f1 (d1 + d2) + f2 (3 d2 - d1)) / 6. */
static double work_of(const double *f, const double *x, size_t count) {
  double sum = 0;
  for (size_t i = 0; i + 2 < count; i += 2) {
    const double first = x[i + 1] - x[i], second = x[i + 2] - x[i + 1];
    sum += f[i] * (3 * first - second) + 4 * f[i + 1] * (first + second) +
           f[i + 2] * (3 * second - first);
  }
  return sum / 6;
}

static bool record_path(const ifit_job *job, ifit_outcome *outcome, ifit_arena *arena) {
  enum { USUAL_STEPS = 200 };
  job->path->count = USUAL_STEPS;
  while (job->path->count > job->path->capacity) {
    *job->path = (ifit_path){IFIT_NEW(arena, ifit_segment, job->path->count), job->path->count};
    if (arena->failed)
      return false;
    ifit_integrate(job, 1, &accuracy, outcome);
    if (outcome->ending != IFIT_ENDED_APART)
      return false;
  }
  return job->path->count > 0;
}

/* Samples never straddle a step, so each rule sees a smooth piece with one direction of motion. */
static void choose_times(const ifit_path *path, const ifit_outcome *outcome, size_t each,
                         double *times) {
  for (size_t s = 0; s < path->count; s++) {
    const double from = fmin(outcome->duration, path->segments[s].start * outcome->time_scale);
    const double next =
        s + 1 < path->count ? path->segments[s + 1].start * outcome->time_scale : INFINITY;
    for (size_t i = 0; i < each; i++)
      times[s * each + i] =
          from + (fmin(outcome->duration, next) - from) * (double)i / (double)each;
  }
  times[path->count * each] = outcome->duration;
}

/* It spoils the path, whose velocity it sets to 0 to see the spring alone. */
static void sample_forces(const ifit_job *job, const double *times, ifit_moment *moments,
                          ifit_energy *e) {
  ifit_sample_path(job, times, e->during, moments);
  for (size_t i = 0; i < e->during; i++) {
    e->compression[i] = moments[i].state[IFIT_X];
    e->stretch[i] = moments[i].state[job->contact->law->driver];
    e->force[i] = moments[i].force;
  }
  for (size_t s = 0; s < job->path->count; s++)
    for (int j = 0; j < IFIT_TERMS; j++)
      job->path->segments[s].coefficient[IFIT_V][j] = 0;
  ifit_sample_path(job, times, e->during, moments);
  for (size_t i = 0; i < e->during; i++)
    e->spring_force[i] = moments[i].force;
}

/* A move this many times slower than the impact leaves nothing of any viscous force. */
static const double slowly = 1e9;

/* Leads the law slowly through `count` stretches, and gives its force at each. After each it
 * pauses, so that what relaxes has caught up. */
static void lead_slowly(const ifit_job *job, const double *stretch, size_t count, double *forces,
                        ifit_arena *arena) {
  const ifit_law *law = job->contact->law;
  const size_t each = law->relaxes ? 2 : 1;
  ifit_move *moves = IFIT_NEW(arena, ifit_move, each * count);
  if (!moves)
    return;
  double depth = 0;
  for (size_t i = 0; i < count; i++)
    depth = fmax(depth, stretch[i]);
  const double duration = depth / job->speed * (law->interpreted ? slowly : 1);
  for (size_t i = 0; i < each * count; i++)
    moves[i] =
        (ifit_move){duration, stretch[i / each], .share = i % each == each - 1, .point = i / each};
  const ifit_motion motion = {moves,
                              each * count,
                              count,
                              .speed = job->speed,
                              .depth = depth,
                              .reference_speed = job->speed,
                              .timed = law->interpreted};
  ifit_impose(&motion, &(ifit_imposed_job){job->contact, 0, forces}, 1);
}

/* The spring alone is led along its stretch again, to give it its history, and then on to 0. */
static void release_spring(const ifit_job *job, ifit_energy *e, ifit_arena *arena) {
  const size_t last = e->during - 1, count = e->during + RELEASE_SAMPLES;
  double peak = 0;
  for (size_t i = 0; i < e->during; i++)
    peak = fmax(peak, e->spring_force[i]);
  if (!(e->spring_force[last] > slack_share * peak && e->stretch[last] > 0))
    return;
  double *forces = IFIT_NEW(arena, double, count);
  if (arena->failed)
    return;
  /* The force can fall steeply at first, so the first steps are short. */
  for (size_t i = e->during; i < count; i++)
    e->stretch[i] = e->stretch[last] * (1 - pow((double)(i - last) / RELEASE_SAMPLES, 2));
  lead_slowly(job, e->stretch, count, forces, arena);
  for (size_t i = e->during; i < count; i++) {
    e->spring_force[i] = forces[i];
    e->count += forces[i - 1] > 0 && e->count == i;
  }
  e->left = -work_of(e->spring_force + last, e->stretch + last, RELEASE_SAMPLES + 1);
}

static double push_at(const ifit_push_table *table, double time, size_t *row) {
  while (*row < table->count && table->time[*row] <= time)
    ++*row;
  if (*row == 0 || *row == table->count)
    return table->force[*row == 0 ? 0 : *row - 1];
  const double *t = table->time + *row - 1, *u = table->force + *row - 1;
  return u[0] + (u[1] - u[0]) * (time - t[0]) / (t[1] - t[0]);
}

static void account_loading(const ifit_job *job, const double *times, double *spare,
                            ifit_energy *e) {
  const ifit_loading *loading = job->loading;
  const double mass = job->contact->mass;
  for (size_t i = 0, row = 0; i < e->during; i++) {
    spare[i] = mass * loading->acceleration + loading->force +
               (loading->table ? push_at(loading->table, times[i], &row) : 0);
    e->rolling +=
        i > 0 ? mass * loading->friction * fabs(e->compression[i] - e->compression[i - 1]) : 0;
  }
  e->pushed = work_of(spare, e->compression, e->during);
}

/* A damper beside the spring takes a part of the force, and one in series a part of the motion.
 * With the spring's force S and stretch s, viscous = integral of (F - S) dx + S d(x - s). */
static void account_damping(double *spare, ifit_energy *e) {
  for (size_t i = 0; i < e->during; i++)
    spare[i] = e->force[i] - e->spring_force[i];
  e->viscous = work_of(spare, e->compression, e->during);
  for (size_t i = 0; i < e->during; i++)
    spare[i] = e->compression[i] - e->stretch[i];
  e->viscous += work_of(e->spring_force, spare, e->during);
}

static bool account(const ifit_contact *contact, const ifit_loading *loading, double speed,
                    size_t samples, ifit_energy *e, ifit_arena *arena) {
  ifit_path path = {0};
  ifit_outcome outcome;
  const ifit_job job = {contact, loading, speed, &path};
  if (!record_path(&job, &outcome, arena))
    return false;
  const size_t each = path.count > MANY_STEPS ? FEWEST_SAMPLES : samples,
               during = each * path.count + 1;
  const double brought = contact->mass * speed * speed / 2;
  *e = (ifit_energy){brought,
                     brought * (1 - outcome.cor * outcome.cor),
                     .during = during,
                     .count = during,
                     .compression = IFIT_NEW(arena, double, during),
                     .force = IFIT_NEW(arena, double, during),
                     .stretch = IFIT_NEW(arena, double, during + RELEASE_SAMPLES),
                     .spring_force = IFIT_NEW(arena, double, during + RELEASE_SAMPLES)};
  double *times = IFIT_NEW(arena, double, during), *spare = IFIT_NEW(arena, double, during);
  ifit_moment *moments = IFIT_NEW(arena, ifit_moment, during);
  if (arena->failed)
    return false;
  choose_times(&path, &outcome, each, times);
  sample_forces(&job, times, moments, e);
  if (contact->law->relaxes)
    lead_slowly(&job, e->stretch, during, e->spring_force, arena);
  release_spring(&job, e, arena);
  account_damping(spare, e);
  account_loading(&job, times, spare, e);
  e->hysteresis = work_of(e->spring_force, e->stretch, during) - e->left;
  return !arena->failed && isfinite(e->hysteresis + e->viscous + e->left + e->pushed);
}

bool ifit_account_energy(const ifit_contact *contact, const ifit_loading *loading, double speed,
                         ifit_energy *e, ifit_arena *arena) {
  return account(contact, loading, speed, USUAL_SAMPLES, e, arena);
}

bool ifit_estimate_energy(const ifit_contact *contact, const ifit_loading *loading, double speed,
                          ifit_energy *e, ifit_arena *arena) {
  return account(contact, loading, speed, FEWEST_SAMPLES, e, arena);
}
