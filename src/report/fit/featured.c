#include "report/fit/featured.h"

#include <math.h>
#include <stdlib.h>

/* Specimens are also drawn over one another, so fewer of them need figures of their own. */
enum { MOST_SPECIMENS = 12 };

/* For each kind and role, so many of the worst are drawn, with the middle one and the best. */
enum { WORST = 3 };

bool ifit_is_crowded(const ifit_fit_result *fit) {
  return fit->experiment_count > IFIT_CROWD || fit->specimens.count > MOST_SPECIMENS;
}

typedef struct {
  double error;
  size_t index;
} ranked;

static int by_falling_error(const void *left, const void *right) {
  const ranked *a = left, *b = right;
  if (a->error != b->error)
    return a->error > b->error ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

/* What the law does not predict at all is the worst. */
static double largest_error(const ifit_misfits *misfits) {
  double largest = 0;
  for (const ifit_misfit *m = misfits->items; m < misfits->items + misfits->count; m++)
    largest = isnan(m->rms) ? INFINITY : fmax(largest, m->relative);
  return largest;
}

const size_t *ifit_worst_first(const ifit_fit_result *fit, const ifit_fit_verdict *verdict,
                               ifit_arena *arena) {
  ranked *ranks = IFIT_NEW(arena, ranked, fit->experiment_count);
  size_t *order = IFIT_NEW(arena, size_t, fit->experiment_count);
  if (!ranks || !order)
    return NULL;
  for (size_t e = 0; e < fit->experiment_count; e++)
    ranks[e] = (ranked){largest_error(&verdict->experiments[e]), e};
  qsort(ranks, fit->experiment_count, sizeof *ranks, by_falling_error);
  for (size_t e = 0; e < fit->experiment_count; e++)
    order[e] = ranks[e].index;
  return order;
}

static bool are_alike(const ifit_experiment_result *a, const ifit_experiment_result *b) {
  return a->kind == b->kind && a->validates == b->validates;
}

/* Chooses among the experiments like the first in `order`, and marks them all as `seen`. */
static void choose_among_like(const ifit_experiment_result *experiments, const size_t *order,
                              size_t count, bool *seen, bool *featured) {
  size_t like = 0;
  for (size_t i = 0; i < count; i++)
    like += are_alike(&experiments[order[i]], &experiments[*order]);
  for (size_t i = 0, rank = 0; i < count; i++) {
    if (!are_alike(&experiments[order[i]], &experiments[*order]))
      continue;
    seen[order[i]] = true;
    featured[order[i]] = rank < WORST || rank == like / 2 || rank + 1 == like;
    rank++;
  }
}

const bool *ifit_choose_featured(const ifit_fit_result *fit, ifit_arena *arena) {
  if (!ifit_is_crowded(fit))
    return NULL;
  const size_t count = fit->experiment_count;
  ifit_arena work = {0};
  ifit_fit_verdict verdict;
  bool *featured = IFIT_NEW(arena, bool, count);
  bool *seen = IFIT_NEW(&work, bool, count);
  const size_t *order = featured && seen && ifit_judge_fit(fit, &verdict, &work)
                            ? ifit_worst_first(fit, &verdict, &work)
                            : NULL;
  for (size_t i = 0; order && i < count; i++)
    if (!seen[order[i]])
      choose_among_like(fit->experiments, order + i, count - i, seen, featured);
  arena->failed |= work.failed;
  ifit_arena_free(&work);
  return featured;
}
