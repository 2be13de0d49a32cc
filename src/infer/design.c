/* Readings are added by Potter's square-root form of the Kalman update, which stays accurate when
 * one of them shrinks a variance by many orders of magnitude. The choice is greedy, and then
 * improved by exchanges (Fedorov, 1972). */
#include "infer/design.h"

#include "core/algebra.h"

#include <math.h>
#include <string.h>

enum { MOST_PASSES = 4 };

bool ifit_belief_init(ifit_belief *belief, int dimension, const double *information,
                      const double *room) {
  enum { MOST = IFIT_MAX_DIMENSION };
  const size_t n = (size_t)dimension;
  double scaled[MOST * MOST], strength[MOST], v[MOST * MOST];
  *belief = (ifit_belief){dimension};
  for (size_t i = 0; i < n * n; i++)
    scaled[i] = information[i] * room[i / n] * room[i % n];
  if (n > 0 && !ifit_svd(scaled, n, n, strength, v))
    return false;
  for (size_t k = 0; k < n; k++)
    for (size_t j = 0; j < n; j++)
      belief->root[k][j] = room[j] * v[j * n + k] / sqrt(1 + strength[k]);
  return true;
}

/* Returns the squared length of root times slopes. */
static double project(const ifit_belief *belief, const ifit_point *slopes, double *along) {
  const size_t n = (size_t)belief->dimension;
  for (size_t k = 0; k < n; k++)
    along[k] = ifit_dot(belief->root[k], slopes->at, n);
  return ifit_dot(along, along, n);
}

double ifit_belief_variance(const ifit_belief *belief, const ifit_point *slopes) {
  double along[IFIT_MAX_DIMENSION];
  return project(belief, slopes, along);
}

/* Takes in a reading that lies `gap` above the law's prediction. */
static void learn(ifit_belief *belief, const ifit_point *slopes, double gap) {
  const size_t n = (size_t)belief->dimension;
  double along[IFIT_MAX_DIMENSION];
  const double variance = 1 + project(belief, slopes, along);
  const double surprise = gap - ifit_dot(slopes->at, belief->shift.at, n);
  belief->chi_squared += surprise * surprise / variance;
  for (size_t j = 0; j < n; j++) {
    double gain = 0;
    for (size_t k = 0; k < n; k++)
      gain += belief->root[k][j] * along[k];
    belief->shift.at[j] += gain * surprise / variance;
    for (size_t k = 0; k < n; k++)
      belief->root[k][j] -= gain * along[k] / (variance + sqrt(variance));
  }
}

static void measure(const ifit_design *design, size_t index, ifit_belief *beliefs) {
  const ifit_offer *offer = &design->offers[index];
  for (int law = 0; law < design->law_count; law++)
    for (const ifit_reading *r = offer->readings; r < offer->readings + offer->count; r++)
      learn(&beliefs[law], &r->slopes[law], law == 0 ? -r->gap : r->gap);
}

void ifit_design_apply(const ifit_design *design, const size_t *chosen, int count,
                       ifit_belief *beliefs) {
  memcpy(beliefs, design->beliefs, sizeof design->beliefs);
  for (int i = 0; i < count; i++)
    measure(design, chosen[i], beliefs);
}

static double worth_with(const ifit_design *design, const ifit_belief *before, size_t index) {
  ifit_belief beliefs[2] = {before[0], before[1]};
  measure(design, index, beliefs);
  if (design->law_count > 1)
    return log(beliefs[0].chi_squared + beliefs[1].chi_squared);
  double worth = 0;
  for (int t = 0; t < design->target_count; t++)
    worth -= log(ifit_belief_variance(beliefs, &design->targets[t]));
  return worth;
}

/* Replaces the last of the choices by the best one that there is, given the others. */
static bool improve_last(const ifit_design *design, size_t *chosen, int count) {
  ifit_belief others[2];
  ifit_design_apply(design, chosen, count - 1, others);
  size_t *last = &chosen[count - 1];
  const size_t before = *last;
  double best = worth_with(design, others, before) + 1e-9;
  for (size_t index = 0; index < design->offer_count; index++) {
    const double worth = worth_with(design, others, index);
    if (worth > best) {
      best = worth;
      *last = index;
    }
  }
  return *last != before;
}

void ifit_design_choose(const ifit_design *design, int count, size_t *chosen) {
  for (int i = 0; i < count; i++) {
    chosen[i] = 0;
    improve_last(design, chosen, i + 1);
  }
  bool changed = true;
  for (int pass = 0; pass < MOST_PASSES && changed; pass++) {
    changed = false;
    for (int i = 0; i < count; i++) {
      const size_t first = chosen[0];
      memmove(chosen, chosen + 1, (size_t)(count - 1) * sizeof *chosen);
      chosen[count - 1] = first;
      changed |= improve_last(design, chosen, count);
    }
  }
}
