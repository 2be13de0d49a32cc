/* Chooses the method and the tolerance for each impact; sim/lanes/ takes the steps. */
#include "sim/impact.h"

#include "core/parallel.h"
#include "law/link/links.h"
#include "sim/engine.h"

#include <math.h>

IFIT_DECLARE_VARIANTS(const ifit_engine, ifit_engine);
static const ifit_engine *const engines[IFIT_ISA_COUNT] = IFIT_VARIANTS(ifit_engine);

enum {
  CHUNK = 1024,         /* jobs whose indices are kept on the stack */
  JOBS_PER_HELPER = 16, /* fewer do not repay calling another thread */
  /* An impact that needs more explicit steps than this is stiff, and starts again. */
  EXPLICIT_STEPS = 600,
  STIFF_STEPS = 300000,
  STIFF_STEPS_IN_SEARCH = 4000,
  /* Sensitive impacts are run again. Level n divides the tolerance by 2^(n BITS_PER_LEVEL): with
   * only a few levels, many such impacts share lanes. */
  BITS_PER_LEVEL = 3,
  LAST_LEVEL = 9,
  /* A user's law may have kinks that nothing announces, where errors are underestimated. */
  BITS_FOR_OWN_LAW = 4,
};

/* Below this, rounding swamps the error estimate. */
static const double tightest = 3e-13;

/* EXPLICIT_STEPS is for this tolerance. A tighter one is allowed more, and a looser one in a search
 * fewer, by its fourth root. */
static const double usual_tolerance = 1e-6;

/* A search takes a contact that creeps at this share of the impact speed to be at rest. */
static const double searching_rest_speed = 1e-4;

/* Under heavy damping the force decays into rounding noise, whose sign means nothing. At the last
 * level, a pull below this share of the peak force is therefore ignored. */
static const double force_noise = 1e-13;

/* Whether rounding may keep an outcome from the tolerance. It leaves errors of some 30 times the
 * tightest tolerance, which the impact's sensitivity magnifies. */
static bool is_delicate(const ifit_outcome *outcome, double tolerance) {
  const double rounding = 30 * tightest, harmless_error = 1e-8, least_resolved_cor = 1e-6;
  if (rounding * outcome->sensitivity > fmax(tolerance, harmless_error))
    return true;
  return outcome->ending == IFIT_ENDED_APART && outcome->cor < least_resolved_cor;
}

/* Tries the explicit method, and then the implicit one on the jobs that ran out of steps. */
static void run_level(const ifit_job *jobs, const unsigned *indices, size_t count,
                      const ifit_accuracy *accuracy, int level, ifit_outcome *outcomes) {
  const ifit_engine *engine = engines[jobs->contact->law->isa];
  const int caution = jobs->contact->law->in_si && !accuracy->searching ? BITS_FOR_OWN_LAW : 0;
  ifit_pass pass = {
      .tolerance = fmax(ldexp(accuracy->tolerance, -BITS_PER_LEVEL * level - caution), tightest),
      .find_peak = accuracy->find_peak,
      .weighs_release = !accuracy->searching,
      .rest_speed = accuracy->searching ? searching_rest_speed : 0,
      .slack = level == LAST_LEVEL ? force_noise : 0,
  };
  const double share = pow(usual_tolerance / pass.tolerance, 0.25);
  pass.most_steps = (unsigned)(EXPLICIT_STEPS * (accuracy->searching ? share : fmax(1, share)));
  engine->integrate(jobs, indices, count, &pass, outcomes);

  unsigned stiff[CHUNK];
  size_t stiff_count = 0;
  for (size_t i = 0; i < count; i++)
    if (outcomes[indices[i]].ending == IFIT_GAVE_UP)
      stiff[stiff_count++] = indices[i];
  pass.stiff = true;
  pass.most_steps = accuracy->searching ? STIFF_STEPS_IN_SEARCH : STIFF_STEPS;
  if (stiff_count > 0)
    engine->integrate(jobs, stiff, stiff_count, &pass, outcomes);
  for (size_t i = 0; i < count; i++) {
    ifit_outcome *outcome = &outcomes[indices[i]];
    outcome->delicate = level == LAST_LEVEL || is_delicate(outcome, accuracy->tolerance);
  }
}

static int level_for(const ifit_outcome *outcome) {
  if (outcome->ending == IFIT_GAVE_UP || !(outcome->sensitivity > 1))
    return 0;
  return (int)fmin(LAST_LEVEL, ceil(log2(outcome->sensitivity) / BITS_PER_LEVEL));
}

/* Takes `count` jobs that lie `stride` apart. */
static void integrate_chunk(const ifit_job *jobs, unsigned count, unsigned stride,
                            const ifit_accuracy *accuracy, ifit_outcome *outcomes) {
  unsigned indices[CHUNK] = {0};
  for (unsigned i = 0; i < count; i++)
    indices[i] = i * stride;
  run_level(jobs, indices, count, accuracy, 0, outcomes);
  for (int level = 1; level <= LAST_LEVEL && !accuracy->searching; level++) {
    size_t again = 0;
    for (unsigned i = 0; i < count * stride; i += stride)
      if (level_for(&outcomes[i]) == level)
        indices[again++] = i;
    if (again > 0)
      run_level(jobs, indices, again, accuracy, level, outcomes);
  }
}

/* A law with links, as a constraint meets it, stands for its plain law at the central conditions.
 */
static void integrate_at_centre(const ifit_job *jobs, unsigned count, unsigned stride,
                                const ifit_accuracy *accuracy, ifit_outcome *outcomes) {
  for (unsigned i = 0; i < count * stride; i += stride) {
    const ifit_contact plain = ifit_contact_under(jobs[i].contact, NULL);
    ifit_job job = jobs[i];
    job.contact = &plain;
    integrate_chunk(&job, 1, 1, accuracy, &outcomes[i]);
  }
}

/* Lanes are used best by one long piece, so work is cut up only for threads that are idle. */
static size_t parts_for(size_t count) {
  const size_t worth = count / JOBS_PER_HELPER, idle = (size_t)ifit_idle_threads();
  return 1 + (worth < idle ? worth : idle);
}

/* Neighbouring jobs take alike times, so each run of `parts` chunks is dealt out like cards. */
typedef struct {
  const ifit_job *jobs;
  size_t count, parts;
  const ifit_accuracy *accuracy;
  ifit_outcome *outcomes;
} pieces;

static void integrate_piece(void *context, size_t index) {
  const pieces *all = context;
  const size_t parts = all->parts, first = index / parts * parts * CHUNK + index % parts;
  if (first >= all->count)
    return;
  const size_t left = (all->count - first + parts - 1) / parts;
  (all->jobs->contact->law->links ? integrate_at_centre : integrate_chunk)(
      all->jobs + first, (unsigned)(left < CHUNK ? left : CHUNK), (unsigned)parts, all->accuracy,
      all->outcomes + first);
}

void ifit_integrate(const ifit_job *jobs, size_t count, const ifit_accuracy *accuracy,
                    ifit_outcome *outcomes) {
  const size_t parts = parts_for(count), runs = (count + parts * CHUNK - 1) / (parts * CHUNK);
  ifit_parallel_for(IFIT_IDLE_THREADS, runs * parts, integrate_piece,
                    &(pieces){jobs, count, parts, accuracy, outcomes});
}

void ifit_sample_path(const ifit_job *job, const double *times, size_t count,
                      ifit_moment *moments) {
  engines[job->contact->law->isa]->sample(job, times, count, moments);
}
