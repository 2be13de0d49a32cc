/* The explicit 5(4) pair of Tsitouras (Comput. Math. Appl. 62, 2011), with its free interpolant.
 * For y' = f(t, y) and a step h:
 *
 *   k_s   = f(t + node_s h, y + h sum_j weight_sj k_j)
 *   error = h sum_j error_weight_j k_j
 *
 * The last stage is taken at the new state, so it serves as the first stage of the next step. */
#include "law/laws/bouc_wen.h"
#include "sim/lanes/method.h"

static const double node[STAGES] = {0, 0.161, 0.327, 0.9, 0.9800255409045097, 1, 1};
static const double weight[STAGES][STAGES] = {
    {0},
    {0.161},
    {-0.008480655492356989, 0.335480655492357},
    {2.8971530571054935, -6.359448489975075, 4.3622954328695815},
    {5.325864828439257, -11.748883564062828, 7.4955393428898365, -0.09249506636175525},
    {5.86145544294642, -12.92096931784711, 8.159367898576159, -0.071584973281401,
     -0.028269050394068383},
    {0.09646076681806523, 0.01, 0.4798896504144996, 1.379008574103742, -3.290069515436081,
     2.324710524099774},
};
static const double error_weight[STAGES] = {
    -0.00178001105222577714, -0.0008164344596567469, 0.007880878010261995, -0.1447110071732629,
    0.5823571654525552,      -0.45808210592918697,   0.015151515151515152};
static const double dense_weight[STAGES] = {
    -1.0530884977290216, 0.1017, 2.490627285651253, -16.548102889244902, 47.37952196281928,
    -34.87065786149661,  2.5};

WIDE_INLINE wide combine(const lanes *all, const double *weights, int count, int state, int pack) {
  wide sum = weights[0] * all->stage[0][state].pack[pack];
#pragma GCC unroll 7
  for (int j = 1; j < count; j++)
    if (weights[j] != 0)
      sum += weights[j] * all->stage[j][state].pack[pack];
  return all->step.pack[pack] * sum;
}

/* The state at which stage s is taken. The stage before is added last, as all else waits for it. */
WIDE_INLINE wide state_for(const lanes *all, int s, int state, int pack) {
  const wide start = all->state[state].pack[pack];
  const wide known = s > 1 ? start + combine(all, weight[s], s - 1, state, pack) : start;
  return known + all->step.pack[pack] * weight[s][s - 1] * all->stage[s - 1][state].pack[pack];
}

WIDE_INLINE void begin_stage(lanes *all, int s, int states, int packs) {
  for (int i = 0; i < packs; i++)
#pragma GCC unroll 4
    for (int k = 0; k < states; k++)
      all->next[k].pack[i] = state_for(all, s, k, i);
}

WIDE_INLINE void estimate_error(lanes *all, int states, int packs) {
  for (int i = 0; i < packs; i++)
#pragma GCC unroll 4
    for (int k = 0; k < states; k++)
      all->error[k].pack[i] = combine(all, error_weight, STAGES, k, i);
}

WIDE_INLINE void attempt_with(lanes *all, int states, int packs) {
#pragma GCC unroll 7
  for (int s = 1; s < STAGES; s++) {
    begin_stage(all, s, states, packs);
    evaluate_rates(all, 0, packs, all->next, node[s], all->stage[s], &all->next_force,
                   s == STAGES - 1 ? all->next_watch : NULL);
  }
  estimate_error(all, states, packs);
}

/* The same with the law's own code in line, and without a push table. With few packs each stage
 * waits for the last, and a call sends its numbers through memory three times on the way. */
WIDE_INLINE void attempt_bouc_wen(lanes *all, int stretched, int packs) {
  const int states = 1 + (stretched == BW_Y ? BW_Y : BW_Z);
#pragma GCC unroll 7
  for (int s = 1; s < STAGES; s++) {
    begin_stage(all, s, states, packs);
    const ifit_law_lanes rows = {.parameter = all->parameter,
                                 .state = all->next,
                                 .branch = &all->branch,
                                 .force = &all->next_force,
                                 .rate = all->stage[s]};
    bw_rates_with(&rows, stretched, 0, 0, packs);
    for (int i = 0; i < packs; i++)
      move_plainly(all, i, all->next, &all->next_force, all->stage[s]);
  }
  estimate_error(all, states, packs);
}

/* False unless the law is one of the two. */
WIDE_INLINE bool attempt_in_line(lanes *all, int packs) {
  if (all->law->evaluate == WIDE_NAME(ifit_bw_shc).evaluate)
    attempt_bouc_wen(all, IFIT_X, packs);
  else if (all->law->evaluate == WIDE_NAME(ifit_bw_maxwell).evaluate)
    attempt_bouc_wen(all, BW_Y, packs);
  else
    return false;
  return true;
}

WIDE_INLINE void attempt_packs(lanes *all, int packs) {
  if (all->law->state_count == 2)
    attempt_with(all, 2, packs);
  else if (all->law->state_count == 3)
    attempt_with(all, 3, packs);
  else if (all->law->state_count == 4)
    attempt_with(all, 4, packs);
  else
    attempt_with(all, all->law->state_count, packs);
}

/* Where the packs are few and all in use, a constant count lets the compiler interleave them.
 * With one, it keeps each stage in registers. */
static void attempt(lanes *all) {
  if (all->plain && all->packs <= 2 &&
      (all->packs == 1 ? attempt_in_line(all, 1) : attempt_in_line(all, 2)))
    return;
  if (WIDTH == 8 && all->packs == PACKS)
    attempt_packs(all, PACKS);
  else if (all->packs == 1)
    attempt_packs(all, 1);
  else
    attempt_packs(all, all->packs);
}

static void interpolate(lanes *all, int first_state, int end_state, int first_pack, int end_pack) {
  for (int pack = first_pack; pack < end_pack; pack++)
    for (int k = first_state; k < end_state; k++) {
      const wide step = all->step.pack[pack];
      const wide change = all->next[k].pack[pack] - all->state[k].pack[pack];
      const wide a = step * all->stage[0][k].pack[pack] - change;
      const wide b = change - step * all->stage[STAGES - 1][k].pack[pack] - a;
      store_polynomial(all, k, pack, a, b, combine(all, dense_weight, STAGES, k, pack));
    }
}

const method tsitouras = {attempt, interpolate, .error_order = 5, .strictness = 0.08};
