#include "solve/proposal.h"

#include "core/algebra.h"
#include "core/parallel.h"
#include "solve/reference.h"

#include <math.h>

enum { FITTING_ROUNDS = 4 };

/* How far a valley stays straight is not known, so components take turns at these reaches, and
 * the fit to the points weighs them. */
static const double reaches[] = {0.25, 0.7, 2};

/* The share of the reference in a proposal. */
static const double reference_share = 0.15;

/* A point's odds of anchoring a component go with this power of its squared distance from others.
 */
static const double remoteness = 4;

/* The share of the steps that goes to all moves alike, since a move that seldom gains may be the
 * only one that frees some chain. */
static const double even_share = 0.3;

typedef struct {
  const ifit_target *target;
  ifit_component *components; /* each has its point in `mean` */
  double power;
  atomic_bool failed;
} shaping;

static void shape_one(const shaping *s, void *scratch, size_t k) {
  const ifit_target *target = s->target;
  ifit_component *component = &s->components[k];
  if (target->approximate(target->context, scratch, component->mean,
                          reaches[k % IFIT_COUNT(reaches)], component->first_mean,
                          component->first_covariance))
    ifit_component_temper(component, target, s->power);
}

static void shape_some(void *context, ifit_shared_loop *loop) {
  shaping *s = context;
  ifit_arena arena = {0};
  void *scratch = IFIT_NEW(&arena, char, s->target->scratch_size);
  for (size_t k = 0; ifit_next_index(loop, &k);)
    if (scratch)
      shape_one(s, scratch, k);
  if (arena.failed)
    s->failed = true;
  ifit_arena_free(&arena);
}

static double total_weight(ifit_weighted_points points) {
  double total = 0;
  for (size_t i = 0; i < points.count; i++)
    total += points.weights[i];
  return total;
}

void ifit_resample(ifit_weighted_points points, gsl_rng *random, size_t *chosen, size_t count) {
  const double spacing = total_weight(points) / (double)count;
  double ahead = spacing * gsl_rng_uniform_pos(random);
  size_t taken = 0, last = 0;
  for (size_t i = 0; i < points.count; i++) {
    last = points.weights[i] > 0 ? i : last;
    for (ahead -= points.weights[i]; ahead < 0 && taken < count; ahead += spacing)
      chosen[taken++] = i;
  }
  while (taken < count)
    chosen[taken++] = last;
}

static void find_spreads(ifit_weighted_points points, size_t n, double *spreads) {
  const double total = total_weight(points);
  for (size_t j = 0; j < n; j++) {
    double mean = 0, variance = 1e-30;
    for (size_t i = 0; i < points.count; i++)
      mean += points.weights[i] * points.points[i * n + j] / total;
    for (size_t i = 0; i < points.count; i++)
      variance += points.weights[i] * pow(points.points[i * n + j] - mean, 2) / total;
    spreads[j] = sqrt(variance);
  }
}

/* Gives each component a point. One that is far from those before is favoured, so that the ends of
 * a valley get components although few points lie there. `work` has room for two numbers a point.
 */
static void anchor(ifit_mixture *own, ifit_weighted_points points, const double *spreads,
                   gsl_rng *random, double *work) {
  const size_t n = own->dimension;
  double *odds = work, *nearest = work + points.count;
  ifit_copy(odds, points.weights, points.count);
  for (size_t k = 0; k < own->count; k++) {
    size_t chosen = 0;
    ifit_resample((ifit_weighted_points){points.count, points.points, odds}, random, &chosen, 1);
    double *mean = own->components[k].mean;
    ifit_copy(mean, points.points + chosen * n, n);
    for (size_t i = 0; i < points.count; i++) {
      double squares = 1e-6;
      for (size_t j = 0; j < n; j++)
        squares += pow((points.points[i * n + j] - mean[j]) / spreads[j], 2);
      nearest[i] = k > 0 ? fmin(nearest[i], squares) : squares;
      odds[i] = points.weights[i] * pow(nearest[i], remoteness);
    }
  }
}

bool ifit_proposal_build(ifit_kernel *kernel, const ifit_target *target,
                         ifit_weighted_points points, size_t components, gsl_rng *random,
                         ifit_arena *arena) {
  const size_t n = target->dimension;
  const ifit_mixture *reference = kernel->reference;
  ifit_mixture own = ifit_mixture_new(n, components, arena);
  ifit_component *all = IFIT_NEW(arena, ifit_component, components + reference->count);
  double *work = IFIT_NEW(arena, double, 2 * points.count);
  double *spreads = IFIT_NEW(arena, double, n);
  if (arena->failed)
    return false;
  find_spreads(points, n, spreads);
  own.count = components;
  anchor(&own, points, spreads, random, work);
  shaping s = {target, own.components, kernel->power};
  ifit_parallel_share(IFIT_IDLE_THREADS, components, shape_some, &s);
  ifit_mixture_normalise(&own);
  if (s.failed || !ifit_mixture_fit(&own, points, own.count > 0 ? FITTING_ROUNDS : 0))
    return false;
  for (size_t k = 0; k < own.count + reference->count; k++) {
    all[k] = k < own.count ? own.components[k] : reference->components[k - own.count];
    all[k].weight *= k < own.count ? 1 - reference_share : reference_share;
  }
  kernel->proposal = (ifit_mixture){n, own.count + reference->count, own.freedom, all};
  ifit_mixture_normalise(&kernel->proposal);
  kernel->spreads = spreads;
  return true;
}

void ifit_favour_moves(ifit_kernel *kernel, const ifit_tally *tally) {
  double gains[IFIT_MOVE_COUNT], total = 0;
  for (int m = 0; m < IFIT_MOVE_COUNT; m++)
    total += gains[m] = pow((tally->squared_length[m] + 1e-9) / (tally->evaluations[m] + 1), 2);
  for (int m = 0; m < IFIT_MOVE_COUNT; m++)
    kernel->odds[m] = even_share / IFIT_MOVE_COUNT + (1 - even_share) * gains[m] / total;
}
