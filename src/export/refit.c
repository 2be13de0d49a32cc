#include "export/refit.h"

#include "solve/search.h"

#include <math.h>

/* The search explores on a few of a sweep's speeds, and finishes on more. */
enum { ROUGH_STRIDE = 32, FINE_STRIDE = 4, OUTPUTS = 3 };
enum { TIME, DAMPING, DIMENSION };

/* A bounce is judged by its restitution first: missing that by 0.005 costs as much as missing the
 * duration or the force by a tenth. The units are small so that the solver works to the end. */
static const double cor_unit = 0.005 / 100, ratio_unit = 0.1 / 100;

/* The time scale may be e^5 either side of the guess, and the damping from 0 to about 200. */
enum { TIME_REACH = 5, DAMPING_REACH = 10 };
static const double damping_knee = 0.01;
static const double upper[] = {[TIME] = 2 * TIME_REACH, [DAMPING] = DAMPING_REACH};

static const ifit_loading unloaded = {0};
static const ifit_accuracy accuracy = {1e-8, .find_peak = true};

ifit_outcome ifit_free_impact(const ifit_contact *contact, double speed) {
  ifit_outcome outcome;
  ifit_integrate(&(ifit_job){contact, &unloaded, speed}, 1, &accuracy, &outcome);
  return outcome;
}

static void integrate(const ifit_contact *contact, const double *speeds, size_t stride,
                      const ifit_accuracy *how, ifit_outcome *outcomes) {
  ifit_job jobs[IFIT_SWEEP];
  size_t count = 0;
  for (size_t i = 0; i < IFIT_SWEEP; i += stride)
    jobs[count++] = (ifit_job){contact, &unloaded, speeds[i]};
  ifit_integrate(jobs, count, how, outcomes);
}

void ifit_sweep_run(ifit_sweep *sweep, const ifit_contact *contact, ifit_range speeds) {
  for (int i = 0; i < IFIT_SWEEP; i++)
    sweep->speeds[i] =
        speeds.low * pow(speeds.high / speeds.low, (1 - cos(M_PI * i / (IFIT_SWEEP - 1))) / 2);
  integrate(contact, sweep->speeds, 1, &accuracy, sweep->outcomes);
}

size_t ifit_sweep_stride(const ifit_sweep *sweep, size_t count) {
  return sweep->speeds[0] == sweep->speeds[IFIT_SWEEP - 1] ? IFIT_SWEEP
                                                           : (IFIT_SWEEP - 1) / (count - 1);
}

ifit_misses ifit_sweep_misses(const ifit_sweep *sweep, const ifit_power_law *law, double mass) {
  const ifit_contact contact = ifit_power_law_contact(law, mass);
  ifit_outcome outcomes[IFIT_SWEEP];
  integrate(&contact, sweep->speeds, 1, &accuracy, outcomes);
  ifit_misses most = {0};
  for (int i = 0; i < IFIT_SWEEP; i++) {
    const ifit_outcome *theirs = &outcomes[i], *ours = &sweep->outcomes[i];
    if (theirs->ending != IFIT_ENDED_APART)
      return (ifit_misses){INFINITY, INFINITY, INFINITY};
    most.cor = fmax(most.cor, fabs(theirs->cor - ours->cor));
    most.duration = fmax(most.duration, fabs(theirs->duration / ours->duration - 1));
    most.peak_force = fmax(most.peak_force, fabs(theirs->peak_force / ours->peak_force - 1));
  }
  return most;
}

typedef struct {
  const ifit_sweep *sweep;
  ifit_power_shape shape;
  double mass;
  size_t stride;
  ifit_group group;
} task;

/* The coordinates are a time scale and a dimensionless damping at the middle speed. */
static ifit_power_law law_at(const task *t, const double *point) {
  const double guess = t->sweep->outcomes[IFIT_SWEEP / 2].duration / M_PI;
  const double time = guess * exp(point[TIME] - TIME_REACH);
  const double length = t->sweep->speeds[IFIT_SWEEP / 2] * time;
  const double damping = damping_knee * expm1(point[DAMPING]);
  return (ifit_power_law){t->mass / (time * time * pow(length, t->shape.p - 1)),
                          damping * t->mass / (time * pow(length, t->shape.q)), t->shape};
}

static void evaluate(const void *context, void *scratch, const double *points, int count,
                     double *rows) {
  (void)scratch;
  const task *t = context;
  const ifit_accuracy searching = {1e-7, .find_peak = true, .searching = true};
  for (int j = 0; j < count; j++) {
    const ifit_power_law law = law_at(t, points + (ptrdiff_t)j * DIMENSION);
    const ifit_contact contact = ifit_power_law_contact(&law, t->mass);
    ifit_outcome outcomes[IFIT_SWEEP];
    integrate(&contact, t->sweep->speeds, t->stride, &searching, outcomes);
    for (size_t i = 0; i * t->stride < IFIT_SWEEP; i++) {
      const ifit_outcome *theirs = &outcomes[i], *ours = &t->sweep->outcomes[i * t->stride];
      *rows++ = (ifit_output_value(theirs, IFIT_COR) - ours->cor) / cor_unit;
      *rows++ = log(theirs->duration / ours->duration) / ratio_unit;
      *rows++ = log(theirs->peak_force / ours->peak_force) / ratio_unit;
    }
  }
}

static void place(const void *context, const double *unit, double *point) {
  (void)context;
  point[TIME] = TIME_REACH + unit[TIME] - 0.5;
  point[DAMPING] = 0.6 * DAMPING_REACH * unit[DAMPING];
}

static ifit_problem problem_of(task *t) {
  const size_t count = OUTPUTS * (IFIT_SWEEP / t->stride + 1);
  t->group =
      (ifit_group){count, (double)count, .weight = 1, .scale = 1, .floor = 1, .noise_known = true};
  return (ifit_problem){.dimension = DIMENSION,
                        .group_count = 1,
                        .upper = upper,
                        .residual_count = count,
                        .groups = &t->group,
                        .difference_step = 1e-4,
                        .evaluate = evaluate,
                        .context = t};
}

bool ifit_refit(const ifit_sweep *sweep, double mass, ifit_power_law *law, double *cost,
                ifit_error *error) {
  task few = {sweep, law->shape, mass, ROUGH_STRIDE}, more = {sweep, law->shape, mass, FINE_STRIDE};
  const ifit_problem rough = problem_of(&few), fine = problem_of(&more);
  ifit_progress unheard = {0};
  ifit_arena arena = {0};
  const ifit_search search = {.rough = &rough,
                              .fine = &fine,
                              .place = place,
                              .sampled = DIMENSION,
                              .seed = 1,
                              .threads = 1,
                              .progress = &unheard,
                              .arena = &arena};
  ifit_found found;
  const bool done = ifit_search_run(&search, &found, error);
  if (done) {
    *law = law_at(&more, found.best.point);
    *cost = found.best.score.cost;
  }
  ifit_arena_free(&arena);
  return done;
}
