/* The root is found by secant steps within a bracket. The last step is taken by interpolation. */
#include "sim/lanes/imposed_frame.h"

#include <math.h>

/* As shares of the give under the peak force: two trials differ by at least the first, which
 * outweighs rounding, and a trial within the second of the root leaves the rest to the secant. */
static const double least_trial_share = 3e-5, settled_share = 2e-4;

/* Two trials nearly always do. More are needed where a specimen turns, or is touched again. */
enum { MOST_TRIALS = 16 };

/* -dg/de is 1 plus C times the specimen's stiffness. It is kept above this where a specimen softens
 * so fast that it would snap. */
static const double least_resistance = 0.5;

/* e' is of second order (Gear's formula), but not after a corner, where the speed changes by this
 * share of its usual size, nor for a move this many times as long as the last. */
static const double corner_share = 0.25, longest_ratio = 2.4;

/* The weight w in e' = s + w (s - s_before), where s is the mean of e' over a move. */
static double gear_weight(const press *m, double duration) {
  if (!(duration < longest_ratio * m->duration_before))
    return 0;
  const double change = m->moved / duration - m->moved_before / m->duration_before;
  if (fabs(change) > corner_share * m->motion->speed)
    return 0;
  return duration / (duration + m->duration_before);
}

/* Tries the move with the frame giving as `t` says, and fills in the rest of `t`. Gear's formula
 * misses the machine's own speed by a `surprise`, which is large at a corner. The frame takes up
 * its share of that as of any other travel, and only the rest reaches the specimen. */
static void try_give(press *m, const frame *f, const ifit_move *move, const platen *rigid,
                     trial *t) {
  const double weight = gear_weight(m, move->duration);
  const double before = weight > 0 ? weight * move->duration / m->duration_before : 0;
  const double expected = ((1 + weight) * m->moved - before * m->moved_before) / move->duration;
  const double surprise = (move->speed - expected) / (m->motion->reference_speed * m->slowness);
  platen at;
  for (int i = 0; i < m->specimens.packs; i++) {
    const wide gain = (1 + weight) * (t->give.pack[i] - f->give.pack[i]) - before * f->gain.pack[i];
    at.position.pack[i] = rigid->position.pack[i] - t->give.pack[i];
    at.speed.pack[i] = rigid->speed.pack[i] - gain / m->specimens.step.pack[i] -
                       surprise * (1 - 1 / f->resistance.pack[i]);
  }
  try_move(m, &at, &t->force);
  for (int i = 0; i < m->specimens.packs; i++)
    t->miss.pack[i] = f->compliance.pack[i] * t->force.pack[i] - t->give.pack[i];
}

/* g falls at least as fast as the least resistance, so each trial bounds the root on both sides. */
WIDE_INLINE void narrow(search *s, int i) {
  const wide give = s->last.give.pack[i];
  const wide far = give + s->last.miss.pack[i] / least_resistance;
  s->low.pack[i] = wide_max(s->low.pack[i], wide_min(give, far));
  s->high.pack[i] = wide_min(s->high.pack[i], wide_max(give, far));
}

/* Where the secant leaves those bounds, as it may at a kink, their middle stands in. */
WIDE_INLINE wide next_give(const search *s, const frame *f, int i) {
  const wide root = s->last.give.pack[i] + s->last.miss.pack[i] / f->resistance.pack[i];
  const wide low = s->low.pack[i], high = s->high.pack[i];
  const wide within = wide_select((root >= low) & (root <= high), root, 0.5 * (low + high));
  return within + wide_signed(least_trial_share * f->peak_give.pack[i], s->last.miss.pack[i]);
}

/* Makes one more trial in the lanes that are open. The others repeat their last, so that no lane
 * depends on another. Returns whether any is still open. */
static bool try_again(press *m, frame *f, const ifit_move *move, const platen *rigid, search *s) {
  specimens *r = &m->specimens;
  for (int i = 0; i < r->packs; i++) {
    const wide_mask open = s->open[i];
    narrow(s, i);
    s->old.give.pack[i] = wide_select(open, s->last.give.pack[i], s->old.give.pack[i]);
    s->old.force.pack[i] = wide_select(open, s->last.force.pack[i], s->old.force.pack[i]);
    s->old.miss.pack[i] = wide_select(open, s->last.miss.pack[i], s->old.miss.pack[i]);
    for (int k = 0; k < r->law->state_count; k++)
      s->old_next[k].pack[i] = wide_select(open, r->next[k].pack[i], s->old_next[k].pack[i]);
    s->last.give.pack[i] = wide_select(open, next_give(s, f, i), s->last.give.pack[i]);
  }
  try_give(m, f, move, rigid, &s->last);
  unsigned any = 0;
  for (int i = 0; i < r->packs; i++) {
    const wide apart = s->last.give.pack[i] - s->old.give.pack[i], miss = s->last.miss.pack[i];
    const wide secant = (s->old.miss.pack[i] - miss) / wide_select(apart == 0, wide_all(1), apart);
    f->resistance.pack[i] =
        wide_select(apart == 0, wide_all(1), wide_max(wide_all(least_resistance), secant));
    s->open[i] &= wide_abs(miss) > settled_share * f->peak_give.pack[i] * f->resistance.pack[i];
    any |= wide_where(s->open[i]);
  }
  return any != 0;
}

WIDE_INLINE wide blend(wide from, wide to, wide share) {
  return from + share * (to - from);
}

void move_with_frame(press *m, frame *f, const ifit_move *move, const platen *rigid,
                     ifit_row *force) {
  specimens *r = &m->specimens;
  search *s = &f->search;
  const double ratio = m->moved * m->moved_before > 0 ? m->moved / m->moved_before : 0;
  for (int i = 0; i < r->packs; i++) {
    s->last.give.pack[i] = f->give.pack[i] + fmin(ratio, longest_ratio) * f->gain.pack[i];
    s->low.pack[i] = wide_all(-INFINITY);
    s->high.pack[i] = wide_all(INFINITY);
    s->open[i] = s->low.pack[i] < s->high.pack[i];
  }
  try_give(m, f, move, rigid, &s->last);
  bool open = true;
  for (int trials = 1; trials < MOST_TRIALS && open; trials++)
    open = try_again(m, f, move, rigid, s);
  for (int i = 0; i < r->packs; i++) {
    const wide apart = s->last.give.pack[i] - s->old.give.pack[i];
    const wide root = s->last.miss.pack[i] / f->resistance.pack[i];
    const wide back = -root / wide_select(apart == 0, wide_all(1), apart);
    force->pack[i] = blend(s->last.force.pack[i], s->old.force.pack[i], back);
    for (int k = 0; k < r->law->state_count; k++)
      r->next[k].pack[i] = blend(r->next[k].pack[i], s->old_next[k].pack[i], back);
    f->gain.pack[i] = s->last.give.pack[i] + root - f->give.pack[i];
    f->give.pack[i] += f->gain.pack[i];
  }
}
