#include "sim/lanes/imposed_platen.h"

#include <math.h>

/* Even if the machine stands still, a specimen that lags may recover this share of the depth in one
 * move, and first touch fades in over this share. */
static const double least_recovery = 0.02, least_fade = 1e-3;

WIDE_INLINE wide between_0_and_1(wide x) {
  return wide_min(wide_all(1), wide_max(wide_all(0), x));
}

/* Sets where the specimen goes if it follows the platen, and how far the two touch there. That
 * fades over one move, so that a force which jumps at first touch is still continuous in `touch`.
 */
static void aim(press *m, const platen *at, ifit_row *touching) {
  specimens *r = &m->specimens;
  const double depth = m->motion->depth, fade = 1 / fmax(fabs(m->moved), least_fade * depth);
  for (int i = 0; i < r->packs; i++) {
    const wide per_length = m->per_length.pack[i], x = r->state[IFIT_X].pack[i];
    const wide position = at->position.pack[i], moved = position - m->platen_was.pack[i];
    wide target = position, speed = at->speed.pack[i];
    if (m->motion->attached) {
      touching->pack[i] = wide_all(1);
    } else if (r->law->outlasts) {
      const wide_mask held = m->bond.held.pack[i] > 0;
      const wide beyond = (position - m->bond.rest.pack[i]) / per_length;
      target = wide_select(held, position, wide_max(m->bond.rest.pack[i], position));
      touching->pack[i] = wide_select(held, wide_all(1), between_0_and_1(0.5 + beyond * fade));
    } else if (r->law->pulls) {
      target = wide_max(wide_all(0), position);
      touching->pack[i] = between_0_and_1(0.5 + position / per_length * fade);
    } else {
      const wide reach = wide_max(wide_abs(moved), least_recovery * depth * per_length);
      target = wide_max(wide_all(0), wide_max(position, x - reach));
      touching->pack[i] = between_0_and_1(1 + (position - target) / per_length * fade);
      /* A specimen that is caught up with has the platen's speed by the end of the move. */
      const wide mean = (target - x) / r->step.pack[i], chord = moved / r->step.pack[i];
      speed = wide_max(mean, wide_min(chord, 4 * mean)) + touching->pack[i] * (speed - chord);
    }
    const wide travel = r->travel.pack[i] = target - x;
    r->next[IFIT_X].pack[i] = target;
    r->next[IFIT_V].pack[i] = speed;
    if (r->law->driver == IFIT_X)
      r->branch.pack[i] =
          wide_select(travel == 0, r->branch.pack[i], wide_signed(wide_all(1), travel));
  }
}

/* Where following would take a pull, the specimen goes only as far as leaves it free of force. */
static void let_go(specimens *r, ifit_row *forces) {
  unsigned pulled = 0;
  for (int i = 0; i < r->packs; i++)
    pulled |= wide_where(forces->pack[i] < 0);
  if (!pulled)
    return;
  ifit_row at_rest, rate[IFIT_MAX_STATES];
  evaluate_specimens(r, r->state, &at_rest, rate, NULL);
  for (int i = 0; i < r->packs; i++) {
    const wide force = forces->pack[i], spare = wide_max(wide_all(0), at_rest.pack[i]);
    const wide_mask leaves = (force < 0) & (r->travel.pack[i] < 0);
    const wide share = spare / wide_select(leaves, spare - force, wide_all(1));
    for (int k = 0; k < r->law->state_count; k++) {
      const wide before = r->state[k].pack[i], after = r->next[k].pack[i];
      r->next[k].pack[i] = wide_select(leaves, before + share * (after - before), after);
    }
    forces->pack[i] = wide_max(wide_all(0), force);
  }
}

/* Ends the contact where its release expression falls to 0 as the platen goes back. The force fades
 * over one move, centred on that point, so the jump is continuous in the law and is not biased. The
 * specimen then stays where it was let go, or springs back to 0 if it was stretched. */
static void follow_bond(press *m, const ifit_row *margins, ifit_row *force,
                        const ifit_row *touching) {
  specimens *r = &m->specimens;
  for (int i = 0; i < r->packs; i++) {
    const wide before = m->bond.margin.pack[i], margin = margins->pack[i];
    const wide x = r->next[IFIT_X].pack[i];
    const wide_mask parts = (r->travel.pack[i] < 0) & ~(margin > 0);
    const wide_mask ends = (m->bond.held.pack[i] > 0) & parts;
    /* Past its end a law may have no value at all. */
    const wide_mask fades = (m->bond.held.pack[i] > 0) & (r->travel.pack[i] < 0) & (before > 0) &
                            (margin < before) & (wide_abs(force->pack[i]) < INFINITY);
    const wide share =
        between_0_and_1(0.5 + margin / wide_select(fades, before - margin, wide_all(1)));
    force->pack[i] =
        wide_select(fades, share * force->pack[i], wide_select(ends, wide_all(0), force->pack[i]));
    m->next_bond.held.pack[i] =
        wide_select((touching->pack[i] >= 1) & ~ends, wide_all(1), wide_all(0));
    m->next_bond.rest.pack[i] = wide_select(ends, wide_max(wide_all(0), x), m->bond.rest.pack[i]);
    m->next_bond.margin.pack[i] = margin;
    r->next[IFIT_X].pack[i] = wide_select(ends, m->next_bond.rest.pack[i], x);
  }
}

void try_move(press *m, const platen *at, ifit_row *force) {
  specimens *r = &m->specimens;
  const bool bonds = r->law->outlasts && !m->motion->attached;
  ifit_row touching, rate[IFIT_MAX_STATES], watch[IFIT_WATCH_ROWS];
  aim(m, at, &touching);
  if (r->law->state_count > IFIT_INTERNAL)
    step_internal_states(r);
  evaluate_specimens(r, r->next, force, rate, bonds ? watch : NULL);
  if (bonds)
    follow_bond(m, &watch[IFIT_WATCH_RELEASE], force, &touching);
  if (!r->law->pulls && !m->motion->attached)
    let_go(r, force);
  for (int i = 0; i < r->packs; i++)
    force->pack[i] *= touching.pack[i];
}
