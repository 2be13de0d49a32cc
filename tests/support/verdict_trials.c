#include "support/verdict_trials.h"

#include "io/law_settings.h"
#include "result/result.h"
#include "support/random_impact.h"

#include <gsl/gsl_randist.h>
#include <math.h>

enum { MOST_ROWS = 2400, MOST_STEPS = 4000, QUANTITIES = 3 };
static const ifit_accuracy accuracy = {1e-8, .find_peak = true};
static const ifit_output tabled[QUANTITIES] = {IFIT_COR, IFIT_DURATION, IFIT_PEAK_FORCE};

typedef struct {
  gsl_rng *rng;
  random_impact truth;
  ifit_outcome outcome;
  size_t rows;
  double column[1 + QUANTITIES][MOST_ROWS], exact[QUANTITIES][MOST_ROWS];
  ifit_moment moments[MOST_ROWS];
  ifit_segment steps[MOST_STEPS];
  ifit_options options;
} simulation;

static bool add_table(simulation *s, double noise, ifit_study *study, ifit_error *error) {
  const double span = random_scale(s->rng, 4, 60);
  s->rows = (size_t)random_scale(s->rng, 5, 61);
  for (size_t row = 0; row < s->rows; row++) {
    ifit_job job = s->truth.job;
    job.speed *= pow(span, (double)row / (double)(s->rows - 1) - 0.5);
    s->column[0][row] = job.speed;
    ifit_integrate(&job, 1, &accuracy, &s->outcome);
    for (size_t q = 0; q < QUANTITIES; q++) {
      s->exact[q][row] = ifit_output_value(&s->outcome, tabled[q]);
      s->column[1 + q][row] = s->exact[q][row] * exp(gsl_ran_gaussian(s->rng, noise));
    }
    s->column[1][row] = fmin(1.2, s->column[1][row]);
  }
  return ifit_study_add_columns(
      study, "simulated table", 1 + QUANTITIES,
      (const char *[]){"speed", "cor", "duration", "peak_force"},
      (const double *[]){s->column[0], s->column[1], s->column[2], s->column[3]}, s->rows, NULL,
      error);
}

static bool give(simulation *s, const char *key, double value, ifit_error *error) {
  const char *text = ifit_arena_printf(&s->options.arena, "%.17g", value);
  return ifit_options_set(&s->options, key, text, error);
}

static bool add_record(simulation *s, trial_design design, double noise, ifit_study *study,
                       ifit_error *error) {
  const size_t samples = (size_t)random_scale(s->rng, 60, 1500);
  const size_t quiet = design == TRIAL_PULSE ? samples / 4 : 0;
  double *time = s->column[0], *depth = s->column[1], *force = s->column[2];
  ifit_path path = {s->steps, MOST_STEPS};
  ifit_job job = s->truth.job;
  job.path = &path;
  ifit_integrate(&job, 1, &accuracy, &s->outcome);
  s->rows = samples + 2 * quiet;
  for (size_t row = 0; row < s->rows; row++)
    time[row] = ((double)row + 0.5 - (double)quiet) * s->outcome.duration / (double)samples;
  ifit_sample_path(&job, time + quiet, samples, s->moments);
  const double memory = exp(-1 / random_scale(s->rng, 0.3, (double)samples / 20));
  double swing = gsl_ran_ugaussian(s->rng);
  for (size_t row = 0; row < s->rows; row++) {
    const bool touching = row >= quiet && row < quiet + samples;
    swing = memory * swing + sqrt(1 - memory * memory) * gsl_ran_ugaussian(s->rng);
    depth[row] = touching ? s->moments[row - quiet].state[IFIT_X] : 0;
    force[row] =
        (touching ? s->moments[row - quiet].force : 0) + swing * noise * s->outcome.peak_force;
  }
  const char *names[] = {"time", "force", "displacement"};
  const double *columns[] = {time, force, depth};
  const size_t first = design == TRIAL_LOOP;
  return (design == TRIAL_CYCLE ? give(s, "contact-point", 0, error)
                                : give(s, "speed", job.speed, error)) &&
         ifit_study_add_columns(study, "simulated record", design == TRIAL_CYCLE ? 3 : 2,
                                names + first, columns + first, s->rows, NULL, error);
}

static void measure_table(const simulation *s, const ifit_description *d, verdict_trial *trial) {
  for (size_t q = 0; q < QUANTITIES && q < d->series_count; q++) {
    double squares = 0, sum = 0;
    for (size_t row = 0; row < d->series[q].count; row++) {
      const double miss = d->series[q].fitted[row] - s->exact[q][row];
      squares += miss * miss;
      sum += s->exact[q][row];
      trial->point_miss = fmax(trial->point_miss, fabs(miss) / s->exact[q][row]);
    }
    trial->miss = fmax(trial->miss, sqrt(squares * (double)s->rows) / sum);
  }
}

static void measure_record(const simulation *s, const ifit_description *d, verdict_trial *trial) {
  static const ifit_output read[] = {IFIT_COR, IFIT_PEAK_FORCE, IFIT_MAX_COMPRESSION};
  double fitted[IFIT_OUTPUT_COUNT] = {[IFIT_COR] = NAN};
  const ifit_law_curve *curve = &d->series->curve;
  for (size_t i = 0; i < curve->count; i++) {
    fitted[IFIT_PEAK_FORCE] = fmax(fitted[IFIT_PEAK_FORCE], curve->value[i]);
    fitted[IFIT_MAX_COMPRESSION] = fmax(fitted[IFIT_MAX_COMPRESSION], curve->at[i]);
  }
  for (size_t i = 0; i < IFIT_COUNT(read); i++) {
    const double value = (d->pulse ? d->pulse->impacts->fitted : fitted)[read[i]];
    const double miss = fabs(value / ifit_output_value(&s->outcome, read[i]) - 1);
    trial->point_miss = fmax(trial->point_miss, miss);
    if (!d->pulse || read[i] != IFIT_MAX_COMPRESSION)
      trial->miss = fmax(trial->miss, miss);
  }
}

bool run_verdict_trial(unsigned seed, const char *truth, const char *model, trial_design design,
                       double noise, verdict_trial *trial, ifit_error *error) {
  const ifit_law *law = ifit_law_named(NULL, truth, error);
  ifit_arena arena = {0};
  simulation *s = law ? IFIT_NEW(&arena, simulation, 1) : NULL;
  if (!s)
    return false;
  s->rng = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(s->rng, seed);
  while (!(s->outcome.cor > 0.3 && s->outcome.cor < 0.95)) {
    draw_impact(s->rng, law, ORDINARY, &s->truth);
    ifit_integrate(&s->truth.job, 1, &accuracy, &s->outcome);
  }
  ifit_study *study = ifit_study_new();
  const bool ready = (design == TRIAL_TABLE ? add_table(s, noise, study, error)
                                            : add_record(s, design, noise, study, error)) &&
                     give(s, "mass", s->truth.contact.mass, error) &&
                     give(s, "threads", 1, error) &&
                     ifit_options_set(&s->options, "model", model, error) &&
                     ifit_options_set(&s->options, "uncertainty", "none", error);
  ifit_result *result = ready ? ifit_fit(study, &s->options, error) : NULL;
  const bool fitted = result != NULL;
  if (fitted) {
    *trial = (verdict_trial){ifit_has_warning(&result->fits->warnings, "poor-fit")};
    (design == TRIAL_TABLE ? measure_table
                           : measure_record)(s, &result->fits->experiments->description, trial);
  }
  ifit_result_free(result);
  ifit_study_free(study);
  gsl_rng_free(s->rng);
  ifit_arena_free(&s->options.arena);
  ifit_arena_free(&arena);
  return fitted;
}
