#include "support/short_record.h"

#include "core/arena.h"
#include "support/random_impact.h"

#include <gsl/gsl_randist.h>
#include <impactfit/impactfit.h>
#include <impactfit/views.h>
#include <math.h>

enum { TIMES = 11, POINTS = 8, MOST_DRAWS = 1000 };

/* A hard ball: a flight lasts this many contacts, so that gravity does nothing during one. */
static const double flight_in_contacts = 1000;

static ifit_outcome impact_at(const random_impact *truth, double speed) {
  ifit_job job = truth->job;
  ifit_outcome outcome;
  job.speed = speed;
  ifit_integrate(&job, 1, &(ifit_accuracy){1e-8}, &outcome);
  return outcome;
}

/* A law that is lively enough for ten bounces. */
static bool draw_truth(gsl_rng *rng, const ifit_law *law, random_impact *truth) {
  for (int draw = 0; draw < MOST_DRAWS; draw++) {
    draw_impact(rng, law, ORDINARY, truth);
    const double first = impact_at(truth, truth->job.speed).cor;
    if (first > 0.75 && first < 0.95 && impact_at(truth, truth->job.speed / 5).cor > 0.75)
      return true;
  }
  return false;
}

typedef struct {
  double time[TIMES], speed[TIMES], cor[TIMES];
} record;

static void make_record(gsl_rng *rng, const random_impact *truth, double gravity,
                        record_noise noise, record *r) {
  double speed = truth->job.speed, time = 0;
  const double scatter = noise == ERRING_CLOCK ? 0 : random_scale(rng, 0.003, 0.02);
  const double clock = noise == SCATTERED_BOUNCES ? 0 : random_scale(rng, 3e-4, 3e-3);
  for (int i = 0; i < TIMES; i++) {
    r->time[i] = time + gsl_ran_gaussian(rng, clock * 2 * truth->job.speed / gravity);
    const ifit_outcome outcome = impact_at(truth, speed);
    r->speed[i] = speed;
    r->cor[i] = outcome.cor * (1 + gsl_ran_gaussian(rng, scatter));
    speed *= r->cor[i];
    time += outcome.duration + 2 * speed / gravity;
  }
}

static ifit_result *fit_record(const random_impact *truth, double gravity, const record *r,
                               bool as_table, ifit_error *error) {
  ifit_arena arena = {0};
  ifit_study *study = ifit_study_new();
  ifit_options *options = ifit_options_new();
  const char *const settings[][2] = {
      {"model", truth->contact.law->name},
      {"mass", ifit_arena_printf(&arena, "%.17g", truth->contact.mass)},
      {"gravity", ifit_arena_printf(&arena, "%.17g", gravity)},
      {"threads", "1"}};
  bool ready =
      as_table
          ? ifit_study_add_columns(study, "simulated table", 2, (const char *[]){"speed", "cor"},
                                   (const double *[]){r->speed, r->cor}, TIMES - 1, NULL, error)
          : ifit_study_add_columns(study, "simulated times", 1, (const char *[]){"time"},
                                   (const double *[]){r->time}, TIMES, NULL, error);
  for (size_t i = 0; i < sizeof settings / sizeof *settings && ready; i++)
    ready = ifit_options_set(options, settings[i][0], settings[i][1], error);
  ifit_result *result = ready ? ifit_fit(study, options, error) : NULL;
  ifit_options_free(options);
  ifit_study_free(study);
  ifit_arena_free(&arena);
  return result;
}

static void count_points(const random_impact *truth, const ifit_result *result, band_count *count) {
  ifit_quantity_view view = {.size = sizeof view};
  const bool banded = ifit_view_quantity(result, 0, 0, 0, &view) && view.band_low;
  count->points += POINTS;
  for (size_t point = 0; point < POINTS && banded; point++) {
    const size_t i = (2 * point + 1) * view.curve_count / POINTS / 2;
    const double cor = impact_at(truth, view.curve_at[i]).cor;
    count->held += view.band_low[i] <= cor && cor <= view.band_high[i];
    count->log_width += log((view.band_high[i] - view.band_low[i]) / 2);
  }
}

bool cover_short_record(unsigned seed, const ifit_law *law, record_noise noise, band_count *count,
                        ifit_error *error) {
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(rng, seed);
  random_impact truth;
  ifit_result *result = NULL;
  if (draw_truth(rng, law, &truth)) {
    const double speed = truth.job.speed;
    const double gravity = 2 * speed / (flight_in_contacts * impact_at(&truth, speed).duration);
    record r;
    make_record(rng, &truth, gravity, noise, &r);
    result = fit_record(&truth, gravity, &r, noise == TABLE_OF_BOUNCES, error);
  } else {
    (void)ifit_fail(error, "no draw of %s is lively enough", law->name);
  }
  const bool done = result != NULL;
  if (done)
    count_points(&truth, result, count);
  ifit_result_free(result);
  gsl_rng_free(rng);
  return done;
}
