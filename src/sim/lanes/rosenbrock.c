/* RODAS, the L-stable Rosenbrock 4(3) pair of Hairer and Wanner (Solving Ordinary Differential
 * Equations II, section VI.4), for stiff impacts. It has no Newton iteration, so lanes stay in
 * step. For y' = f(t, y), its Jacobian J and a step h, each increment u_s solves
 *
 *   (1 / (diagonal h) - J) u_s = f(t + node_s h, y + sum_j weight_sj u_j)
 *                                + sum_j coupling_sj u_j / h + time_weight_s h df/dt.
 *
 * The last of the six is the error estimate. They are kept in stage[1] to stage[5] and `error`. */
#include "sim/lanes/method.h"

enum { INCREMENTS = 6, N = IFIT_MAX_STATES };

static const double diagonal = 0.25;
static const double node[INCREMENTS] = {0, 0.386, 0.21, 0.63, 1, 1};
static const double time_weight[INCREMENTS] = {0.25, -0.1043, 0.1035, -0.0362, 0, 0};
static const double weight[INCREMENTS + 1][INCREMENTS] = {
    {0},
    {1.544},
    {0.9466785280815826, 0.2557011698983284},
    {3.314825187068521, 2.896124015972201, 0.9986419139977817},
    {1.221224509226641, 6.019134481288629, 12.53708332932087, -0.6878860361058950},
    {1.221224509226641, 6.019134481288629, 12.53708332932087, -0.6878860361058950, 1},
    {1.221224509226641, 6.019134481288629, 12.53708332932087, -0.6878860361058950, 1, 1},
};
static const double coupling[INCREMENTS][INCREMENTS] = {
    {0},
    {-5.6688},
    {-2.430093356833875, -0.2063599157091915},
    {-0.1073529058151375, -9.594562251023355, -20.47028614809616},
    {7.496443313967647, -10.24680431464352, -33.99990352819905, 11.70890893206160},
    {8.083246795921522, -7.981132988064893, -31.52159432874371, 16.31930543123136,
     -6.058818238834054},
};
static const double dense_weight[2][INCREMENTS - 1] = {
    {10.12623508344586, -7.487995877610167, -34.80091861555747, -7.992771707568823,
     1.025137723295662},
    {-0.6762803392801253, 6.087714651680015, 16.43084320892478, 24.76722511418386,
     -6.594389125716872},
};

/* A forward difference is best over about the square root of the rounding error. A state that is 0
 * and still is moved by that share of `idle_reach` times its size. */
static const double difference_share = 2e-8, idle_reach = 1e-3;

WIDE_INLINE ifit_row *increment(lanes *all, int index) {
  return index < INCREMENTS - 1 ? all->stage[index + 1] : all->error;
}

WIDE_INLINE wide combine(lanes *all, const double *weights, int count, int state, int pack) {
  wide sum = {0};
  for (int j = 0; j < count; j++)
    sum += weights[j] * increment(all, j)[state].pack[pack];
  return sum;
}

/* 1 / (diagonal step) minus the Jacobian, by forward differences. */
WIDE_INLINE void build_matrix(lanes *all, ifit_row matrix[N][N], int n, int packs) {
  ifit_row *rate = all->stage[STAGES - 1];
  for (int k = 0; k < n; k++)
    for (int i = 0; i < packs; i++)
      all->next[k].pack[i] = all->state[k].pack[i];
  for (int column = 0; column < n; column++) {
    const ifit_row *state = &all->state[column];
    for (int i = 0; i < packs; i++) {
      const wide travel = all->step.pack[i] * all->stage[0][column].pack[i];
      const wide reach = wide_max(wide_abs(state->pack[i]), wide_abs(travel));
      const wide nudge =
          difference_share * wide_select(reach > 0, reach, idle_reach * all->size[column].pack[i]);
      all->next[column].pack[i] += wide_signed(nudge, state->pack[i]);
    }
    evaluate_rates(all, 0, packs, all->next, 0, rate, &all->next_force, NULL);
    for (int i = 0; i < packs; i++) {
      const wide inverse = 1 / (all->next[column].pack[i] - state->pack[i]);
      for (int k = 0; k < n; k++)
        matrix[k][column].pack[i] = (all->stage[0][k].pack[i] - rate[k].pack[i]) * inverse;
      matrix[column][column].pack[i] += 1 / (diagonal * all->step.pack[i]);
      all->next[column].pack[i] = state->pack[i];
    }
  }
}

/* LU in place, keeping the reciprocals of the pivots. Dissipation makes the pivots positive; if a
 * long step does not, its error estimate rejects it. */
WIDE_INLINE void factor(ifit_row matrix[N][N], int n, int pack) {
  for (int k = 0; k < n; k++) {
    matrix[k][k].pack[pack] = 1 / matrix[k][k].pack[pack];
    for (int row = k + 1; row < n; row++) {
      matrix[row][k].pack[pack] *= matrix[k][k].pack[pack];
      for (int column = k + 1; column < n; column++)
        matrix[row][column].pack[pack] -= matrix[row][k].pack[pack] * matrix[k][column].pack[pack];
    }
  }
}

WIDE_INLINE void solve(ifit_row matrix[N][N], int n, int pack, ifit_row *x) {
  for (int row = 1; row < n; row++)
    for (int k = 0; k < row; k++)
      x[row].pack[pack] -= matrix[row][k].pack[pack] * x[k].pack[pack];
  for (int row = n - 1; row >= 0; row--) {
    for (int k = row + 1; k < n; k++)
      x[row].pack[pack] -= matrix[row][k].pack[pack] * x[k].pack[pack];
    x[row].pack[pack] *= matrix[row][row].pack[pack];
  }
}

WIDE_INLINE void attempt_with(lanes *all, int n, int packs) {
  ifit_row matrix[N][N];
  build_matrix(all, matrix, n, packs);
  for (int i = 0; i < packs; i++)
    factor(matrix, n, i);

  const ifit_row *rate = all->stage[0];
#pragma GCC unroll 6
  for (int s = 0; s < INCREMENTS; s++) {
    ifit_row *found = increment(all, s);
    for (int i = 0; i < packs; i++) {
      const wide step = all->step.pack[i], inverse = 1 / step;
      for (int k = 0; k < n; k++)
        found[k].pack[i] = rate[k].pack[i] + combine(all, coupling[s], s, k, i) * inverse;
      found[IFIT_V].pack[i] +=
          time_weight[s] * step * all->push_slope.pack[i] * wide_abs(all->motion.pack[i]);
      solve(matrix, n, i, found);
      for (int k = 0; k < n; k++)
        all->next[k].pack[i] = all->state[k].pack[i] + combine(all, weight[s + 1], s + 1, k, i);
    }
    const double fraction = s + 1 < INCREMENTS ? node[s + 1] : 1;
    evaluate_rates(all, 0, packs, all->next, fraction, all->stage[STAGES - 1], &all->next_force,
                   s + 1 == INCREMENTS ? all->next_watch : NULL);
    rate = all->stage[STAGES - 1];
  }
}

/* With the usual counts of states as constants, the loops unroll. */
static void attempt(lanes *all) {
  if (all->law->state_count == 3)
    attempt_with(all, 3, all->packs);
  else if (all->law->state_count == 4)
    attempt_with(all, 4, all->packs);
  else
    attempt_with(all, all->law->state_count, all->packs);
}

static void interpolate(lanes *all, int first_state, int end_state, int first_pack, int end_pack) {
  for (int k = first_state; k < end_state; k++)
    for (int pack = first_pack; pack < end_pack; pack++)
      store_polynomial(all, k, pack, combine(all, dense_weight[0], INCREMENTS - 1, k, pack),
                       combine(all, dense_weight[1], INCREMENTS - 1, k, pack), (wide){0});
}

const method rosenbrock = {attempt, interpolate, .error_order = 4, .strictness = 0.05};
