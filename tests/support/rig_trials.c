#include "support/rig_trials.h"
#include "io/law_settings.h"

#include "io/options.h"
#include "support/random_impact.h"

#include <impactfit/compare.h>
#include <impactfit/suggest.h>

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RANKED_ROWS = 30, FIRST_ROWS = 10, ADDED_ROWS = 6 };

/* The first speeds run from the middle one over this to the middle one times this. */
static const double half_span = 4;

typedef struct {
  rig_case which;
  gsl_rng *rng;
  random_impact truth;
  double noise[IFIT_OUTPUT_COUNT];
  size_t rows;
  double speed[RANKED_ROWS], exact[IFIT_OUTPUT_COUNT][RANKED_ROWS];
  double measured[IFIT_OUTPUT_COUNT][RANKED_ROWS];
  ifit_arena arena;
} rig;

static ifit_outcome true_impact(const rig *r, double speed) {
  ifit_outcome outcome;
  ifit_integrate(&(ifit_job){&r->truth.contact, &r->truth.loading, speed}, 1,
                 &(ifit_accuracy){1e-8, .find_peak = true}, &outcome);
  return outcome;
}

/* A law that loses enough to be measured, and still bounces at both ends of the rig's range. */
static bool is_measurable(const rig *r, double reach) {
  const double middle = r->truth.job.speed;
  return true_impact(r, middle).cor < 0.95 &&
         true_impact(r, middle * half_span * reach).cor > 0.15 &&
         true_impact(r, middle / half_span / reach).cor > 0.15;
}

static bool open_rig(rig *r, rig_case which, double reach, ifit_error *error) {
  *r = (rig){which, gsl_rng_alloc(gsl_rng_mt19937)};
  gsl_rng_set(r->rng, which.seed);
  const ifit_law *law = ifit_law_named(NULL, which.model, error);
  if (!law)
    return false;
  do
    draw_impact(r->rng, law, ORDINARY, &r->truth);
  while (!is_measurable(r, reach));
  const ifit_outcome middle = true_impact(r, r->truth.job.speed);
  const double share = random_scale(r->rng, 0.002, 0.01);
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    r->noise[output] = share * (output == IFIT_COR ? 1 : 2 * ifit_output_value(&middle, output));
  return true;
}

static void close_rig(rig *r) {
  gsl_rng_free(r->rng);
  ifit_arena_free(&r->arena);
}

static void measure(rig *r, double speed) {
  const ifit_outcome outcome = true_impact(r, speed);
  r->speed[r->rows] = speed;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const double exact = r->exact[output][r->rows] = ifit_output_value(&outcome, output);
    r->measured[output][r->rows] = fabs(exact + gsl_ran_gaussian(r->rng, r->noise[output]));
  }
  r->rows++;
}

/* At even steps in the logarithm, from end to end. */
static double spread_speed(const rig *r, double reach, int index, int count) {
  return r->truth.job.speed * pow(half_span * reach, 2.0 * index / (count - 1) - 1);
}

static void measure_evenly(rig *r, double reach, int count) {
  for (int i = 0; i < count; i++)
    measure(r, spread_speed(r, reach, i, count));
}

/* Fits the true law to the rows so far or, to rank, every law. */
static ifit_result *fit_rows(rig *r, bool rank, ifit_error *error) {
  const char *headers[1 + IFIT_OUTPUT_COUNT] = {"speed"};
  const double *columns[1 + IFIT_OUTPUT_COUNT] = {r->speed};
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    headers[1 + output] = ifit_output_name(output);
    columns[1 + output] = r->measured[output];
  }
  ifit_study *study = ifit_study_new();
  ifit_options options = {0};
  const char *mass = ifit_arena_printf(&r->arena, "%.17g", r->truth.contact.mass);
  const bool ready =
      ifit_study_add_columns(study, "simulated table", 1 + (size_t)r->which.quantities, headers,
                             columns, r->rows, NULL, error) &&
      ifit_options_set(&options, "mass", mass, error) &&
      ifit_options_set(&options, "threads", "1", error) &&
      (!r->which.models || ifit_options_set(&options, "models", r->which.models, error)) &&
      (rank ? ifit_options_set(&options, "uncertainty", "none", error)
            : ifit_options_set(&options, "model", r->which.model, error));
  ifit_result *result = ready ? (rank ? ifit_compare : ifit_fit)(study, &options, error) : NULL;
  ifit_arena_free(&options.arena);
  ifit_study_free(study);
  return result;
}

/* Of the first law's predictions from the true, noiseless values. */
static double chi_squared_from_truth(const rig *r, const ifit_result *result) {
  ifit_model *model = ifit_result_model(result, NULL, NULL);
  ifit_impact impacts[RANKED_ROWS] = {{0}};
  double sum = model && ifit_model_impacts(model, r->speed, r->rows, impacts, NULL) ? 0 : INFINITY;
  for (size_t i = 0; i < r->rows && isfinite(sum); i++) {
    const double values[] = {impacts[i].cor, impacts[i].duration, impacts[i].max_compression,
                             impacts[i].peak_force};
    for (size_t q = 0; q < IFIT_COUNT(values) && q < (size_t)r->which.quantities; q++)
      sum += pow((values[q] - r->exact[q][i]) / r->noise[q], 2);
  }
  ifit_model_free(model);
  return sum;
}

static void read_ranking(const rig *r, const ifit_result *result, ranking_trial *trial) {
  ifit_ranked ranked;
  for (size_t place = 0; ifit_result_ranked(result, place, &ranked); place++) {
    if (place == 0)
      snprintf(trial->leader, sizeof trial->leader, "%s", ranked.model);
    if (strcmp(ranked.model, r->which.model) != 0)
      continue;
    trial->first = place == 0;
    trial->tied = ranked.tied;
    trial->alike =
        chi_squared_from_truth(r, result) < gsl_cdf_chisq_Pinv(0.95, ranked.free_parameters);
  }
}

bool try_ranking(rig_case which, ranking_trial *trial, ifit_error *error) {
  rig r;
  ifit_result *result = NULL;
  *trial = (ranking_trial){{0}};
  if (open_rig(&r, which, 1, error)) {
    measure_evenly(&r, 1, RANKED_ROWS);
    result = fit_rows(&r, true, error);
  }
  const bool done = result != NULL;
  if (done)
    read_ranking(&r, result, trial);
  ifit_result_free(result);
  close_rig(&r);
  return done;
}

static json_t *ask(rig *r, const ifit_result *result, double reach, ifit_error *error) {
  enum { STEPS = 26 };
  ifit_text speeds = {0}, quantities = {0};
  for (int i = 0; i < STEPS; i++)
    ifit_text_printf(&speeds, "%s%.17g", i > 0 ? "," : "", spread_speed(r, reach, i, STEPS));
  for (int q = 0; q < r->which.quantities; q++)
    ifit_text_join(&quantities, ",", ifit_output_name((ifit_output)q));
  ifit_options options = {0};
  char *text = ifit_options_set(&options, "speed", speeds.data, error) &&
                       ifit_options_set(&options, "measure", quantities.data, error) &&
                       ifit_options_set(&options, "count",
                                        ifit_arena_printf(&r->arena, "%d", ADDED_ROWS), error)
                   ? ifit_suggest(result, &options, IFIT_JSON, error)
                   : NULL;
  json_t *suggestion = text ? json_loads(text, 0, NULL) : NULL;
  free(text);
  ifit_arena_free(&options.arena);
  ifit_text_free(&speeds);
  ifit_text_free(&quantities);
  return suggestion;
}

static void follow(rig *r, const json_t *suggestion) {
  const json_t *choices = json_object_get(suggestion, "suggestions");
  for (size_t i = 0; i < json_array_size(choices); i++) {
    const json_t *choice = json_array_get(choices, i);
    for (json_int_t n = json_integer_value(json_object_get(choice, "repeats")); n > 0; n--)
      measure(r, json_number_value(json_object_get(choice, "speed")));
  }
}

/* That of a scale is taken in its logarithm, and so does not depend on where the value fell. */
static double width_of(const ifit_result *result, const char *name) {
  ifit_fitted fitted;
  ifit_result_parameter(result, name, &fitted);
  const bool is_scale = strcmp(name, "k") == 0 || strcmp(name, "T_b") == 0;
  return is_scale ? log(fitted.high / fitted.low) : fitted.high - fitted.low;
}

static void compare_widths(const json_t *suggestion, const ifit_result *followed,
                           const ifit_result *even, suggestion_trial *trial) {
  json_t *foretold = json_object_get(json_object_get(suggestion, "expected"), "widths"),
         *width = NULL;
  const json_t *if_even = json_object_get(json_object_get(suggestion, "evenly_spread"), "widths");
  const char *name = NULL;
  double found = 0, expected = 0;
  json_object_foreach(foretold, name, width) {
    const double ratio = log(width_of(followed, name) / width_of(even, name));
    if (!isfinite(ratio))
      continue;
    trial->intervals++;
    found += ratio;
    expected += log(json_number_value(width) / json_number_value(json_object_get(if_even, name)));
  }
  trial->ratio = exp(found / trial->intervals);
  trial->expected = exp(expected / trial->intervals);
}

static bool follow_and_refit(rig *r, const json_t *suggestion, double reach,
                             suggestion_trial *trial, ifit_error *error) {
  gsl_rng_set(r->rng, ~r->which.seed);
  follow(r, suggestion);
  ifit_result *followed = fit_rows(r, false, error);
  r->rows = FIRST_ROWS;
  gsl_rng_set(r->rng, ~r->which.seed);
  measure_evenly(r, reach, ADDED_ROWS);
  ifit_result *even = followed ? fit_rows(r, false, error) : NULL;
  const bool done = even != NULL;
  if (done)
    compare_widths(suggestion, followed, even, trial);
  ifit_result_free(followed);
  ifit_result_free(even);
  return done;
}

bool try_suggestion(rig_case which, double reach, suggestion_trial *trial, ifit_error *error) {
  rig r;
  ifit_result *first = NULL;
  *trial = (suggestion_trial){0};
  if (open_rig(&r, which, reach, error)) {
    measure_evenly(&r, 1, FIRST_ROWS);
    first = fit_rows(&r, false, error);
  }
  json_t *suggestion = first ? ask(&r, first, reach, error) : NULL;
  const bool done = suggestion && follow_and_refit(&r, suggestion, reach, trial, error);
  json_decref(suggestion);
  ifit_result_free(first);
  close_rig(&r);
  return done;
}
