#include "support/random_study.h"
#include "law/catalogue.h"

#include "io/options.h"
#include "law/values.h"
#include "result/result.h"
#include "support/random_impact.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

enum { MOST_ROWS = 120, MOST_STEPS = 2000 };
enum { COR, CART, LOOPS, JOINT, DESIGNS };
static const char *const design_names[] = {"cor", "cor+duration", "loops", "cor+loop"};
static const ifit_accuracy accuracy = {1e-8, .find_peak = true};

typedef struct {
  gsl_rng *rng;
  random_impact truth;
  double noise, time_scale;
  ifit_study *study;
  ifit_arena arena;
  size_t experiments;
} maker;

static bool set(maker *m, ifit_options *options, const char *key, double value, ifit_error *error) {
  return ifit_options_set(options, key, ifit_arena_printf(&m->arena, "%.17g", value), error);
}

static double noisy(maker *m, double value, double scale) {
  return value + gsl_ran_gaussian(m->rng, m->noise * scale);
}

static bool add_table(maker *m, bool cart, ifit_error *error) {
  double speed[MOST_ROWS], cor[MOST_ROWS], duration[MOST_ROWS];
  const size_t planned = 15 + gsl_rng_uniform_int(m->rng, 30);
  const double span = random_between(m->rng, 8, 60), middle = m->truth.job.speed;
  const ifit_loading loading = {cart ? random_scale(m->rng, 0.003, 0.04) * middle / m->time_scale
                                     : 0};
  size_t rows = 0;
  for (size_t i = 0; i < planned; i++) {
    ifit_outcome outcome;
    speed[rows] = middle * pow(span, (double)i / (double)(planned - 1) - 0.5);
    ifit_integrate(&(ifit_job){&m->truth.contact, &loading, speed[rows]}, 1, &accuracy, &outcome);
    cor[rows] = noisy(m, outcome.cor, 0.5);
    duration[rows] = noisy(m, outcome.duration, 3 * m->time_scale);
    rows += outcome.ending == IFIT_ENDED_APART && cor[rows] > 0;
  }
  ifit_options options = {0};
  m->experiments++;
  const bool added =
      set(m, &options, "gravity", loading.acceleration, error) &&
      ifit_study_add_columns(m->study, "simulated table", cart ? 3 : 2,
                             (const char *[]){"speed", "cor", "duration"},
                             (const double *[]){speed, cor, duration}, rows, &options, error);
  ifit_arena_free(&options.arena);
  return added;
}

static bool add_loop(maker *m, double speed, ifit_error *error) {
  ifit_path path = {IFIT_NEW(&m->arena, ifit_segment, MOST_STEPS), MOST_STEPS};
  const ifit_job job = {&m->truth.contact, &m->truth.loading, speed, &path};
  ifit_outcome outcome;
  ifit_integrate(&job, 1, &accuracy, &outcome);
  const size_t rows = 40 + gsl_rng_uniform_int(m->rng, MOST_ROWS - 40);
  double time[MOST_ROWS], x[MOST_ROWS], force[MOST_ROWS];
  ifit_moment moments[MOST_ROWS];
  for (size_t i = 0; i < rows; i++)
    time[i] = outcome.duration * (double)i / (double)(rows - 1);
  ifit_sample_path(&job, time, rows, moments);
  for (size_t i = 0; i < rows; i++) {
    x[i] = noisy(m, moments[i].state[IFIT_X], outcome.max_compression / 2);
    force[i] = noisy(m, moments[i].force, outcome.peak_force);
  }
  ifit_options options = {0};
  m->experiments++;
  const bool added = set(m, &options, "speed", speed, error) &&
                     ifit_study_add_columns(m->study, "simulated loop", 2,
                                            (const char *[]){"displacement", "force"},
                                            (const double *[]){x, force}, rows, &options, error);
  ifit_arena_free(&options.arena);
  return added;
}

/* A law that bounces well enough to be measured. */
static void draw_truth(maker *m, const ifit_law *law) {
  for (ifit_outcome outcome = {0}; !(outcome.cor > 0.3);) {
    draw_impact(m->rng, law, ORDINARY, &m->truth);
    ifit_integrate(&m->truth.job, 1, &accuracy, &outcome);
    m->time_scale = outcome.time_scale;
  }
  m->noise = random_scale(m->rng, 0.002, 0.02);
}

static bool add_experiments(maker *m, unsigned design, ifit_error *error) {
  const double speed = m->truth.job.speed;
  return (design == LOOPS || add_table(m, design == CART, error)) &&
         (design != JOINT || add_loop(m, speed, error)) &&
         (design != LOOPS || (add_loop(m, speed / 1.6, error) && add_loop(m, speed * 1.6, error)));
}

static bool fix_truth(maker *m, ifit_options *options, ifit_error *error) {
  const ifit_contact *truth = &m->truth.contact;
  /* An effect of the rig that is found by chance would fit noise, and beat the truth. */
  bool fixed = ifit_options_set(options, "rig", "none", error);
  for (int slot = 0; slot < truth->law->parameter_count && fixed; slot++)
    fixed =
        ifit_options_set(options, "fix",
                         ifit_arena_printf(&m->arena, "%s=%.17g", truth->law->parameters[slot].base,
                                           truth->base[slot]),
                         error);
  return fixed;
}

static void compare(const maker *m, const ifit_result *fit, const ifit_result *truth,
                    recovery *found) {
  static const char *const quantities[] = {"cor", "duration", "distance"};
  found->cost_excess = fit->fits->search.cost - truth->fits->search.cost;
  for (size_t e = 0; e < m->experiments; e++)
    for (size_t q = 0; q < IFIT_COUNT(quantities); q++) {
      const double true_error = ifit_result_rmse(truth, e, quantities[q]);
      if (isnan(true_error))
        continue;
      const double ratio = ifit_result_rmse(fit, e, quantities[q]) / true_error;
      found->worst_ratio = isnan(ratio) ? INFINITY : fmax(found->worst_ratio, ratio);
    }
}

bool recover_random_study(unsigned seed, const char *solver, recovery *found, ifit_error *error) {
  /* Every law, and the Bouc-Wen ones more often. The count is odd, so each meets every design. */
  static const size_t laws[] = {0, 0, 1, 1, 2, 0, 3, 4, 1, 5, 6, 7, 0};
  const ifit_law *law = ifit_law_at(laws[seed % IFIT_COUNT(laws)], ifit_isa_best());
  maker m = {gsl_rng_alloc(gsl_rng_mt19937), .study = ifit_study_new()};
  gsl_rng_set(m.rng, seed);
  draw_truth(&m, law);
  *found = (recovery){law->name, design_names[seed % DESIGNS]};
  ifit_options options = {0};
  const bool ready = add_experiments(&m, seed % DESIGNS, error) &&
                     set(&m, &options, "mass", m.truth.contact.mass, error) &&
                     ifit_options_set(&options, "model", law->name, error) &&
                     ifit_options_set(&options, "solver", solver, error) &&
                     ifit_options_set(&options, "uncertainty", "none", error) &&
                     ifit_options_set(&options, "threads", "1", error);
  ifit_result *fit = ready ? ifit_fit(m.study, &options, error) : NULL;
  ifit_result *truth =
      fit && fix_truth(&m, &options, error) ? ifit_fit(m.study, &options, error) : NULL;
  const bool done = truth != NULL;
  if (done)
    compare(&m, fit, truth, found);
  ifit_result_free(fit);
  ifit_result_free(truth);
  ifit_study_free(m.study);
  ifit_arena_free(&options.arena);
  ifit_arena_free(&m.arena);
  gsl_rng_free(m.rng);
  return done;
}
