#include "support/coverage.h"
#include "io/law_settings.h"

#include "support/random_impact.h"

#include <gsl/gsl_randist.h>
#include <impactfit/views.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 8000, MOST_STEPS = 4000 };
const char *const coverage_design_names[] = {"table", "pulse", "loop",
                                             "cycle", "track", "white-loop"};
static const ifit_accuracy accuracy = {1e-8, .find_peak = true};

typedef struct {
  gsl_rng *rng;
  random_impact truth;
  ifit_outcome outcome;
  double noise;
  size_t rows;
  double column[3][MOST_ROWS];
  ifit_moment moments[MOST_ROWS];
  ifit_segment steps[MOST_STEPS];
  ifit_options options;
} maker;

static bool set(maker *m, const char *key, double value, ifit_error *error) {
  return ifit_options_set(&m->options, key, ifit_arena_printf(&m->options.arena, "%.17g", value),
                          error);
}

/* A law that bounces well, with no parameter on a bound: there, every interval holds the truth. */
static void draw_truth(maker *m, const ifit_law *law) {
  for (bool usable = false; !usable;) {
    draw_impact(m->rng, law, ORDINARY, &m->truth);
    ifit_integrate(&m->truth.job, 1, &accuracy, &m->outcome);
    usable = m->outcome.cor > 0.35 && m->outcome.cor < 0.95;
    for (int slot = 0; slot < law->parameter_count; slot++) {
      const double *value = &m->truth.contact.base[slot];
      usable &= *value != 0 && *value != 1 && (slot == 0 || fabs(*value) != value[-1]);
    }
  }
  m->noise = random_scale(m->rng, 0.003, 0.02);
}

static void make_table(maker *m) {
  const double span = random_between(m->rng, 8, 60);
  m->rows = 15 + gsl_rng_uniform_int(m->rng, 31);
  for (size_t i = 0; i < m->rows; i++) {
    ifit_job job = m->truth.job;
    ifit_outcome outcome;
    m->column[0][i] = job.speed *= pow(span, (double)i / (double)(m->rows - 1) - 0.5);
    ifit_integrate(&job, 1, &accuracy, &outcome);
    m->column[1][i] = fabs(outcome.cor + gsl_ran_gaussian(m->rng, m->noise / 2));
    m->column[2][i] = outcome.duration * (1 + gsl_ran_gaussian(m->rng, m->noise));
  }
}

/* First-order autoregressive noise, with a correlation length in samples. */
static void add_noise(maker *m, double *values, double deviation, double length) {
  const double kept = length > 0 ? exp(-1 / length) : 0;
  double noise = gsl_ran_gaussian(m->rng, deviation);
  for (size_t i = 0; i < m->rows; i++) {
    values[i] += noise;
    noise = kept * noise + gsl_ran_gaussian(m->rng, deviation * sqrt(1 - kept * kept));
  }
}

/* Time, compression and force. A pulse has a quarter of the contact's time before and after it. */
static void make_impact(maker *m, size_t samples, bool padded) {
  ifit_path path = {m->steps, MOST_STEPS};
  ifit_job job = m->truth.job;
  job.path = &path;
  ifit_integrate(&job, 1, &accuracy, &m->outcome);
  const size_t pad = padded ? samples / 4 : 0;
  m->rows = samples + 2 * pad;
  for (size_t i = 0; i < m->rows; i++)
    m->column[0][i] = m->outcome.duration * ((double)i - (double)pad + 0.5) / (double)samples;
  ifit_sample_path(&job, m->column[0] + pad, samples, m->moments);
  for (size_t i = 0; i < samples; i++) {
    m->column[1][pad + i] = m->moments[i].state[IFIT_X];
    m->column[2][pad + i] = m->moments[i].force;
  }
}

/* The drop takes 50 time scales of a contact, and is sampled 8 times in each. */
static bool make_track(maker *m, ifit_error *error) {
  const ifit_contact *truth = &m->truth.contact;
  const double fall = 50 * m->outcome.time_scale, speed = m->truth.job.speed;
  ifit_options *options = &m->options;
  bool ready = ifit_options_set(options, "model", truth->law->name, error) &&
               set(m, "mass", truth->mass, error) && set(m, "gravity", speed / fall, error) &&
               set(m, "height", speed * fall / 2, error) && set(m, "until", 6 * fall, error) &&
               set(m, "time-step", fall / 400, error);
  for (int slot = 0; slot < truth->law->parameter_count && ready; slot++)
    ready =
        ifit_options_set(options, "set",
                         ifit_arena_printf(&options->arena, "%s=%.17g",
                                           truth->law->parameters[slot].base, truth->base[slot]),
                         error);
  ifit_bouncing *drop = ready ? ifit_bounce(options, error) : NULL;
  char *trace = drop ? ifit_bouncing_trace(drop, IFIT_CSV, error) : NULL;
  for (char *row = trace ? strchr(trace, '\n') : NULL; row && row[1]; row = strchr(row, '\n')) {
    m->column[0][m->rows] = strtod(row, &row);
    m->column[1][m->rows++] = strtod(row + 1, &row);
  }
  add_noise(m, m->column[1], m->noise * speed * fall / 10, random_scale(m->rng, 2, 30));
  ifit_arena_free(&options->arena);
  *options = (ifit_options){0};
  ifit_bouncing_free(drop);
  free(trace);
  return m->rows > 0;
}

static bool add_data(maker *m, coverage_design design, ifit_study *study, ifit_error *error) {
  const double *all[] = {m->column[0], m->column[1], m->column[2]};
  if (design == TABLE_DESIGN) {
    make_table(m);
    return ifit_study_add_columns(study, "simulated table", 3,
                                  (const char *[]){"speed", "cor", "duration"}, all, m->rows, NULL,
                                  error);
  }
  if (design == TRACK_DESIGN)
    return make_track(m, error) &&
           ifit_study_add_columns(study, "simulated track", 2, (const char *[]){"time", "position"},
                                  all, m->rows, NULL, error);
  const double samples = random_scale(m->rng, 500, 5000);
  make_impact(m, (size_t)samples, design == PULSE_DESIGN);
  const double length = random_scale(m->rng, 2, samples / 20);
  add_noise(m, m->column[2], m->noise * m->outcome.peak_force,
            design == WHITE_LOOP_DESIGN ? 0 : length);
  if (design == CYCLE_DESIGN)
    return set(m, "contact-point", 0, error) &&
           ifit_study_add_columns(study, "simulated cycle", 3,
                                  (const char *[]){"time", "displacement", "force"}, all, m->rows,
                                  NULL, error);
  return set(m, "speed", m->truth.job.speed, error) &&
         ifit_study_add_columns(
             study, "simulated record", 2,
             (const char *[]){design == PULSE_DESIGN ? "time" : "displacement", "force"},
             (const double *[]){all[design != PULSE_DESIGN], all[2]}, m->rows, NULL, error);
}

static void count_parameters(const maker *m, const ifit_result *result, coverage *counts) {
  const ifit_contact *truth = &m->truth.contact;
  for (int slot = 0; slot < truth->law->parameter_count; slot++) {
    ifit_fitted fitted;
    ifit_result_parameter(result, truth->law->parameters[slot].physical, &fitted);
    const double value = ifit_contact_value(truth, slot, IFIT_PHYSICAL);
    const bool determined = strcmp(fitted.status, "determined") == 0;
    const bool covered = fitted.low <= value && value <= fitted.high;
    counts->determined += determined;
    counts->covered += determined && covered;
    if (determined && slot < COVERED_PARAMETERS)
      counts->widths[slot] = (covered ? 1 : -1) * (fitted.high - fitted.low);
    counts->all++;
    counts->all_covered += covered;
  }
}

static void count_bands(const maker *m, const ifit_result *result, coverage *counts) {
  for (ifit_output output = IFIT_COR; output <= IFIT_DURATION; output++) {
    ifit_quantity_view view = {.size = sizeof view};
    if (!ifit_view_quantity(result, 0, 0, output, &view) || !view.band_low)
      continue;
    for (size_t i = 10; i < view.curve_count; i += 35) {
      ifit_job job = m->truth.job;
      ifit_outcome outcome;
      job.speed = view.curve_at[i];
      ifit_integrate(&job, 1, &accuracy, &outcome);
      const double truth = ifit_output_value(&outcome, output);
      counts->points++;
      counts->points_covered += view.band_low[i] <= truth && truth <= view.band_high[i];
    }
  }
}

bool cover_random_study(unsigned seed, const char *model, coverage_design design,
                        const char *uncertainty, coverage *counts, ifit_error *error) {
  const ifit_law *law = ifit_law_named(NULL, model, error);
  ifit_arena arena = {0};
  maker *m = law ? IFIT_NEW(&arena, maker, 1) : NULL;
  if (!m)
    return false;
  m->rng = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(m->rng, seed);
  draw_truth(m, law);
  ifit_study *study = ifit_study_new();
  const bool ready = add_data(m, design, study, error) &&
                     set(m, "mass", m->truth.contact.mass, error) &&
                     ifit_options_set(&m->options, "model", model, error) &&
                     ifit_options_set(&m->options, "uncertainty", uncertainty, error) &&
                     set(m, "threads", 1, error);
  ifit_result *result = ready ? ifit_fit(study, &m->options, error) : NULL;
  const bool done = result != NULL;
  if (done)
    count_parameters(m, result, counts);
  if (done && design == TABLE_DESIGN)
    count_bands(m, result, counts);
  ifit_result_free(result);
  ifit_study_free(study);
  gsl_rng_free(m->rng);
  ifit_arena_free(&m->options.arena);
  ifit_arena_free(&arena);
  return done;
}
