/* Imposed motion, one contact to a lane. All lanes take the same moves, each in its own units.
 *
 * The internal states take exponential Euler steps, y += h phi(h J) f, which are stable however
 * stiff a corner is. J comes from secants over two thirds of the step: that gains an order, and
 * keeps the result continuous where the law has a kink. */
#include "sim/imposed.h"

#include "sim/lanes/start.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { INTERNALS = IFIT_MAX_STATES - IFIT_INTERNAL };
static_assert(INTERNALS == 2, "the step solves a 2 by 2 system");

/* A secant moves a state by at most a share of its size plus a share of the depth, since a stiff
 * state would otherwise be thrown far off. It moves it by at least a share that outweighs rounding.
 */
static const double nudge_of_size = 0.2, nudge_of_depth = 0.005, least_nudge = 2e-6;

/* Even if the machine stands still, a specimen that lags may recover this share of the depth in one
 * move, and first touch fades in over this share. */
static const double least_recovery = 0.02, least_fade = 1e-3;

typedef struct {
  const ifit_law *law;
  int packs;
  ifit_row parameter[IFIT_MAX_ROWS];
  ifit_row depth, per_length, per_time, touch, force_unit;
  ifit_row state[IFIT_MAX_STATES], branch, deepest; /* of the specimen, which may lag the machine */

  /* The move in hand. */
  ifit_row step, travel, next[IFIT_MAX_STATES], force;
  ifit_row columns[INTERNALS][INTERNALS]; /* of h J; 0 for a state that the law lacks */
} specimens;

typedef struct {
  wide a, b, c, d;
} matrix;

static void evaluate(const specimens *r, const ifit_row *state, ifit_row *force, ifit_row *rate) {
  r->law->evaluate(&(ifit_law_lanes){r->law, r->parameter, state, &r->branch, &r->deepest, force,
                                     rate, 0, r->packs});
}

WIDE_INLINE wide between_0_and_1(wide x) {
  return wide_min(wide_all(1), wide_max(wide_all(0), x));
}

static void load_lane(specimens *r, int lane, const ifit_motion *motion,
                      const ifit_imposed_job *job) {
  double parameter[IFIT_MAX_ROWS];
  const double speed = motion->reference_speed;
  const double time_scale = law_rows_at(job->contact, speed, parameter);
  for (int slot = 0; slot < r->law->parameter_count; slot++)
    if (!motion->timed && r->law->parameters[slot].unit.seconds != 0)
      parameter[slot] = 0;
  for (int slot = 0; slot < row_count(r->law); slot++)
    r->parameter[slot].lane[lane] = parameter[slot];
  r->depth.lane[lane] = motion->depth / (speed * time_scale);
  r->per_length.lane[lane] = 1 / (speed * time_scale);
  r->per_time.lane[lane] = 1 / time_scale;
  r->force_unit.lane[lane] = job->contact->mass * speed / time_scale;
  r->touch.lane[lane] = job->touch;
  r->branch.lane[lane] = 1;
}

/* The rates at `state`, on the branch that they themselves choose. */
static void evaluate_on_branch(specimens *r, const ifit_row *state, ifit_row *rate) {
  ifit_row force;
  evaluate(r, state, &force, rate);
  unsigned switched = 0;
  for (int i = 0; i < r->packs && r->law->driver != IFIT_X; i++) {
    const wide_mask against = r->branch.pack[i] * rate[r->law->driver].pack[i] < 0;
    r->branch.pack[i] = wide_select(against, -r->branch.pack[i], r->branch.pack[i]);
    switched |= wide_where(against);
  }
  if (switched)
    evaluate(r, state, &force, rate);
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
  evaluate(r, state, &force, moved);
  state[k] = kept;
  for (int i = 0; i < r->packs; i++)
    for (int j = IFIT_INTERNAL; j < r->law->state_count; j++)
      column[j - IFIT_INTERNAL].pack[i] =
          (moved[j].pack[i] - rate[j].pack[i]) * (r->step.pack[i] / nudge.pack[i]);
}

/* Multiplies a vector by phi(A), taken as (1 - A/2) / (1 - A + A^2/2), which never overshoots. */
WIDE_INLINE void apply_phi(matrix m, wide *first, wide *second) {
  const wide u = *first - 0.5 * (m.a * *first + m.b * *second);
  const wide v = *second - 0.5 * (m.c * *first + m.d * *second);
  /* By Cayley and Hamilton the divisor is p + q A, which keeps its digits when A is large. */
  const wide trace = m.a + m.d, determinant = m.a * m.d - m.b * m.c;
  const wide p = 1 - 0.5 * determinant, q = 0.5 * trace - 1;
  const wide scale = 1 / (p * p + p * q * trace + q * q * determinant);
  *first = ((p + q * m.d) * u - q * m.b * v) * scale;
  *second = ((p + q * m.a) * v - q * m.c * u) * scale;
}

static void step_internal_states(specimens *r) {
  const int states = r->law->state_count;
  ifit_row middle[IFIT_MAX_STATES], rate[IFIT_MAX_STATES];
  ifit_row(*const columns)[INTERNALS] = r->columns;
  for (int i = 0; i < r->packs; i++) {
    middle[IFIT_X].pack[i] = r->state[IFIT_X].pack[i] + 0.5 * r->travel.pack[i];
    middle[IFIT_V].pack[i] = r->travel.pack[i] / r->step.pack[i];
    for (int k = IFIT_INTERNAL; k < states; k++)
      middle[k].pack[i] = r->state[k].pack[i];
  }
  evaluate_on_branch(r, middle, rate);
  for (int k = IFIT_INTERNAL; k < states; k++)
    secant(r, middle, rate, k, columns[k - IFIT_INTERNAL]);
  for (int i = 0; i < r->packs; i++) {
    const matrix m = {columns[0][0].pack[i], columns[1][0].pack[i], columns[0][1].pack[i],
                      columns[1][1].pack[i]};
    wide change[INTERNALS] = {0};
    for (int k = IFIT_INTERNAL; k < states; k++)
      change[k - IFIT_INTERNAL] = r->step.pack[i] * rate[k].pack[i];
    apply_phi(m, &change[0], &change[1]);
    for (int k = IFIT_INTERNAL; k < states; k++)
      r->next[k].pack[i] = r->state[k].pack[i] + change[k - IFIT_INTERNAL];
  }
}

/* Sets where the specimen goes if it follows the machine, and how far the two touch there. That
 * fades over one move, so that a force which jumps at first touch is still continuous in `touch`.
 */
static void aim(specimens *r, const ifit_motion *motion, const ifit_move *move, double from,
                ifit_row *touching) {
  const double moved = move->position - from,
               reach = fmax(fabs(moved), least_recovery * motion->depth);
  const double fade = 1 / fmax(fabs(moved), least_fade * motion->depth);
  const double chord = moved / move->duration / motion->reference_speed;
  const double speed = move->speed / motion->reference_speed;
  for (int i = 0; i < r->packs; i++) {
    const wide per_length = r->per_length.pack[i], x = r->state[IFIT_X].pack[i];
    const wide machine = (move->position - r->touch.pack[i]) * per_length;
    const wide target = wide_max(wide_all(0), wide_max(machine, x - reach * per_length));
    const wide travel = r->travel.pack[i] = target - x;
    r->step.pack[i] = move->duration * r->per_time.pack[i];
    r->next[IFIT_X].pack[i] = target;
    if (r->law->pulls) {
      touching->pack[i] = between_0_and_1(0.5 + machine / per_length * fade);
      r->next[IFIT_V].pack[i] = wide_all(speed);
    } else {
      touching->pack[i] = between_0_and_1(1 + (machine - target) / per_length * fade);
      /* A specimen that is caught up with has the machine's speed by the end of the move. */
      const wide mean = travel / r->step.pack[i];
      const wide caught = wide_max(mean, wide_min(wide_all(chord), 4 * mean));
      r->next[IFIT_V].pack[i] = caught + touching->pack[i] * (speed - chord);
    }
    if (r->law->driver == IFIT_X)
      r->branch.pack[i] =
          wide_select(travel == 0, r->branch.pack[i], wide_signed(wide_all(1), travel));
  }
}

/* Where following would take a pull, the specimen goes only as far as leaves it free of force. */
static void let_go(specimens *r) {
  unsigned pulled = 0;
  for (int i = 0; i < r->packs; i++)
    pulled |= wide_where(r->force.pack[i] < 0);
  if (!pulled)
    return;
  ifit_row at_rest, rate[IFIT_MAX_STATES];
  evaluate(r, r->state, &at_rest, rate);
  for (int i = 0; i < r->packs; i++) {
    const wide force = r->force.pack[i], spare = wide_max(wide_all(0), at_rest.pack[i]);
    const wide_mask leaves = (force < 0) & (r->travel.pack[i] < 0);
    const wide share = spare / wide_select(leaves, spare - force, wide_all(1));
    for (int k = 0; k < r->law->state_count; k++) {
      const wide before = r->state[k].pack[i], after = r->next[k].pack[i];
      r->next[k].pack[i] = wide_select(leaves, before + share * (after - before), after);
    }
    r->force.pack[i] = wide_max(wide_all(0), force);
  }
}

static void take_move(specimens *r, const ifit_motion *motion, const ifit_move *move, double from,
                      ifit_row *sum) {
  ifit_row touching, rate[IFIT_MAX_STATES];
  aim(r, motion, move, from, &touching);
  if (r->law->state_count > IFIT_INTERNAL)
    step_internal_states(r);
  evaluate(r, r->next, &r->force, rate);
  if (!r->law->pulls)
    let_go(r);
  for (int i = 0; i < r->packs; i++) {
    sum->pack[i] += move->share * touching.pack[i] * r->force.pack[i];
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
  specimens r;
  memset(&r, 0, sizeof r);
  r.law = jobs->contact->law;
  r.packs = packs_for(count);
  for (int lane = 0; lane < r.packs * WIDTH; lane++)
    load_lane(&r, lane, motion, &jobs[lane < count ? lane : 0]);
  ifit_row sum = {0};
  double from = motion->start;
  for (const ifit_move *move = motion->moves, *end = move + motion->count; move < end; move++) {
    take_move(&r, motion, move, from, &sum);
    from = move->position;
    if (move + 1 < end && move[1].point == move->point)
      continue;
    for (int lane = 0; lane < count; lane++)
      jobs[lane].forces[move->point] = sum.lane[lane] * r.force_unit.lane[lane];
    sum = (ifit_row){0};
  }
}

static void impose(const ifit_motion *motion, const ifit_imposed_job *jobs, size_t count) {
  for (size_t done = 0; done < count; done += LANES)
    drive(motion, jobs + done, count - done < LANES ? (int)(count - done) : LANES);
}

const ifit_imposer WIDE_NAME(ifit_imposer) = {impose};
