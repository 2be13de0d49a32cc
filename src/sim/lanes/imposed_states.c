/* The internal states take exponential Euler steps, y += h phi(h J) f, which are stable however
 * stiff a corner is. J comes from secants over two thirds of the step: that gains an order, and
 * keeps the result continuous where the law has a kink. phi(A) is taken as
 * (1 - A/2) / (1 - A + A^2/2), which never overshoots.
 *
 * f is taken in the middle of the move. A state that relaxes quickly towards a function of x would
 * then lag by half a move, so it gains -h (A/2) / (1 - A + A^2/2) times the rise of f to the end.
 */
#include "sim/lanes/imposed_states.h"

/* A secant moves a state by at most a share of its size plus a share of the depth, since a stiff
 * state would otherwise be thrown far off. It moves it by at least a share that outweighs rounding.
 */
static const double nudge_of_size = 0.2, nudge_of_depth = 0.005, least_nudge = 2e-6;

/* h J for one pack, by row and column. */
typedef struct {
  wide at[IFIT_MAX_INTERNAL][IFIT_MAX_INTERNAL];
} matrix;

void evaluate_specimens(const specimens *r, const ifit_row *state, ifit_row *force, ifit_row *rate,
                        ifit_row *watch) {
  r->law->evaluate(&(ifit_law_lanes){r->law, r->parameter, state, &r->branch, &r->deepest, force,
                                     rate, 0, r->packs, .watch = watch});
}

/* The rates at `state`, on the branch that they themselves choose. */
static void evaluate_on_branch(specimens *r, const ifit_row *state, ifit_row *rate) {
  ifit_row force;
  evaluate_specimens(r, state, &force, rate, NULL);
  unsigned switched = 0;
  for (int i = 0; i < r->packs && r->law->driver != IFIT_X; i++) {
    const wide_mask against = r->branch.pack[i] * rate[r->law->driver].pack[i] < 0;
    r->branch.pack[i] = wide_select(against, -r->branch.pack[i], r->branch.pack[i]);
    switched |= wide_where(against);
  }
  if (switched)
    evaluate_specimens(r, state, &force, rate, NULL);
}

/* Column k of h J. */
static void secant(const specimens *r, ifit_row *state, const ifit_row *rate, int k,
                   ifit_row *column) {
  const ifit_row kept = state[k];
  ifit_row nudge, force, moved[IFIT_MAX_STATES];
  for (int i = 0; i < r->packs; i++) {
    const wide wanted = (2.0 / 3) * r->step.pack[i] * rate[k].pack[i], depth = r->depth.pack[i];
    const wide most = nudge_of_size * wide_abs(kept.pack[i]) + nudge_of_depth * depth;
    nudge.pack[i] = wide_signed(wide_min(most, wide_abs(wanted)) + least_nudge * depth, wanted);
    state[k].pack[i] += nudge.pack[i];
  }
  evaluate_specimens(r, state, &force, moved, NULL);
  state[k] = kept;
  for (int i = 0; i < r->packs; i++)
    for (int j = IFIT_INTERNAL; j < r->law->state_count; j++)
      column[j - IFIT_INTERNAL].pack[i] =
          (moved[j].pack[i] - rate[j].pack[i]) * (r->step.pack[i] / nudge.pack[i]);
}

/* Multiplies a vector of two by phi(A), where A has the rows (a, b) and (c, d). */
WIDE_INLINE void apply_phi_of_two(wide a, wide b, wide c, wide d, wide *vector) {
  const wide u = vector[0] - 0.5 * (a * vector[0] + b * vector[1]);
  const wide v = vector[1] - 0.5 * (c * vector[0] + d * vector[1]);
  /* By Cayley and Hamilton the divisor is p + q A, which keeps its digits when A is large. */
  const wide trace = a + d, determinant = a * d - b * c;
  const wide p = 1 - 0.5 * determinant, q = 0.5 * trace - 1;
  const wide scale = 1 / (p * p + p * q * trace + q * q * determinant);
  vector[0] = ((p + q * d) * u - q * b * v) * scale;
  vector[1] = ((p + q * a) * v - q * c * u) * scale;
}

/* The same for any size, plus the gain from `rise`, which enters as an imaginary part. In partial
 * fractions, phi(A) is the real part of (1 - w A)^-1 with w = (1 + i)/2, so A need not be squared.
 * Lanes cannot pivot, but a real diagonal of A gives that matrix a diagonal that is never below 0.7
 * in size. */
static void apply_phi(const matrix *a, int size, wide *vector, const wide *rise) {
  wide re[IFIT_MAX_INTERNAL][IFIT_MAX_INTERNAL + 1], im[IFIT_MAX_INTERNAL][IFIT_MAX_INTERNAL + 1];
  for (int j = 0; j < size; j++) {
    for (int k = 0; k < size; k++) {
      im[j][k] = -0.5 * a->at[j][k];
      re[j][k] = im[j][k] + (double)(j == k);
    }
    re[j][size] = vector[j];
    im[j][size] = rise[j];
  }
  for (int k = 0; k < size; k++) {
    const wide norm = re[k][k] * re[k][k] + im[k][k] * im[k][k];
    const wide over_re = re[k][k] / norm, over_im = -im[k][k] / norm;
    for (int column = k + 1; column <= size; column++) {
      const wide x = re[k][column] * over_re - im[k][column] * over_im;
      const wide y = re[k][column] * over_im + im[k][column] * over_re;
      for (int j = 0; j < size; j++) {
        re[j][column] = j == k ? x : re[j][column] - (re[j][k] * x - im[j][k] * y);
        im[j][column] = j == k ? y : im[j][column] - (re[j][k] * y + im[j][k] * x);
      }
    }
  }
  for (int j = 0; j < size; j++)
    vector[j] = re[j][size];
}

void step_internal_states(specimens *r) {
  const int states = r->law->state_count, size = states - IFIT_INTERNAL;
  ifit_row middle[IFIT_MAX_STATES], rate[IFIT_MAX_STATES],
      columns[IFIT_MAX_INTERNAL][IFIT_MAX_INTERNAL];
  for (int i = 0; i < r->packs; i++) {
    middle[IFIT_X].pack[i] = r->state[IFIT_X].pack[i] + 0.5 * r->travel.pack[i];
    middle[IFIT_V].pack[i] = r->travel.pack[i] / r->step.pack[i];
    for (int k = IFIT_INTERNAL; k < states; k++)
      middle[k].pack[i] = r->state[k].pack[i];
  }
  evaluate_on_branch(r, middle, rate);
  for (int k = 0; k < size; k++)
    secant(r, middle, rate, IFIT_INTERNAL + k, columns[k]);
  const bool relaxes = r->law->interpreted && r->law->relaxes;
  ifit_row force, at_end[IFIT_MAX_STATES];
  if (relaxes) {
    middle[IFIT_X] = r->next[IFIT_X];
    evaluate_specimens(r, middle, &force, at_end, NULL);
  }
  const ifit_row *end_rate = relaxes ? at_end : rate;
  for (int i = 0; i < r->packs; i++) {
    matrix a;
    wide change[IFIT_MAX_INTERNAL], rise[IFIT_MAX_INTERNAL];
    for (int j = 0; j < size; j++) {
      change[j] = r->step.pack[i] * rate[IFIT_INTERNAL + j].pack[i];
      rise[j] =
          r->step.pack[i] * (end_rate[IFIT_INTERNAL + j].pack[i] - rate[IFIT_INTERNAL + j].pack[i]);
      for (int k = 0; k < size; k++)
        a.at[j][k] = columns[k][j].pack[i];
    }
    if (size == 1 && !relaxes)
      change[0] *= (1 - 0.5 * a.at[0][0]) / (1 - a.at[0][0] * (1 - 0.5 * a.at[0][0]));
    else if (size == 2 && !relaxes)
      apply_phi_of_two(a.at[0][0], a.at[0][1], a.at[1][0], a.at[1][1], change);
    else
      apply_phi(&a, size, change, rise);
    for (int j = 0; j < size; j++)
      r->next[IFIT_INTERNAL + j].pack[i] = r->state[IFIT_INTERNAL + j].pack[i] + change[j];
  }
}
