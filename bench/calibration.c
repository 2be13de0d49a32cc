/* Simulation-based calibration of --uncertainty posterior (Talts and others, 2018). A law is drawn
 * from the priors, and a table simulated from it is fitted under those priors. If the posterior is
 * right, the truth's rank among its draws is uniform.
 * Usage: calibration [STUDIES [LAW|all [FIRST_SEED]]] */
#include "core/parallel.h"
#include "law/catalogue.h"
#include "law/values.h"
#include "model/prior.h"
#include "result/result.h"
#include "sim/impact.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <impactfit/impactfit.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The ranked draws come from as many different chains, and so are nearly independent. */
enum { ROWS = 16, RANKED = 99, BINS = 10, MOST_PRIORS = 7, QUANTITIES = MOST_PRIORS + 1 };

static const double mass = 0.05;
static const ifit_accuracy accuracy = {1e-9};

/* A uniform prior runs from a to b. The others have the centre a, and the deviation or factor b. */
typedef struct {
  const char *name;
  ifit_prior_shape shape;
  double a, b;
} prior;

/* Each parameter comes after those that its base value depends on. */
typedef struct {
  const char *law;
  size_t count;
  prior priors[MOST_PRIORS];
} design;

static const design designs[] = {
    {"hunt-crossley",
     3,
     {{"p", IFIT_NORMAL, 1.5, 0.05}, {"k", IFIT_LOG_NORMAL, 1e6, 2}, {"c", IFIT_UNIFORM, 0, 2e5}}},
    {"bw-shc",
     7,
     {{"p", IFIT_NORMAL, 1.6, 0.1},
      {"n", IFIT_UNIFORM, 1, 3},
      {"T_b", IFIT_LOG_NORMAL, 1e-3, 2},
      {"kappa", IFIT_UNIFORM, 0.2, 0.95},
      {"sigma_b", IFIT_LOG_NORMAL, 0.08, 2},
      {"B_b", IFIT_LOG_NORMAL, 1.5, 3},
      {"Gamma_b", IFIT_NORMAL, 0, 1}}}};

static double draw_value(const prior *p, gsl_rng *random) {
  if (p->shape == IFIT_UNIFORM)
    return gsl_ran_flat(random, p->a, p->b);
  const double z = gsl_ran_ugaussian(random);
  return p->shape == IFIT_NORMAL ? p->a + z * p->b : p->a * pow(p->b, z);
}

/* False if the law is not admissible, which cuts the priors off. */
static bool draw_law(const design *d, gsl_rng *random, ifit_contact *contact, double *values) {
  *contact = ifit_blank_contact(ifit_law_find(d->law), mass);
  bool admissible = true;
  for (size_t i = 0; i < d->count; i++) {
    ifit_parameter_id id;
    if (!ifit_parameter_find(contact->law, d->priors[i].name, &id, NULL))
      abort();
    values[i] = draw_value(&d->priors[i], random);
    contact->base[id.slot] = ifit_to_base(contact, id.slot, id.form, values[i]);
    if (contact->law->parameters[id.slot].nature == IFIT_BALANCE)
      admissible = fabs(contact->base[id.slot]) <= contact->base[id.slot - 1];
  }
  return admissible;
}

static ifit_outcome impact_at(const ifit_contact *contact, double speed) {
  ifit_outcome outcome;
  ifit_integrate(&(ifit_job){contact, &(ifit_loading){0}, speed}, 1, &accuracy, &outcome);
  return outcome;
}

/* The fit is not told the noise, whose levels are even in their logarithm over a decade. */
static bool add_table(ifit_study *study, const ifit_contact *truth, gsl_rng *random,
                      ifit_error *error) {
  double speed[ROWS], cor[ROWS], duration[ROWS];
  const double of_cor = 0.001 * pow(10, gsl_rng_uniform(random));
  const double of_duration =
      0.003 * pow(10, gsl_rng_uniform(random)) * impact_at(truth, 1).duration;
  for (size_t i = 0; i < ROWS; i++) {
    speed[i] = pow(16, (double)i / (ROWS - 1) - 0.5);
    const ifit_outcome outcome = impact_at(truth, speed[i]);
    cor[i] = outcome.cor + gsl_ran_gaussian(random, of_cor);
    duration[i] = outcome.duration + gsl_ran_gaussian(random, of_duration);
  }
  return ifit_study_add_columns(study, "simulated table", 3,
                                (const char *[]){"speed (m/s)", "cor", "duration (s)"},
                                (const double *[]){speed, cor, duration}, ROWS, NULL, error);
}

static bool set_options(ifit_options *options, const design *d, unsigned seed, ifit_error *error) {
  static const char *const signs[] = {
      [IFIT_UNIFORM] = ":", [IFIT_NORMAL] = "+-", [IFIT_LOG_NORMAL] = "x/"};
  char text[96];
  for (const prior *p = d->priors; p < d->priors + d->count; p++) {
    snprintf(text, sizeof text, "%s=%g%s%g", p->name, p->a, signs[p->shape], p->b);
    if (!ifit_options_set(options, "prior", text, error))
      return false;
  }
  snprintf(text, sizeof text, "%u", seed);
  return ifit_options_set(options, "seed", text, error) &&
         ifit_options_set(options, "model", d->law, error) &&
         ifit_options_set(options, "mass", "0.05", error) &&
         ifit_options_set(options, "uncertainty", "posterior", error) &&
         ifit_options_set(options, "draws", "400", error) &&
         ifit_options_set(options, "threads", "1", error);
}

typedef struct {
  bool done, disagrees;
  int ranks[QUANTITIES];
} ranking;

/* The last quantity is a prediction, which depends on all the parameters together. */
static ranking rank_truth(const design *d, const ifit_fit_result *fit, const ifit_contact *truth,
                          const double *values) {
  const ifit_draws *draws = fit->inference.region ? fit->inference.region->draws : NULL;
  ranking r = {draws != NULL, ifit_has_warning(&fit->warnings, "runs-disagree")};
  const double cor = impact_at(truth, 1).cor;
  for (size_t i = 0; i < RANKED && r.done; i++) {
    for (size_t q = 0; q < d->count; q++)
      r.ranks[q] += ifit_draws_named(draws, d->priors[q].name)->values.values[i] < values[q];
    ifit_contact drawn = *truth;
    r.done = ifit_draw_contact(draws, i, &drawn);
    r.ranks[d->count] += impact_at(&drawn, 1).cor < cor;
  }
  return r;
}

typedef struct {
  const design *design;
  unsigned first_seed;
  ranking *rankings;
} trials;

static void run_study(void *context, size_t index) {
  const trials *t = context;
  const unsigned seed = t->first_seed + (unsigned)index;
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(random, 7919UL * seed);
  ifit_contact truth;
  double values[MOST_PRIORS];
  while (!draw_law(t->design, random, &truth, values))
    continue;
  ifit_study *study = ifit_study_new();
  ifit_options *options = ifit_options_new();
  ifit_error error;
  ifit_result *result =
      add_table(study, &truth, random, &error) && set_options(options, t->design, seed, &error)
          ? ifit_fit(study, options, &error)
          : NULL;
  if (result)
    t->rankings[index] = rank_truth(t->design, result->fits, &truth, values);
  if (!t->rankings[index].done)
    printf("seed %u failed: %s\n", seed, result ? "no draws" : error.message);
  ifit_result_free(result);
  ifit_options_free(options);
  ifit_study_free(study);
  gsl_rng_free(random);
}

static void print_quantity(const trials *t, size_t studies, size_t q) {
  double bins[BINS] = {0}, count = 0, chi_squared = 0;
  for (const ranking *r = t->rankings; r < t->rankings + studies; r++) {
    bins[r->ranks[q] * BINS / (RANKED + 1)] += r->done;
    count += r->done;
  }
  printf("| %s | %s |", t->design->law,
         q < t->design->count ? t->design->priors[q].name : "cor at 1 m/s");
  for (size_t b = 0; b < BINS; b++) {
    printf(" %.0f", bins[b]);
    chi_squared += pow(bins[b] - count / BINS, 2) / (count / BINS);
  }
  printf(" | %.3f |\n", gsl_cdf_chisq_Q(chi_squared, BINS - 1));
}

int main(int argc, char **argv) {
  const size_t studies = argc > 1 ? strtoul(argv[1], NULL, 10) : 200;
  const char *law = argc > 2 ? argv[2] : "all";
  const unsigned first = argc > 3 ? (unsigned)strtoul(argv[3], NULL, 10) : 1000;
  printf("| Law | Quantity | Ranks, by tenths | Chance if uniform |\n|---|---|---|---|\n");
  for (const design *d = designs; d < designs + IFIT_COUNT(designs); d++) {
    if (strcmp(law, "all") != 0 && strcmp(law, d->law) != 0)
      continue;
    trials t = {d, first, calloc(studies + 1, sizeof(ranking))};
    if (!t.rankings)
      return 1;
    ifit_parallel_for(ifit_default_threads(), studies, run_study, &t);
    size_t disagreeing = 0;
    for (size_t i = 0; i < studies; i++)
      disagreeing += t.rankings[i].disagrees;
    for (size_t q = 0; q <= d->count; q++)
      print_quantity(&t, studies, q);
    printf("| %s | warned that runs disagree | %zu of %zu | |\n", d->law, disagreeing, studies);
    free(t.rankings);
  }
  return 0;
}
