/* Readings are added by Potter's square-root form of the Kalman update, which stays accurate when
 * one of them shrinks a variance by many orders of magnitude. The choice is greedy, and then
 * improved by exchanges (Fedorov, 1972). */
#include "infer/design.h"

#include "core/algebra.h"

#include <math.h>
#include <string.h>

/* A bound on the rounds of exchanges, each of which costs as much as the greedy choice. */
enum { MOST_PASSES = 4 };

/* A candidate must beat the present one by more than rounding, or exchanges could go in circles. */
static const double least_improvement = 1e-9;

static ifit_posterior new_posterior(size_t n, ifit_arena *arena) {
  double *numbers = IFIT_NEW(arena, double, (n + 2) * n);
  if (!numbers)
    return (ifit_posterior){0};
  return (ifit_posterior){n, numbers, numbers + n * n, .scratch = numbers + n * n + n};
}

/* With D = diag(room) and D J'WJ D = V S V', the covariance is D V (1 + S)^-1 V' D. */
bool ifit_posterior_init(ifit_posterior *posterior, size_t dimension, const double *information,
                         const double *room, ifit_arena *arena) {
  const size_t n = dimension;
  double *scaled = IFIT_NEW(arena, double, (n * n)), *v = IFIT_NEW(arena, double, (n * n));
  double *singular = IFIT_NEW(arena, double, n);
  *posterior = new_posterior(n, arena);
  if (arena->failed)
    return false;
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < n; j++)
      scaled[i * n + j] = information[i * n + j] * room[i] * room[j];
  if (n > 0 && !ifit_svd(scaled, n, n, singular, v))
    return false;
  for (size_t k = 0; k < n; k++)
    for (size_t j = 0; j < n; j++)
      posterior->root[k * n + j] = room[j] * v[j * n + k] / sqrt(1 + singular[k]);
  return true;
}

double ifit_posterior_variance(const ifit_posterior *posterior, const double *gradient) {
  const size_t n = posterior->dimension;
  double variance = 0;
  for (size_t k = 0; k < n; k++) {
    const double along = ifit_dot(posterior->root + k * n, gradient, n);
    variance += along * along;
  }
  return variance;
}

/* Takes in a reading of unit noise that lies `gap` above the fit's prediction. With a = R g, the
 * innovation e = gap - g'shift has the variance s = 1 + a'a, and
 *   shift += R'a e / s,   R -= a a'R / (s + sqrt s),   chi^2 += e^2 / s. */
static void update(ifit_posterior *posterior, const double *gradient, double gap) {
  const size_t n = posterior->dimension;
  double *root = posterior->root, *along = posterior->scratch;
  for (size_t k = 0; k < n; k++)
    along[k] = ifit_dot(root + k * n, gradient, n);
  const double variance = 1 + ifit_dot(along, along, n), divisor = variance + sqrt(variance);
  const double innovation = gap - ifit_dot(gradient, posterior->shift, n);
  posterior->chi_squared += innovation * innovation / variance;
  for (size_t j = 0; j < n; j++) {
    double gain = 0;
    for (size_t k = 0; k < n; k++)
      gain += root[k * n + j] * along[k];
    posterior->shift[j] += gain * innovation / variance;
    for (size_t k = 0; k < n; k++)
      root[k * n + j] -= gain * along[k] / divisor;
  }
}

/* Each function from here on takes one posterior for each of the design's laws. */

static bool allocate(const ifit_design *design, ifit_posterior *posteriors, ifit_arena *arena) {
  for (int law = 0; law < design->law_count; law++)
    posteriors[law] = new_posterior(design->before[law].dimension, arena);
  return !arena->failed;
}

static void copy(const ifit_design *design, ifit_posterior *to, const ifit_posterior *from) {
  for (int law = 0; law < design->law_count; law++) {
    const size_t n = from[law].dimension;
    memcpy(to[law].root, from[law].root, n * n * sizeof(double));
    memcpy(to[law].shift, from[law].shift, n * sizeof(double));
    to[law].chi_squared = from[law].chi_squared;
  }
}

/* Each law reads what the other predicts. */
static void measure(const ifit_design *design, size_t index, ifit_posterior *posteriors) {
  const ifit_design_point *candidate = &design->candidates[index];
  for (int law = 0; law < design->law_count; law++)
    for (int i = 0; i < candidate->count; i++) {
      const ifit_reading *reading = &candidate->readings[i];
      update(&posteriors[law], reading->gradient[law], law == 0 ? -reading->gap : reading->gap);
    }
}

static void measure_all(const ifit_design *design, const size_t *chosen, int count,
                        ifit_posterior *after) {
  copy(design, after, design->before);
  for (int i = 0; i < count; i++)
    measure(design, chosen[i], after);
}

bool ifit_design_apply(const ifit_design *design, const size_t *chosen, int count,
                       ifit_posterior *after, ifit_arena *arena) {
  if (!allocate(design, after, arena))
    return false;
  measure_all(design, chosen, count, after);
  return true;
}

typedef struct {
  const ifit_design *design;
  ifit_posterior others[2]; /* after all choices but the one being exchanged */
  ifit_posterior trial[2];
} exchange;

/* The logarithm of the design's criterion if this candidate joins the others; higher is better. */
static double criterion_with(exchange *x, size_t index) {
  const ifit_design *design = x->design;
  copy(design, x->trial, x->others);
  measure(design, index, x->trial);
  if (design->law_count > 1)
    return log(x->trial[0].chi_squared + x->trial[1].chi_squared);
  double criterion = 0;
  for (int t = 0; t < design->target_count; t++)
    criterion -= log(ifit_posterior_variance(x->trial, design->targets[t]));
  return criterion;
}

/* Replaces the last choice by the best one, given the others. Returns whether it changed. */
static bool exchange_last(exchange *x, size_t *chosen, int count) {
  measure_all(x->design, chosen, count - 1, x->others);
  size_t *last = &chosen[count - 1];
  const size_t before = *last;
  double best = criterion_with(x, before) + least_improvement;
  for (size_t index = 0; index < x->design->candidate_count; index++) {
    const double criterion = criterion_with(x, index);
    if (criterion > best) {
      best = criterion;
      *last = index;
    }
  }
  return *last != before;
}

static void choose(exchange *x, int count, size_t *chosen) {
  for (int i = 0; i < count; i++) {
    chosen[i] = 0;
    exchange_last(x, chosen, i + 1);
  }
  bool changed = true;
  for (int pass = 0; pass < MOST_PASSES && changed; pass++) {
    changed = false;
    for (int i = 0; i < count; i++) {
      const size_t first = chosen[0];
      memmove(chosen, chosen + 1, (size_t)(count - 1) * sizeof *chosen);
      chosen[count - 1] = first;
      changed |= exchange_last(x, chosen, count);
    }
  }
}

bool ifit_design_choose(const ifit_design *design, int count, size_t *chosen) {
  ifit_arena arena = {0};
  exchange x = {design};
  const bool has_memory = allocate(design, x.others, &arena) && allocate(design, x.trial, &arena);
  if (has_memory)
    choose(&x, count, chosen);
  ifit_arena_free(&arena);
  return has_memory;
}
