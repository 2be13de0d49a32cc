#include "solve/search.h"

#include "core/algebra.h"
#include "core/parallel.h"
#include "solve/direct.h"
#include "solve/least_squares.h"
#include "solve/starts.h"

#include <math.h>

const char *const ifit_solver_names[] = {"auto", "bobyqa", "cobyla", NULL};

enum { SAMPLES_PER_DIMENSION = 40, SCREENING_BATCH = 8 };

/* Beyond this many residuals, each start takes much time and memory. */
enum { LONG_PROBLEM = 30000 };

/* About the most cost that is still to be gained where least squares has stalled. */
static const double behind_a_kink = 0.2;

/* The most by which correlated residuals loosen a tolerance, as they may yet turn to noise. */
static const double most_inflation = 10;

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
  /* So many residuals smooth the kinks out, and a coarse search does not feel them. */
  if ((problem->residual_count > LONG_PROBLEM || effort.tolerance > behind_a_kink) &&
      candidate->score.violation <= IFIT_FEASIBLE)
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

/* The first two are one, with a pause to drop the starts that have met. */
static const stage auto_stages[] = {
    {"exploring", 0.2, false, 24, ifit_least_squares, {4, 0.05}},
    {"exploring", 0.3, false, 24, ifit_least_squares, {4, 0.05}},
    {"exploring", 0.5, false, 10, ifit_least_squares, {30, 0.02}},
    {"refining", 0.7, true, 4, ifit_least_squares, {12, 0.01}},
    {"refining", 0.9, true, 2, hybrid, {150, 0.002}},
    {0},
};

/* It follows those if they were loosened, and is on the problem itself. */
static const stage finish = {"refining", 0.9, true, 1, ifit_least_squares, {150, 0.002}};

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
  const ifit_search *search;
  ifit_start *starts;
  int count;
  long evaluations;
  double inflation; /* above 1, it multiplies each stage's tolerance */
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
  ifit_start *first = all->starts + (ptrdiff_t)index * SCREENING_BATCH;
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
  const ifit_effort effort = {
      now->effort.rounds,
      fmax(now->effort.tolerance * fmax(1, all->inflation), all->search->resolution)};
  if (!now->fine && candidate->converged)
    return;
  /* What lies behind a kink is too little to matter to a brief search. */
  const bool plain =
      all->search->brief && now->method == hybrid && evaluator->problem->constraint_count == 0;
  (plain ? ifit_least_squares : now->method)(evaluator, candidate, effort);
  ifit_start_sketch(&all->starts[index], evaluator);
}

static void select_best(population *all, int most, ifit_rivals *rivals) {
  const ifit_start_selection how = {most, ifit_shared_dimension(all->search->fine),
                                    all->search->resolution, rivals};
  all->count = ifit_select_starts(all->starts, all->count, how);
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

/* False if memory runs out. */
static bool draw_sample(population *all, ifit_arena *arena) {
  const ifit_search *search = all->search;
  const size_t n = search->fine->dimension, sampled = sampled_dimension(search);
  const size_t count = 1 + SAMPLES_PER_DIMENSION * sampled;
  all->count = (int)count;
  all->starts = IFIT_NEW(arena, ifit_start, count);
  double *points = IFIT_NEW(arena, double, count *n),
         *units = IFIT_NEW(arena, double, count *sampled + 1);
  if (arena->failed)
    return false;
  ifit_draw_units(search->seed, sampled, count, units);
  for (size_t i = 0; i < count; i++) {
    all->starts[i] = (ifit_start){{points + i * n, {INFINITY, INFINITY}}, (int)i};
    place(search, units + i * sampled, points + i * n);
  }
  all->starts->pinned = search->start != NULL;
  if (search->start)
    ifit_copy(points, search->start, n);
  return true;
}

static int starts_for(const ifit_search *search, const stage *now) {
  /* A long problem's rough version has ranked them well enough. */
  if (ifit_should_stop(search->progress) ||
      (now->fine && search->fine->residual_count > LONG_PROBLEM))
    return 1;
  /* Fewer parameters leave room for fewer optima. */
  const int enough = 2 + 4 * (int)sampled_dimension(search);
  const int starts = now->most_starts < enough ? now->most_starts : enough;
  return search->brief ? (starts + 1) / 2 : starts;
}

/* Makes a candidate the best one, whose point keeps its own memory. */
static void set_best(const ifit_search *search, ifit_found *found, ifit_candidate candidate) {
  ifit_copy(found->best.point, candidate.point, search->fine->dimension);
  candidate.point = found->best.point;
  found->best = candidate;
}

/* Sets the inflation by the misfit of the best start, and returns a version of the problem that is
 * no more accurate than that misfit calls for. NULL if memory runs out. */
static const ifit_problem *suit_to_misfit(population *all, const stage *now,
                                          const ifit_problem *problem) {
  if (!problem->looser || all->search->solver != IFIT_AUTO)
    return problem;
  ifit_evaluator evaluator;
  if (!ifit_evaluator_open(&evaluator, problem, NULL)) {
    problem = NULL;
  } else if (isfinite(ifit_move_to(&evaluator, all->starts->candidate.point).cost)) {
    problem = ifit_accurate_enough(&evaluator, now->fine);
    all->inflation = now->fine ? fmin(most_inflation, ifit_serial_inflation(&evaluator)) : 1;
  }
  ifit_evaluator_close(&evaluator);
  return problem;
}

/* Takes the best start from the version that was `used` to the problem itself. */
static bool finish_on(population *all, const ifit_problem *problem, const ifit_problem *used) {
  return (used == problem && !(all->inflation > 1)) ||
         (suit_to_misfit(all, &finish, problem) &&
          run_tasks(all, problem, &finish, refine_start, 1));
}

/* A descent on a loose version may end where the problem itself cannot be evaluated. It is then
 * made again on the problem itself, from the point that exploring had found. */
static bool recover(population *all, const double *explored) {
  ifit_candidate *best = &all->starts->candidate;
  if (isfinite(best->score.cost))
    return true;
  ifit_copy(best->point, explored, all->search->fine->dimension);
  *best = (ifit_candidate){best->point, best->score};
  return run_tasks(all, all->search->fine, &finish, refine_start, 1);
}

static bool run_stages(population *all, ifit_found *found) {
  const ifit_search *search = all->search;
  const stage screening = {"screening", 0.1};
  const int batches = (all->count + SCREENING_BATCH - 1) / SCREENING_BATCH;
  const ifit_problem *problem = ifit_loosest(search->rough, INFINITY);
  if (!run_tasks(all, problem, &screening, screen_batch, batches))
    return false;
  for (const stage *now = stages_of[search->solver]; now->method; now++) {
    select_best(all, starts_for(search, now), found->starts > 0 ? &found->rivals : NULL);
    found->starts = found->starts > 0 ? found->starts : all->count;
    if (now->fine && !now[-1].fine)
      set_best(search, found, all->starts->candidate);
    const ifit_problem *before = problem;
    problem = suit_to_misfit(all, now, now->fine ? search->fine : search->rough);
    for (int i = 0; i < all->count && problem != before; i++)
      all->starts[i].candidate.converged = false;
    if (!problem || !run_tasks(all, problem, now, refine_start, all->count))
      return false;
  }
  select_best(all, 1, &found->rivals);
  if (!search->brief && !finish_on(all, search->fine, problem))
    return false;
  if (!recover(all, found->best.point))
    return false;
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
  ifit_start only = {found->best};
  population all = {search, &only, 1};
  const ifit_problem *used = suit_to_misfit(&all, last, problem);
  if (!used || !run_tasks(&all, used, last, refine_start, 1) || !finish_on(&all, problem, used))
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
  ifit_start pair[] = {{{own}, NEW}, {found->best, OLD}};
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
