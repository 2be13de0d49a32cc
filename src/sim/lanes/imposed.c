/* Imposed motion, one contact to a lane. All lanes take the same moves, each in its own units.
 *
 * The machine's frame is a spring in series with the specimen. It gives by e = C F, so the platen
 * is at d - e, and each move solves g(e) = C F(d - e, d' - e') - e = 0. Secant steps do that, and
 * the last is taken by interpolation. */
#include "sim/imposed.h"

#include "sim/lanes/imposed_states.h"
#include "sim/lanes/start.h"

#include <math.h>
#include <string.h>

/* Even if the machine stands still, a specimen that lags may recover this share of the depth in one
 * move, and first touch fades in over this share. */
static const double least_recovery = 0.02, least_fade = 1e-3;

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

/* The platen at the end of a move, from the contact point. */
typedef struct {
  ifit_row position, speed;
} platen;

/* One guess at how far the frame gives: e, the force that the platen then feels, and g(e). */
typedef struct {
  ifit_row give, force, miss;
} trial;

/* The search for the root in one move. */
typedef struct {
  trial old, last;
  ifit_row old_next[IFIT_MAX_STATES]; /* the states that `old` leads to */
  ifit_row low, high;
  wide_mask open[PACKS];
} search;

typedef struct {
  bool gives;          /* in some lane */
  ifit_row compliance; /* C */
  ifit_row give, gain; /* e, and its growth in the last move */
  ifit_row peak_give;  /* about the largest e */
  ifit_row resistance; /* -dg/de in that move */
} frame;

typedef struct {
  const ifit_motion *motion;
  specimens specimens; /* which may lag the platen */
  frame frame;
  search search;
  ifit_row per_length, per_time, touch, force_unit;
  ifit_row platen_was; /* its position before the move in hand */
  /* In SI: how far the machine goes in that move, and the travel and time of the one before. */
  double moved, moved_before, duration_before;
} press;

WIDE_INLINE wide between_0_and_1(wide x) {
  return wide_min(wide_all(1), wide_max(wide_all(0), x));
}

static void load_lane(press *m, int lane, const ifit_imposed_job *job) {
  const ifit_motion *motion = m->motion;
  specimens *r = &m->specimens;
  double parameter[IFIT_MAX_ROWS];
  const double speed = motion->reference_speed;
  const double time_scale = law_rows_at(job->contact, speed, parameter);
  for (int slot = 0; slot < r->law->parameter_count; slot++)
    if (!motion->timed && r->law->parameters[slot].unit.seconds != 0)
      parameter[slot] = 0;
  for (int slot = 0; slot < row_count(r->law); slot++)
    r->parameter[slot].lane[lane] = parameter[slot];
  const double per_length = 1 / (speed * time_scale);
  r->depth.lane[lane] = motion->depth * per_length;
  r->branch.lane[lane] = 1;
  m->per_length.lane[lane] = per_length;
  m->per_time.lane[lane] = 1 / time_scale;
  m->force_unit.lane[lane] = job->contact->mass * speed / time_scale;
  m->touch.lane[lane] = job->touch;
  m->platen_was.lane[lane] = motion->attached ? 0 : (motion->start - job->touch) * per_length;
  m->frame.gives |= job->compliance != 0;
  m->frame.compliance.lane[lane] = job->compliance * m->force_unit.lane[lane] * per_length;
  m->frame.peak_give.lane[lane] = m->frame.compliance.lane[lane] / r->depth.lane[lane];
  m->frame.resistance.lane[lane] = 1;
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
  evaluate_specimens(r, r->state, &at_rest, rate);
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

/* Sets the specimens' `next` states, and the force that the platen feels. */
static void try_move(press *m, const platen *at, ifit_row *force) {
  specimens *r = &m->specimens;
  ifit_row touching, rate[IFIT_MAX_STATES];
  aim(m, at, &touching);
  if (r->law->state_count > IFIT_INTERNAL)
    step_internal_states(r);
  evaluate_specimens(r, r->next, force, rate);
  if (!r->law->pulls && !m->motion->attached)
    let_go(r, force);
  for (int i = 0; i < r->packs; i++)
    force->pack[i] *= touching.pack[i];
}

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
static void try_give(press *m, const ifit_move *move, const platen *rigid, trial *t) {
  const frame *f = &m->frame;
  const double weight = gear_weight(m, move->duration);
  const double before = weight > 0 ? weight * move->duration / m->duration_before : 0;
  const double expected = ((1 + weight) * m->moved - before * m->moved_before) / move->duration;
  const double surprise = (move->speed - expected) / m->motion->reference_speed;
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
static bool try_again(press *m, const ifit_move *move, const platen *rigid, search *s) {
  specimens *r = &m->specimens;
  frame *f = &m->frame;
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
  try_give(m, move, rigid, &s->last);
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

/* Sets the specimens' `next` states, and the force that the platen feels. */
static void move_with_frame(press *m, const ifit_move *move, const platen *rigid, ifit_row *force) {
  specimens *r = &m->specimens;
  frame *f = &m->frame;
  search *s = &m->search;
  const double ratio = m->moved * m->moved_before > 0 ? m->moved / m->moved_before : 0;
  for (int i = 0; i < r->packs; i++) {
    s->last.give.pack[i] = f->give.pack[i] + fmin(ratio, longest_ratio) * f->gain.pack[i];
    s->low.pack[i] = wide_all(-INFINITY);
    s->high.pack[i] = wide_all(INFINITY);
    s->open[i] = s->low.pack[i] < s->high.pack[i];
  }
  try_give(m, move, rigid, &s->last);
  bool open = true;
  for (int trials = 1; trials < MOST_TRIALS && open; trials++)
    open = try_again(m, move, rigid, s);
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

static void take_move(press *m, const ifit_move *move, ifit_row *sum) {
  specimens *r = &m->specimens;
  platen rigid;
  for (int i = 0; i < r->packs; i++) {
    r->step.pack[i] = move->duration * m->per_time.pack[i];
    rigid.position.pack[i] =
        (1 - move->slack) * (move->position - m->touch.pack[i]) * m->per_length.pack[i];
    rigid.speed.pack[i] = wide_all(move->speed / m->motion->reference_speed);
  }
  ifit_row force;
  if (m->frame.gives)
    move_with_frame(m, move, &rigid, &force);
  else
    try_move(m, &rigid, &force);
  for (int i = 0; i < r->packs; i++) {
    sum->pack[i] += move->share * force.pack[i];
    m->platen_was.pack[i] = rigid.position.pack[i] - m->frame.give.pack[i];
    r->deepest.pack[i] = wide_max(r->deepest.pack[i], r->next[IFIT_X].pack[i]);
    /* The kept speed stays 0, which is how let_go wants it. A state that broke down shows. */
    for (int k = 0; k < r->law->state_count; k++)
      if (k != IFIT_V) {
        r->state[k].pack[i] = r->next[k].pack[i];
        sum->pack[i] += 0 * r->next[k].pack[i];
      }
  }
}

static void drive(const ifit_motion *motion, const ifit_imposed_job *jobs, int count) {
  press m;
  memset(&m, 0, sizeof m);
  m.motion = motion;
  m.specimens.law = jobs->contact->law;
  m.specimens.packs = packs_for(count);
  for (int lane = 0; lane < m.specimens.packs * WIDTH; lane++)
    load_lane(&m, lane, &jobs[lane < count ? lane : 0]);
  ifit_row sum = {0};
  double from = motion->start;
  for (const ifit_move *move = motion->moves, *end = move + motion->count; move < end; move++) {
    m.moved = move->position - from;
    take_move(&m, move, &sum);
    from = move->position;
    m.moved_before = m.moved;
    m.duration_before = move->duration;
    if (move + 1 < end && move[1].point == move->point)
      continue;
    for (int lane = 0; lane < count; lane++)
      jobs[lane].forces[move->point] = sum.lane[lane] * m.force_unit.lane[lane];
    sum = (ifit_row){0};
  }
}

static void impose(const ifit_motion *motion, const ifit_imposed_job *jobs, size_t count) {
  for (size_t done = 0; done < count; done += LANES)
    drive(motion, jobs + done, count - done < LANES ? (int)(count - done) : LANES);
}

const ifit_imposer WIDE_NAME(ifit_imposer) = {impose};
