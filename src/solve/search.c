#include "solve/search.h"

#include "solve/local.h"

#include <gsl/gsl_qrng.h>
#include <gsl/gsl_rng.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const ifit_solver_names[] = {"auto", "bobyqa", "cobyla", NULL};

enum { SAMPLES_PER_DIMENSION = 40, BATCH = 8, LONG_PROBLEM = 30000 };

/* One round of the tournament. */
typedef struct {
  const char *name;
  double progress; /* the share of the fit that is done after it */
  bool fine;
  int most_entrants;
  ifit_local_method *method; /* NULL ends a list */
  ifit_effort effort;
} heat;

static void direct_pass(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort);

static const heat auto_heats[] = {
    {"exploring", 0.3, false, 24, ifit_least_squares, {8, 0.05}},
    {"exploring", 0.5, false, 10, ifit_least_squares, {30, 0.02}},
    {"refining", 0.7, true, 4, ifit_least_squares, {12, 0.01}},
    {"refining", 0.9, true, 2, direct_pass, {150, 0.002}},
    {0},
};

#define DIRECT_HEATS(method)                                                                       \
  {                                                                                                \
    {"exploring", 0.3, false, 16, method, {3, 0.05}},                                              \
        {"exploring", 0.6, false, 6, method, {12, 0.02}},                                          \
        {"refining", 0.9, true, 2, method, {60, 0.004}}, {0},                                      \
  }
static const heat bobyqa_heats[] = DIRECT_HEATS(ifit_bobyqa);
static const heat cobyla_heats[] = DIRECT_HEATS(ifit_cobyla);
static const heat *const heats_of[] = {
    [IFIT_AUTO] = auto_heats, [IFIT_BOBYQA] = bobyqa_heats, [IFIT_COBYLA] = cobyla_heats};

/* Least squares stalls at kinks and cliffs, which a method without derivatives can step over. So
 * one gets a turn, and least squares finishes. */
static void direct_pass(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort) {
  ifit_least_squares(evaluator, candidate, effort);
  /* So many residuals smooth the kinks out. */
  if (evaluator->problem->residual_count > LONG_PROBLEM &&
      candidate->score.violation <= IFIT_FEASIBLE)
    return;
  const ifit_candidate stalled = *candidate;
  ifit_local_method *direct = evaluator->problem->constraint_count > 0 ? ifit_cobyla : ifit_bobyqa;
  direct(evaluator, candidate, (ifit_effort){1, effort.tolerance});
  if (candidate->score.cost < stalled.score.cost - effort.tolerance ||
      stalled.score.violation > IFIT_FEASIBLE)
    ifit_least_squares(evaluator, candidate, effort);
  else
    *candidate = stalled;
}

typedef struct {
  ifit_candidate candidate;
  int number; /* breaks ties, and is 0 for the user's own start */
} entrant;

typedef struct {
  const ifit_search *search;
  entrant *entrants;
  int count;
  long evaluations;
} field;

typedef void task(const field *all, const heat *round, ifit_evaluator *evaluator, int index);

/* A thread that finds no task left waits at the region's end, where it takes the pieces that the
 * integrator offers. (Waiting in a taskloop, it would sleep through them.) */
static bool run_tasks(field *all, const ifit_problem *problem, const heat *round, task *run,
                      int count) {
  ifit_progress *progress = all->search->progress;
  atomic_long evaluations = 0;
  atomic_bool opened = true;
  ifit_progress_stage(progress, round->name, round->progress, count);
#pragma omp parallel num_threads(all->search->threads)
  {
    ifit_evaluator evaluator = {0};
#pragma omp for schedule(dynamic) nowait
    for (int index = 0; index < count; index++) {
      if (!evaluator.problem && !ifit_evaluator_open(&evaluator, problem, progress))
        opened = false;
      if (opened)
        run(all, round, &evaluator, index);
      ifit_progress_task_done(progress);
    }
    atomic_fetch_add(&evaluations, evaluator.evaluations);
    ifit_evaluator_close(&evaluator);
  }
  all->evaluations += evaluations;
  return opened;
}

static void screen_batch(const field *all, const heat *round, ifit_evaluator *evaluator,
                         int index) {
  (void)round;
  entrant *first = all->entrants + (ptrdiff_t)index * BATCH;
  const int left = all->count - index * BATCH, count = left < BATCH ? left : BATCH;
  /* Even a search that is stopped at once returns a point. */
  if (index > 0 && ifit_should_stop(evaluator->progress))
    return;
  ifit_point points[BATCH];
  for (int i = 0; i < count; i++)
    points[i] = first[i].candidate.point;
  ifit_evaluate(evaluator, points, count, evaluator->slopes);
  for (int i = 0; i < count; i++)
    first[i].candidate.score =
        ifit_score_row(evaluator, evaluator->slopes + (size_t)i * evaluator->width);
}

static void refine_entrant(const field *all, const heat *round, ifit_evaluator *evaluator,
                           int index) {
  ifit_candidate *candidate = &all->entrants[index].candidate;
  if (round->fine || !candidate->converged)
    round->method(evaluator, candidate, round->effort);
}

static int by_score(const void *left, const void *right) {
  const entrant *a = left, *b = right;
  if (ifit_is_better(a->candidate.score, b->candidate.score))
    return -1;
  return ifit_is_better(b->candidate.score, a->candidate.score) ? 1 : a->number - b->number;
}

static bool is_near(const ifit_point *a, const ifit_point *b, int dimension) {
  for (int j = 0; j < dimension; j++)
    if (fabs(a->at[j] - b->at[j]) > 0.1)
      return false;
  return true;
}

/* Keeps the best entrants that are apart from one another, and the user's start. The others join
 * the rivals, if those are given. */
static void select_best(field *all, int most, ifit_rivals *rivals) {
  qsort(all->entrants, (size_t)all->count, sizeof(entrant), by_score);
  int kept = 1;
  for (int i = 1; i < all->count; i++) {
    const entrant *next = &all->entrants[i];
    bool wanted = isfinite(next->candidate.score.cost) &&
                  (kept < most || (next->number == 0 && all->search->start));
    for (int k = 0; k < kept && wanted; k++)
      wanted = !is_near(&next->candidate.point, &all->entrants[k].candidate.point,
                        all->search->fine->dimension);
    if (wanted)
      all->entrants[kept++] = *next;
    else if (rivals && rivals->count < IFIT_MAX_RIVALS)
      rivals->points[rivals->count++] = next->candidate.point;
  }
  all->count = kept;
}

/* The seed shifts the Sobol sequence round the unit cube. */
static void draw_sample(field *all) {
  const ifit_search *search = all->search;
  const int dimension = search->fine->dimension;
  gsl_qrng *sobol = gsl_qrng_alloc(gsl_qrng_sobol, dimension > 0 ? (unsigned)dimension : 1);
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(random, search->seed);
  double shift[IFIT_MAX_DIMENSION], unit[IFIT_MAX_DIMENSION];
  for (int j = 0; j < dimension; j++)
    shift[j] = gsl_rng_uniform(random);
  for (int i = 0; i < all->count; i++) {
    all->entrants[i] = (entrant){{.score = {INFINITY, INFINITY}}, i};
    ifit_point *point = &all->entrants[i].candidate.point;
    gsl_qrng_get(sobol, unit);
    for (int j = 0; j < dimension; j++) {
      unit[j] = fmod(unit[j] + shift[j], 1);
      point->at[j] = unit[j] * search->fine->upper.at[j];
    }
    if (search->place)
      search->place(search->place_context, unit, point);
  }
  if (search->start)
    all->entrants[0].candidate.point = *search->start;
  gsl_rng_free(random);
  gsl_qrng_free(sobol);
}

static bool run_heats(field *all, ifit_found *found) {
  const ifit_search *search = all->search;
  const heat screening = {"screening", 0.1};
  if (!run_tasks(all, search->rough, &screening, screen_batch, (all->count + BATCH - 1) / BATCH))
    return false;
  for (const heat *round = heats_of[search->solver]; round->method; round++) {
    /* Fewer parameters leave room for fewer optima. */
    const int enough = 2 + 4 * search->fine->dimension;
    /* On long tables each entrant takes much time and memory, and averages rank them well. */
    const bool is_long = round->fine && search->fine->residual_count > LONG_PROBLEM;
    const int most = is_long ? 1 : round->most_entrants < enough ? round->most_entrants : enough;
    select_best(all, ifit_should_stop(search->progress) ? 1 : most,
                found->starts > 0 ? &found->rivals : NULL);
    found->starts = found->starts > 0 ? found->starts : all->count;
    if (!run_tasks(all, round->fine ? search->fine : search->rough, round, refine_entrant,
                   all->count))
      return false;
  }
  select_best(all, 1, &found->rivals);
  found->best = all->entrants[0].candidate;
  return true;
}

bool ifit_search_run(const ifit_search *search, ifit_found *found, ifit_error *error) {
  field all = {search, .count = 1 + SAMPLES_PER_DIMENSION * search->fine->dimension};
  all.entrants = calloc((size_t)all.count, sizeof(entrant));
  if (!all.entrants)
    return ifit_no_memory(error);
  draw_sample(&all);
  *found = (ifit_found){0};
  const bool done = run_heats(&all, found);
  found->evaluations = all.evaluations;
  free(all.entrants);
  return done || ifit_no_memory(error);
}

bool ifit_search_refine(const ifit_search *search, const ifit_problem *problem, ifit_found *found,
                        ifit_error *error) {
  const heat *last = heats_of[search->solver];
  while (last[1].method)
    last++;
  entrant only = {found->best};
  field all = {search, &only, 1};
  if (!run_tasks(&all, problem, last, refine_entrant, 1))
    return ifit_no_memory(error);
  found->best = only.candidate;
  found->evaluations += all.evaluations;
  return true;
}

bool ifit_search_also(const ifit_search *search, const ifit_point *start, ifit_found *found,
                      ifit_error *error) {
  const heat *first_fine = heats_of[search->solver];
  while (!first_fine->fine)
    first_fine++;
  entrant pair[] = {{{*start}, 2}, {found->best, 1}};
  field all = {search, pair, 1};
  if (!run_tasks(&all, search->fine, first_fine, refine_entrant, 1))
    return ifit_no_memory(error);
  all.count = 2;
  select_best(&all, 1, &found->rivals);
  found->best = pair[0].candidate;
  found->evaluations += all.evaluations;
  found->starts++;
  return pair[0].number == 1 || ifit_search_refine(search, search->fine, found, error);
}
