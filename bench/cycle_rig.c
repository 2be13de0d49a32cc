/* Simulated cycles from a faulty machine, fitted with no flags: how often 95% intervals hold the
 * truth, how wide they are, how often an effect is reported, and what `compare` makes of them.
 * Usage: cycle_rig [RECORDS [CONDITION|all [LAW|all [fit|compare [RIG]]]]] */
#include "core/algebra.h"
#include "io/law_settings.h"
#include "support/cycle_record.h"

#include <gsl/gsl_rng.h>
#include <impactfit/compare.h>
#include <impactfit/views.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef enum { IDEAL, COMPLIANT, STATED, TILTED, DRIFTING, GAIN, LAGGING, CONDITIONS } condition;
static const char *const condition_names[] = {"ideal", "compliance", "stated", "tilt",
                                              "drift", "gain",       "lag"};

enum { HUNT_CROSSLEY, SHC, MAXWELL, LAWS };
static const char *const law_names[] = {"hunt-crossley", "bw-shc", "bw-maxwell"};

/* What the Cramer-Rao bound leaves free. The first three are the law's. */
enum { K, C, P, TOUCH, EFFECT, TARE, FREE };
static const double normal_95 = 1.96;

typedef struct {
  condition condition;
  int law;
  bool compares;
  const char *rig; /* or NULL */
} study;

typedef struct {
  int records, reported, wrong_leads;
  int determined, held;
  /* For each parameter: physical, and then base. */
  int each_determined[2 * IFIT_MAX_PARAMETERS], each_held[2 * IFIT_MAX_PARAMETERS];
  double log_width[TOUCH], widths[TOUCH]; /* over the bound */
  double seconds;
} tally;

static double between(gsl_rng *random, double low, double high) {
  return low + (high - low) * gsl_rng_uniform(random);
}

/* Two cycles of 1,000 rows in all, with noise of 0.2% to 0.6% of the peak. */
static cycle_design draw_design(gsl_rng *random, const study *s, cycle_columns *columns) {
  cycle_design d = {.k = 1, .alpha = 1, .cycles = 2, .rows = 1000, .in_series = s->law == MAXWELL};
  d.p = between(random, 1.2, 1.9);
  d.c = s->law == MAXWELL ? between(random, 3, 10) : between(random, 0.05, 0.3);
  if (s->law != HUNT_CROSSLEY) {
    d.alpha = between(random, 0.2, 0.6);
    d.n = between(random, 1.2, 2);
    d.beta = between(random, 1.5, 4);
    d.gamma = between(random, -0.6, 0.3) * d.beta;
  }
  d.approach = between(random, 0.2, 0.6);
  d.sine = gsl_rng_uniform(random) < 0.5;
  d.seed = (unsigned)gsl_rng_get(random);
  simulate_cycle(&d, columns);
  const double peak = columns->peak, sign = gsl_rng_uniform(random) < 0.5 ? -1 : 1;
  d.noise = between(random, 0.002, 0.006) * peak;
  const double slope = sign * between(random, 0.01, 0.05) * peak;
  d.compliance = (s->condition == COMPLIANT ? 0.1 : s->condition == STATED ? 0.03 : 0) / peak;
  d.tilt = s->condition == TILTED ? slope : 0;
  d.drift = s->condition == DRIFTING ? slope / columns->time[d.rows - 1] : 0;
  d.gain_error = s->condition == GAIN ? sign * 0.03 : 0;
  d.lag = s->condition == LAGGING ? between(random, 1, 2) * d.rows / d.cycles / 200 : 0;
  return d;
}

static ifit_contact truth_of(const cycle_design *d, const char *model) {
  const char *const names[] = {"k", "c", "alpha", "beta", "gamma", "n", "p"};
  const double values[] = {d->k, d->c, d->alpha, d->beta, d->gamma, d->n, d->p};
  ifit_contact truth = {ifit_law_named(NULL, model, NULL), 1, 1};
  int order[IFIT_MAX_PARAMETERS];
  ifit_slot_order(truth.law, order);
  for (int i = 0; i < truth.law->parameter_count; i++)
    for (size_t j = 0; j < sizeof names / sizeof *names; j++)
      if (strcmp(truth.law->parameters[order[i]].physical, names[j]) == 0)
        truth.base[order[i]] = ifit_to_base(&truth, order[i], IFIT_PHYSICAL, values[j]);
  return truth;
}

/* The deviations of k, c and p, from the simulator's own derivatives. A stated compliance or gain
 * adds its prior. */
static void find_bound(cycle_design d, condition which, double *bound) {
  const double step = 1e-3;
  double *const effects[] = {
      [IDEAL] = NULL,     [COMPLIANT] = &d.compliance, [STATED] = &d.compliance,
      [TILTED] = &d.tilt, [DRIFTING] = &d.drift,       [GAIN] = &d.gain_error,
      [LAGGING] = &d.lag};
  double *const free_values[FREE] = {&d.k, &d.c, &d.p, &d.touch, effects[which], &d.tare};
  const size_t size = which == IDEAL ? EFFECT : which == TILTED || which == DRIFTING ? FREE : TARE;
  const double noise = d.noise, prior = which == GAIN ? 0.03 : 0.1 * d.compliance;
  cycle_columns *records = calloc(FREE + 1, sizeof *records);
  if (!records)
    abort();
  d.noise = 0;
  simulate_cycle(&d, &records[FREE]);
  for (size_t j = 0; j < size; j++) {
    const double nudge = free_values[j] == &d.lag ? 100 * step : step;
    *free_values[j] += nudge;
    simulate_cycle(&d, &records[j]);
    *free_values[j] -= nudge;
    for (int row = 0; row < d.rows; row++)
      records[j].force[row] = (records[j].force[row] - records[FREE].force[row]) / (nudge * noise);
  }
  double information[FREE * FREE];
  for (size_t j = 0; j < size; j++)
    for (size_t k = 0; k < size; k++)
      information[j * size + k] = ifit_dot(records[j].force, records[k].force, (size_t)d.rows);
  if (which == STATED || which == GAIN)
    information[EFFECT * size + EFFECT] += 1 / (prior * prior);
  const bool solved = ifit_cholesky(information, size);
  for (size_t j = 0; j < TOUCH; j++) {
    double unit[FREE] = {0};
    unit[j] = 1;
    if (solved)
      ifit_solve_lower(information, size, unit);
    bound[j] = solved ? sqrt(ifit_dot(unit, unit, size)) : NAN;
  }
  free(records);
}

static void count_parameters(const ifit_result *result, const ifit_contact *truth,
                             const double *bound, tally *t) {
  const ifit_law *law = truth->law;
  ifit_parameter_view view = {.size = sizeof view};
  for (size_t i = 0; ifit_view_parameter(result, 0, i, &view); i++) {
    int slot = 0;
    while (slot < law->parameter_count &&
           strcmp(view.name,
                  view.base ? law->parameters[slot].base : law->parameters[slot].physical) != 0)
      slot++;
    if (slot == law->parameter_count || strcmp(view.status, "determined") != 0)
      continue;
    const double value = ifit_contact_value(truth, slot, view.base ? IFIT_BASE : IFIT_PHYSICAL);
    const bool held = view.low <= value && value <= view.high;
    t->determined++;
    t->held += held;
    t->each_determined[view.base * IFIT_MAX_PARAMETERS + slot]++;
    t->each_held[view.base * IFIT_MAX_PARAMETERS + slot] += held;
    if (bound && !view.base) {
      t->log_width[slot] += log((view.high - view.low) / (2 * normal_95 * bound[slot]));
      t->widths[slot]++;
    }
  }
}

/* A cycle cannot show a gain, so that is stated as a calibration would state it. */
static ifit_options *options_for(const study *s, const cycle_design *d, gsl_rng *random) {
  char stated[80] = "gain=1+-3%";
  if (s->condition == STATED)
    snprintf(stated, sizeof stated, "compliance=%.6g+-10%%",
             d->compliance * between(random, 0.9, 1.1));
  const char *rig = s->condition == STATED || s->condition == GAIN ? stated : s->rig;
  ifit_options *options = ifit_options_new();
  if (!ifit_options_set(options, "threads", "1", NULL) ||
      (rig && !ifit_options_set(options, "rig", rig, NULL)) ||
      (!s->compares && !ifit_options_set(options, "model", law_names[s->law], NULL)))
    abort();
  return options;
}

static void judge(const study *s, const cycle_design *d, const ifit_result *result, tally *t) {
  char *json = ifit_result_format(result, IFIT_JSON, NULL);
  t->reported += json && strstr(json, "\"rig-effect\"");
  ifit_ranked leader;
  if (ifit_result_ranked(result, 0, &leader))
    t->wrong_leads +=
        strcmp(leader.model, law_names[s->law]) != 0 && json && strstr(json, "leads clearly");
  free(json);
  if (s->compares)
    return;
  double bound[TOUCH];
  if (s->law == HUNT_CROSSLEY)
    find_bound(*d, s->condition, bound);
  const ifit_contact truth = truth_of(d, law_names[s->law]);
  count_parameters(result, &truth, s->law == HUNT_CROSSLEY ? bound : NULL, t);
}

static void run_record(const study *s, unsigned seed, cycle_columns *columns, tally *t) {
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(random, seed);
  const cycle_design d = draw_design(random, s, columns);
  simulate_cycle(&d, columns);
  ifit_options *options = options_for(s, &d, random);
  ifit_study *data = ifit_study_new();
  ifit_error error;
  ifit_result *result = NULL;
  const clock_t began = clock();
  if (ifit_study_add_columns(
          data, "simulated cycle", 3, (const char *[]){"time", "displacement", "force"},
          (const double *[]){columns->time, columns->displacement, columns->force}, (size_t)d.rows,
          NULL, &error))
    result = (s->compares ? ifit_compare : ifit_fit)(data, options, &error);
  t->seconds += (double)(clock() - began) / CLOCKS_PER_SEC;
  t->records++;
  if (result)
    judge(s, &d, result, t);
  else
    printf("seed %u failed: %s\n", seed, error.message);
  ifit_result_free(result);
  ifit_study_free(data);
  ifit_options_free(options);
  gsl_rng_free(random);
}

/* The worst parameter is among those that half of the records determine. */
static void print_coverage(const study *s, const tally *t) {
  const ifit_law *law = ifit_law_named(NULL, law_names[s->law], NULL);
  const char *name = "";
  double worst = 1;
  for (int i = 0; i < 2 * IFIT_MAX_PARAMETERS; i++) {
    if (2 * t->each_determined[i] < t->records)
      continue;
    const double share = (double)t->each_held[i] / t->each_determined[i];
    const ifit_parameter *parameter = &law->parameters[i % IFIT_MAX_PARAMETERS];
    if (share < worst)
      worst = share, name = i < IFIT_MAX_PARAMETERS ? parameter->physical : parameter->base;
  }
  printf(" %.1f%% of %d | %s %.0f%% |", 100.0 * t->held / fmax(1, t->determined), t->determined,
         name, 100 * worst);
  for (int j = 0; j < TOUCH && s->law == HUNT_CROSSLEY; j++)
    printf(" %.2f", exp(t->log_width[j] / t->widths[j]));
  printf(" |\n");
}

static void run_study(const study *s, unsigned records, cycle_columns *columns) {
  tally t = {0};
  for (unsigned seed = 1; seed <= records; seed++)
    run_record(s, 10000 * (unsigned)(s->law + 1) + seed, columns, &t);
  printf("| %s | %s | %d | %.2f | %d |", condition_names[s->condition], law_names[s->law],
         t.records, t.seconds / t.records, t.reported);
  if (s->compares)
    printf(" %d |\n", t.wrong_leads);
  else
    print_coverage(s, &t);
  fflush(stdout);
}

static bool is_chosen(const char *choice, const char *name) {
  return strcmp(choice, "all") == 0 || strcmp(choice, name) == 0;
}

int main(int argc, char **argv) {
  const unsigned records = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 100;
  const char *conditions = argc > 2 ? argv[2] : "all", *laws = argc > 3 ? argv[3] : "all";
  study s = {.compares = argc > 4 && strcmp(argv[4], "compare") == 0,
             .rig = argc > 5 ? argv[5] : NULL};
  cycle_columns *columns = malloc(sizeof *columns);
  if (!columns)
    return 1;
  printf("| Condition | Law | Records | CPU s each | Effect reported | "
         "%s\n|---|---|---|---|---|---|%s\n",
         s.compares ? "Wrong law leads clearly |" : "Held | Worst | Width over bound: k, c, p |",
         s.compares ? "" : "---|---|");
  for (s.condition = 0; s.condition < CONDITIONS; s.condition++)
    for (s.law = 0; s.law < LAWS; s.law++)
      if (is_chosen(conditions, condition_names[s.condition]) && is_chosen(laws, law_names[s.law]))
        run_study(&s, records, columns);
  free(columns);
  return 0;
}
