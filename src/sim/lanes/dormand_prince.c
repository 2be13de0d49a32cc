/* The explicit 5(4) pair of Dormand and Prince (1980), with the interpolant of Shampine (1986). */
#include "sim/lanes/lanes.h"

static const double node[STAGES] = {0, 1. / 5, 3. / 10, 4. / 5, 8. / 9, 1, 1};
static const double weight[STAGES][STAGES] = {
    {0},
    {1. / 5},
    {3. / 40, 9. / 40},
    {44. / 45, -56. / 15, 32. / 9},
    {19372. / 6561, -25360. / 2187, 64448. / 6561, -212. / 729},
    {9017. / 3168, -355. / 33, 46732. / 5247, 49. / 176, -5103. / 18656},
    {35. / 384, 0, 500. / 1113, 125. / 192, -2187. / 6784, 11. / 84},
};
static const double error_weight[STAGES] = {
    71. / 57600, 0, -71. / 16695, 71. / 1920, -17253. / 339200, 22. / 525, -1. / 40};
static const double dense_weight[STAGES] = {
    -12715105075. / 11282082432,  0,
    87487479700. / 32700410799,   -10690763975. / 1880347072,
    701980252875. / 199316789632, -1453857185. / 822651844,
    69997945. / 29380423};

WIDE_INLINE wide combine(const lanes *all, const double *weights, int count, int state, int pack) {
  wide sum = weights[0] * all->stage[0][state].pack[pack];
#pragma GCC unroll 7
  for (int j = 1; j < count; j++)
    if (weights[j] != 0)
      sum += weights[j] * all->stage[j][state].pack[pack];
  return all->step.pack[pack] * sum;
}

WIDE_INLINE void attempt_with(lanes *all, int states) {
  const int packs = all->packs;
#pragma GCC unroll 7
  for (int s = 1; s < STAGES; s++) {
    for (int i = 0; i < packs; i++)
#pragma GCC unroll 4
      for (int k = 0; k < states; k++)
        all->next[k].pack[i] = all->state[k].pack[i] + combine(all, weight[s], s, k, i);
    evaluate_rates(all, 0, packs, all->next, node[s], all->stage[s], &all->next_force);
  }
  for (int i = 0; i < packs; i++)
#pragma GCC unroll 4
    for (int k = 0; k < states; k++)
      all->error[k].pack[i] = combine(all, error_weight, STAGES, k, i);
}

static void attempt(lanes *all) {
  if (all->law->state_count == 2)
    attempt_with(all, 2);
  else if (all->law->state_count == 3)
    attempt_with(all, 3);
  else
    attempt_with(all, IFIT_MAX_STATES);
}

static void interpolate(lanes *all, int pack) {
  const wide step = all->step.pack[pack];
  for (int k = 0; k < all->law->state_count; k++) {
    const wide change = all->next[k].pack[pack] - all->state[k].pack[pack];
    const wide a = step * all->stage[0][k].pack[pack] - change;
    const wide b = change - step * all->stage[STAGES - 1][k].pack[pack] - a;
    store_polynomial(all, k, pack, a, b, combine(all, dense_weight, STAGES, k, pack));
  }
}

const method dormand_prince = {attempt, interpolate, .error_order = 5, .strictness = 0.05};
