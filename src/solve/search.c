#include "solve/search.h"

#include "core/algebra.h"
#include "core/parallel.h"
#include "solve/direct.h"
#include "solve/least_squares.h"

#include <gsl/gsl_qrng.h>
#include <gsl/gsl_rng.h>
#include <math.h>
#include <stdlib.h>

const char *const ifit_solver_names[] = {"auto", "bobyqa", "cobyla", NULL};

enum { SAMPLES_PER_DIMENSION = 40, SCREENING_BATCH = 8 };

/* Beyond this many residuals, each start takes much time and memory. */
enum { LONG_PROBLEM = 30000 };

/* GSL's Sobol sequence has no more. Further dimensions are sampled at random. */
enum { MOST_SOBOL_DIMENSIONS = 40 };

/* Starts that are this near in every shared coordinate lie in the same basin. */
static const double same_basin = 0.1;

typedef void local_method(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort);

/* One stage of the search, which refines the best starts that the stage before left. */
typedef struct {
  const char *name;
  double progress; /* the share of the fit that is done after it */
  bool fine;
  int most_starts;
  local_method *method; /* NULL ends a list */
  ifit_effort effort;
} stage;

/* Least squares stalls at kinks and cliffs, which a method without derivatives can step over. So
 * one gets a turn, and least squares finishes. */
static void hybrid(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort) {
  const ifit_problem *problem = evaluator->problem;
  ifit_least_squares(evaluator, candidate, effort);
  /* So many residuals smooth the kinks out. */
  if (problem->residual_count > LONG_PROBLEM && candidate->score.violation <= IFIT_FEASIBLE)
    return;
  const ifit_candidate stalled = *candidate;
  ifit_copy(evaluator->kept, candidate->point, problem->dimension);
  local_method *direct = problem->constraint_count > 0 ? ifit_cobyla : ifit_bobyqa;
  direct(evaluator, candidate, (ifit_effort){1, effort.tolerance});
  if (candidate->score.cost < stalled.score.cost - effort.tolerance ||
      stalled.score.violation > IFIT_FEASIBLE) {
    ifit_least_squares(evaluator, candidate, effort);
    return;
  }
  *candidate = stalled;
  ifit_copy(candidate->point, evaluator->kept, problem->dimension);
}

static const stage auto_stages[] = {
    {"exploring", 0.3, false, 24, ifit_least_squares, {8, 0.05}},
    {"exploring", 0.5, false, 10, ifit_least_squares, {30, 0.02}},
    {"refining", 0.7, true, 4, ifit_least_squares, {12, 0.01}},
    {"refining", 0.9, true, 2, hybrid, {150, 0.002}},
    {0},
};

#define DIRECT_STAGES(method)                                                                      \
  {                                                                                                \
    {"exploring", 0.3, false, 16, method, {3, 0.05}},                                              \
        {"exploring", 0.6, false, 6, method, {12, 0.02}},                                          \
        {"refining", 0.9, true, 2, method, {60, 0.004}}, {0},                                      \
  }
static const stage bobyqa_stages[] = DIRECT_STAGES(ifit_bobyqa);
static const stage cobyla_stages[] = DIRECT_STAGES(ifit_cobyla);
static const stage *const stages_of[] = {
    [IFIT_AUTO] = auto_stages, [IFIT_BOBYQA] = bobyqa_stages, [IFIT_COBYLA] = cobyla_stages};

typedef struct {
  ifit_candidate candidate;
  int number; /* breaks ties, and is 0 for the user's own start */
} start;

typedef struct {
  const ifit_search *search;
  start *starts;
  int count;
  long evaluations;
} population;

typedef void task(const population *all, const stage *now, ifit_evaluator *evaluator, int index);

typedef struct {
  const population *all;
  const ifit_problem *problem;
  const stage *now;
  task *run;
  atomic_long evaluations;
  atomic_bool failed;
} wave;

static void take_tasks(void *context, ifit_shared_loop *loop) {
  wave *w = context;
  ifit_progress *progress = w->all->search->progress;
  ifit_evaluator evaluator = {0};
  for (size_t index = 0; ifit_next_index(loop, &index);) {
    if (!evaluator.problem && !ifit_evaluator_open(&evaluator, w->problem, progress))
      w->failed = true;
    if (!w->failed)
      w->run(w->all, w->now, &evaluator, (int)index);
    ifit_progress_task_done(progress);
  }
  w->evaluations += evaluator.evaluations;
  ifit_evaluator_close(&evaluator);
}

static bool run_tasks(population *all, const ifit_problem *problem, const stage *now, task *run,
                      int count) {
  wave w = {all, problem, now, run};
  ifit_progress_stage(all->search->progress, now->name, now->progress, count);
  ifit_parallel_share(all->search->threads, (size_t)count, take_tasks, &w);
  all->evaluations += w.evaluations;
  return !w.failed;
}

/* The starts are still in the order of their points, which lie end to end. */
static void screen_batch(const population *all, const stage *now, ifit_evaluator *evaluator,
                         int index) {
  (void)now;
  start *first = all->starts + (ptrdiff_t)index * SCREENING_BATCH;
  const int left = all->count - index * SCREENING_BATCH;
  const size_t count = left < SCREENING_BATCH ? (size_t)left : SCREENING_BATCH;
  /* Even a search that is stopped at once returns a point. */
  if (index > 0 && ifit_should_stop(evaluator->progress))
    return;
  ifit_evaluate(evaluator, first->candidate.point, count, evaluator->slopes);
  for (size_t i = 0; i < count; i++)
    first[i].candidate.score = ifit_score_row(evaluator, evaluator->slopes + i * evaluator->width);
}

static void refine_start(const population *all, const stage *now, ifit_evaluator *evaluator,
                         int index) {
  ifit_candidate *candidate = &all->starts[index].candidate;
  const ifit_effort effort = {now->effort.rounds,
                              fmax(now->effort.tolerance, all->search->resolution)};
  if (now->fine || !candidate->converged)
    now->method(evaluator, candidate, effort);
}

static int by_score(const void *left, const void *right) {
  const start *a = left, *b = right;
  if (ifit_is_better(a->candidate.score, b->candidate.score))
    return -1;
  return ifit_is_better(b->candidate.score, a->candidate.score) ? 1 : a->number - b->number;
}

static bool is_near(const double *a, const double *b, size_t dimension) {
  for (size_t j = 0; j < dimension; j++)
    if (fabs(a[j] - b[j]) > same_basin)
      return false;
  return true;
}

/* Keeps the best starts that are apart from one another, and the user's own. The others join the
 * rivals, if those are given. */
static void select_best(population *all, int most, ifit_rivals *rivals) {
  const size_t shared = ifit_shared_dimension(all->search->fine);
  qsort(all->starts, (size_t)all->count, sizeof(start), by_score);
  int kept = 1;
  for (int i = 1; i < all->count; i++) {
    const start *next = &all->starts[i];
    const bool is_users = next->number == 0 && all->search->start;
    bool wanted = isfinite(next->candidate.score.cost) && (kept < most || is_users);
    for (int k = 0; k < kept && wanted; k++)
      wanted = !is_near(next->candidate.point, all->starts[k].candidate.point, shared);
    if (wanted)
      all->starts[kept++] = *next;
    else if (rivals && rivals->count < IFIT_MAX_RIVALS)
      ifit_copy(rivals->points + rivals->count++ * shared, next->candidate.point, shared);
  }
  all->count = kept;
}

static size_t sampled_dimension(const ifit_search *search) {
  return search->place ? search->sampled : ifit_shared_dimension(search->fine);
}

static void place(const ifit_search *search, const double *unit, double *point) {
  if (search->place) {
    search->place(search->place_context, unit, point);
    return;
  }
  const size_t shared = ifit_shared_dimension(search->fine);
  for (size_t j = 0; j < search->fine->dimension; j++)
    point[j] = (j < shared ? unit[j] : 0.5) * search->fine->upper[j];
}

/* The seed shifts the Sobol sequence round the unit cube. False if memory runs out. */
static bool draw_sample(population *all, ifit_arena *arena) {
  const ifit_search *search = all->search;
  const size_t n = search->fine->dimension, sampled = sampled_dimension(search);
  const size_t ordered = sampled < MOST_SOBOL_DIMENSIONS ? sampled : MOST_SOBOL_DIMENSIONS;
  all->count = 1 + SAMPLES_PER_DIMENSION * (int)sampled;
  all->starts = IFIT_NEW(arena, start, (size_t)all->count);
  double *points = IFIT_NEW(arena, double, (size_t)all->count *n);
  double *unit = IFIT_NEW(arena, double, sampled + 1), shift[MOST_SOBOL_DIMENSIONS];
  if (arena->failed)
    return false;
  gsl_qrng *sobol = gsl_qrng_alloc(gsl_qrng_sobol, ordered > 0 ? (unsigned)ordered : 1);
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(random, search->seed);
  for (size_t j = 0; j < ordered; j++)
    shift[j] = gsl_rng_uniform(random);
  for (int i = 0; i < all->count; i++) {
    all->starts[i] = (start){{points + (size_t)i * n, {INFINITY, INFINITY}}, i};
    gsl_qrng_get(sobol, unit);
    for (size_t j = 0; j < sampled; j++)
      unit[j] = j < ordered ? fmod(unit[j] + shift[j], 1) : gsl_rng_uniform(random);
    place(search, unit, all->starts[i].candidate.point);
  }
  if (search->start)
    ifit_copy(points, search->start, n);
  gsl_rng_free(random);
  gsl_qrng_free(sobol);
  return true;
}

static int starts_for(const ifit_search *search, const stage *now) {
  /* A long problem's rough version has ranked them well enough. */
  if (ifit_should_stop(search->progress) ||
      (now->fine && search->fine->residual_count > LONG_PROBLEM))
    return 1;
  /* Fewer parameters leave room for fewer optima. */
  const int enough = 2 + 4 * (int)sampled_dimension(search);
  return now->most_starts < enough ? now->most_starts : enough;
}

/* Makes a candidate the best one, whose point keeps its own memory. */
static void set_best(const ifit_search *search, ifit_found *found, ifit_candidate candidate) {
  ifit_copy(found->best.point, candidate.point, search->fine->dimension);
  candidate.point = found->best.point;
  found->best = candidate;
}

static bool run_stages(population *all, ifit_found *found) {
  const ifit_search *search = all->search;
  const stage screening = {"screening", 0.1};
  const int batches = (all->count + SCREENING_BATCH - 1) / SCREENING_BATCH;
  if (!run_tasks(all, search->rough, &screening, screen_batch, batches))
    return false;
  for (const stage *now = stages_of[search->solver]; now->method; now++) {
    select_best(all, starts_for(search, now), found->starts > 0 ? &found->rivals : NULL);
    found->starts = found->starts > 0 ? found->starts : all->count;
    if (!run_tasks(all, now->fine ? search->fine : search->rough, now, refine_start, all->count))
      return false;
  }
  select_best(all, 1, &found->rivals);
  set_best(search, found, all->starts[0].candidate);
  return true;
}

bool ifit_search_run(const ifit_search *search, ifit_found *found, ifit_error *error) {
  *found = (ifit_found){0};
  found->best.point = IFIT_NEW(search->arena, double, search->fine->dimension);
  found->rivals.points =
      IFIT_NEW(search->arena, double, IFIT_MAX_RIVALS *ifit_shared_dimension(search->fine));
  if (search->arena->failed)
    return ifit_no_memory(error);
  ifit_arena arena = {0};
  population all = {search};
  const bool done = draw_sample(&all, &arena) && run_stages(&all, found);
  found->evaluations = all.evaluations;
  ifit_arena_free(&arena);
  return done || ifit_no_memory(error);
}

bool ifit_search_refine(const ifit_search *search, const ifit_problem *problem, ifit_found *found,
                        ifit_error *error) {
  const stage *last = stages_of[search->solver];
  while (last[1].method)
    last++;
  start only = {found->best};
  population all = {search, &only, 1};
  if (!run_tasks(&all, problem, last, refine_start, 1))
    return ifit_no_memory(error);
  found->best = only.candidate;
  found->evaluations += all.evaluations;
  return true;
}

bool ifit_search_also(const ifit_search *search, const double *point, ifit_found *found,
                      ifit_error *error) {
  enum { OLD = 1, NEW };
  const stage *first_fine = stages_of[search->solver];
  while (!first_fine->fine)
    first_fine++;
  double *own = IFIT_NEW(search->arena, double, search->fine->dimension);
  if (!own)
    return ifit_no_memory(error);
  ifit_copy(own, point, search->fine->dimension);
  start pair[] = {{{own}, NEW}, {found->best, OLD}};
  population all = {search, pair, 1};
  if (!run_tasks(&all, search->fine, first_fine, refine_start, 1))
    return ifit_no_memory(error);
  all.count = 2;
  select_best(&all, 1, &found->rivals);
  set_best(search, found, pair[0].candidate);
  found->evaluations += all.evaluations;
  found->starts++;
  return pair[0].number == OLD || ifit_search_refine(search, search->fine, found, error);
}
