/* A one-step method with an error estimate and dense output, and what all such methods share. */
#ifndef IFIT_SIM_LANES_METHOD_H
#define IFIT_SIM_LANES_METHOD_H

#include "sim/lanes/lanes.h"

typedef struct {
  /* Fills next, next_force, next_watch, error and the later stages. */
  void (*attempt)(lanes *all);
  /* Fills `coefficient` for a range of states and of packs. */
  void (*interpolate)(lanes *all, int first_state, int end_state, int first_pack, int end_pack);
  double error_order;
  double strictness; /* multiplies the tolerance */
} method;

#define tsitouras WIDE_NAME(ifit_tsitouras)
#define rosenbrock WIDE_NAME(ifit_rosenbrock)
extern const method tsitouras, rosenbrock;

/* The body's rates without a push table: no push changes, and a body that is held has ended. */
WIDE_INLINE void move_plainly(const lanes *all, int pack, const ifit_row *state,
                              const ifit_row *force, ifit_row *rate) {
  rate[IFIT_X].pack[pack] = state[IFIT_V].pack[pack];
  rate[IFIT_V].pack[pack] = all->push.pack[pack] - force->pack[pack];
}

/* The rates at `state`, which lies `fraction` of the way through the step. `watch` may be NULL. */
WIDE_INLINE void evaluate_rates(const lanes *all, int first, int end, const ifit_row *state,
                                double fraction, ifit_row *rate, ifit_row *force, ifit_row *watch) {
  all->law->evaluate(&(ifit_law_lanes){all->law, all->parameter, state, &all->branch, &all->deepest,
                                       force, rate, first, end, all->shortcuts, watch});
  for (int i = first; i < end && all->plain; i++)
    move_plainly(all, i, state, force, rate);
  for (int i = first; i < end && !all->plain; i++) {
    const wide time = all->time.pack[i] + fraction * all->step.pack[i];
    const wide push = all->push.pack[i] + all->push_slope.pack[i] * time;
    rate[IFIT_X].pack[i] = state[IFIT_V].pack[i];
    rate[IFIT_V].pack[i] = (push - force->pack[i]) * wide_abs(all->motion.pack[i]);
  }
}

/* Stores y0 + s (change + (1-s) (a + s (b + (1-s) c))), the form in which both methods interpolate.
 */
WIDE_INLINE void store_polynomial(lanes *all, int state, int pack, wide a, wide b, wide c) {
  ifit_row *term = all->coefficient[state];
  term[0].pack[pack] = all->state[state].pack[pack];
  term[1].pack[pack] = all->next[state].pack[pack] - all->state[state].pack[pack] + a;
  term[2].pack[pack] = b + c - a;
  term[3].pack[pack] = -b - 2 * c;
  term[4].pack[pack] = c;
}

#endif
