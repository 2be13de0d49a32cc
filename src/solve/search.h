/* The global search: screen a Sobol sample, then refine ever fewer of the best starts. */
#ifndef IFIT_SOLVE_SEARCH_H
#define IFIT_SOLVE_SEARCH_H

#include "core/arena.h"
#include "core/progress.h"
#include "solve/problem.h"

#include <stdint.h>

typedef enum { IFIT_AUTO, IFIT_BOBYQA, IFIT_COBYLA } ifit_solver;
extern const char *const ifit_solver_names[]; /* up to a NULL */

typedef struct {
  /* The same problem twice: cheap and approximate, and as it is to be solved. */
  const ifit_problem *rough, *fine;
  ifit_solver solver;
  /* Turns a point of the unit cube, which has `sampled` dimensions, into a promising start. NULL
   * spreads the shared coordinates over their whole box, and starts blocks in the middle of theirs.
   */
  void (*place)(const void *context, const double *unit, double *point);
  const void *place_context;
  size_t sampled;
  const double *start; /* one more, which is never dropped; or NULL */
  double resolution;   /* a gain in cost that is of no interest; 0 leaves that to each stage */
  bool brief;          /* fewer starts and no finishing, where the answer only aids another */
  uint64_t seed;
  int threads;
  ifit_progress *progress;
  ifit_arena *arena; /* for the points that are found */
} ifit_search;

typedef struct {
  ifit_rivals rivals;
  ifit_candidate best; /* scored on the fine problem; infinite if every point failed */
  long evaluations;
  int starts;
} ifit_found;

/* The answer does not depend on the number of threads. It fails only if memory runs out. */
bool ifit_search_run(const ifit_search *search, ifit_found *found, ifit_error *error);

/* Converges again from the best point, on a problem that differs a little from the one searched. */
bool ifit_search_refine(const ifit_search *search, const ifit_problem *problem, ifit_found *found,
                        ifit_error *error);

/* Tries one more start, and leaves the better of the two optima as the best. */
bool ifit_search_also(const ifit_search *search, const double *point, ifit_found *found,
                      ifit_error *error);

#endif
