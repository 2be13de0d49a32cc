#include "sim/lanes/events.h"

#include "sim/lanes/probe.h"
#include "sim/lanes/start.h"

#include <math.h>

typedef struct {
  double term[IFIT_TERMS];
} polynomial;

/* As a fraction of a step: not in this one. */
static const double never = 2;

enum {
  MOST_ROOT_STEPS = 60,  /* enough for bisection alone to reach double precision */
  EARLY_PEAK_ROUNDS = 4, /* each narrows the search some LANES / 2 times */
  SLIP_REFINEMENTS = 7,  /* each narrows it LANES times, to 1e-12 of a step in all */
};

/* The sensitivity of an impact that needs a much tighter tolerance: 500 asks for three levels. */
static const double high_sensitivity = 500;

/* And of one that needs one level. */
static const double relaxing_sensitivity = 2;

/* A body that stays, with a force below this share of the push, may leave if integrated better. */
static const double nearly_released = 1e-3;

static polynomial polynomial_of(const lanes *all, int state, int lane) {
  polynomial p;
  for (int j = 0; j < IFIT_TERMS; j++)
    p.term[j] = all->coefficient[state][j].lane[lane];
  return p;
}

static polynomial derivative(polynomial p) {
  return (polynomial){{p.term[1], 2 * p.term[2], 3 * p.term[3], 4 * p.term[4], 0}};
}

static double value_at(polynomial p, double s) {
  return p.term[0] + s * p.term[1] + s * s * (p.term[2] + s * p.term[3] + s * s * p.term[4]);
}

/* Where sign * p falls through zero, by `end`. Just after a switch p starts near zero, on either
 * side, so the search begins where it is positive. */
static double falling_root(polynomial p, double sign, double end) {
  /* As fractions of a step. Newton's method converges quadratically, so it ends at 1e-14. */
  const double root_near_start = 1e-3, earliest_start = 1e-4, last_newton_step = 1e-7;
  double low = 0, high = end;
  if (sign * value_at(p, end) > 0)
    return end;
  if (sign * p.term[0] <= 0 && sign * p.term[1] < 0)
    return 0;
  if (sign * p.term[0] <= root_near_start * sign * p.term[1]) {
    low = end / 2;
    while (low > earliest_start * end && sign * value_at(p, low) <= 0)
      high = low, low /= 2;
    if (sign * value_at(p, low) <= 0)
      return low;
  }
  const polynomial slope = derivative(p);
  double s = low + (high - low) * value_at(p, low) / (value_at(p, low) - value_at(p, high));
  for (int i = 0; i < MOST_ROOT_STEPS; i++) {
    const double value = value_at(p, s), newton = s - value / value_at(slope, s);
    *(sign * value > 0 ? &low : &high) = s;
    const bool inside = newton >= low && newton <= high;
    if (inside && fabs(newton - s) < last_newton_step)
      return newton;
    s = inside ? newton : (low + high) / 2;
  }
  return s;
}

static double push_at(const lanes *all, int lane, double fraction) {
  const double time = all->time.lane[lane] + fraction * all->step.lane[lane];
  return all->push.lane[lane] + all->push_slope.lane[lane] * time;
}

static bool push_is_final(const lanes *all, int lane) {
  const ifit_push_table *table = all->notes[lane].job->loading->table;
  return !table || all->notes[lane].next_row == table->count;
}

static double force_at(lanes *all, int lane, double fraction) {
  spread_probe(all, lane, 1);
  evaluate_probe(&all->probe, all->law, &(ifit_row){.lane = {fraction}}, 1);
  return all->probe.force.lane[0];
}

static void raise_peak(lanes *all, int lane, double force) {
  if (force > all->peak.lane[lane])
    all->peak.lane[lane] = force;
}

/* Just after first touch, and at a kink, an abrupt force has no polynomial's shape. So this closes
 * in on its peak. */
static void find_early_peak(lanes *all, int lane, double end) {
  const double *force = all->probe.force.lane;
  const double still_rising = 1.0001; /* from one point to the next: the peak is in a later step */
  double low = 0;
  spread_probe(all, lane, LANES);
  for (int round = 0; round < EARLY_PEAK_ROUNDS; round++) {
    const double gap = (end - low) / (LANES - 1);
    ifit_row fraction;
    for (int at = 0; at < LANES; at++)
      fraction.lane[at] = low + gap * at;
    evaluate_probe(&all->probe, all->law, &fraction, LANES);
    int best = 0;
    for (int at = 1; at < LANES; at++)
      best = force[at] > force[best] ? at : best;
    raise_peak(all, lane, force[best]);
    if (best == LANES - 1 && force[best] > still_rising * force[best - 1])
      return;
    low = fmax(low, fraction.lane[best] - gap);
    end = fmin(end, fraction.lane[best] + gap);
  }
}

/* The force is the push less the acceleration, so the velocity's polynomial shows about where it
 * peaks. A parabola through three forces near there, f1 + slope s - bend s^2 / 2, gives the height
 * f1 + slope^2 / (2 bend). It is trusted if its vertex lies within a few gaps. */
static void find_peak(lanes *all, int lane, double end) {
  const double step = all->step.lane[lane], gap = 0.01, most_gaps = 5;
  polynomial fall = derivative(derivative(polynomial_of(all, IFIT_V, lane)));
  fall.term[0] -= all->push_slope.lane[lane] * step * step;
  const double near = falling_root(fall, -1, end);
  spread_probe(all, lane, 3);
  evaluate_probe(&all->probe, all->law, &(ifit_row){.lane = {near - gap, near, near + gap}}, 3);
  const double *force = all->probe.force.lane;
  const double slope = (force[2] - force[0]) / 2, bend = 2 * force[1] - force[0] - force[2];
  const bool trusted = fabs(slope) < most_gaps * bend;
  raise_peak(all, lane, force[1] + (trusted ? slope * slope / (2 * bend) : 0));
}

typedef bool probe_test(const lanes *all, int lane, int at, double fraction);

static bool has_released(const lanes *all, int lane, int at, double fraction) {
  (void)fraction;
  const probe *p = &all->probe;
  return hold_of(all, p->state, &p->force, p->watch, at / WIDTH,
                 wide_all(all->peak.lane[lane]))[at % WIDTH] <= 0;
}

static bool has_slipped(const lanes *all, int lane, int at, double fraction) {
  return fabs(push_at(all, lane, fraction) - all->probe.force.lane[at]) > all->notes[lane].friction;
}

/* The first fraction by `end` at which a test holds, or `never`. It looks at a whole row of points
 * at a time, so it also finds a test that holds only briefly. */
static double first_where(lanes *all, int lane, double end, probe_test *test, int refinements) {
  spread_probe(all, lane, LANES);
  double low = 0, found = never;
  for (int round = 0; round <= refinements; round++) {
    ifit_row fraction;
    for (int at = 0; at < LANES; at++)
      fraction.lane[at] = low + (end - low) * (at + 1) / LANES;
    evaluate_probe(&all->probe, all->law, &fraction, LANES);
    int at = 0;
    while (at < LANES && !test(all, lane, at, fraction.lane[at]))
      at++;
    if (at == LANES)
      break;
    found = end = fraction.lane[at];
    low = at > 0 ? fraction.lane[at - 1] : low;
  }
  return found;
}

static void note_depth(lanes *all, int lane) {
  lane_notes *notes = &all->notes[lane];
  if (all->state[IFIT_X].lane[lane] > all->deepest.lane[lane]) {
    all->deepest.lane[lane] = all->state[IFIT_X].lane[lane];
    notes->turning_time = all->time.lane[lane];
  }
}

static double present_hold(const lanes *all, int lane) {
  return (all->law->outlasts ? &all->watch[IFIT_WATCH_RELEASE] : &all->state[IFIT_X])->lane[lane];
}

/* How much of the way from its deepest point to release a body that sticks did not go. */
static double share_held(const lanes *all, int lane) {
  const double hold = present_hold(all, lane), most = all->notes[lane].most_hold;
  return hold < most ? fmax(0, hold) / most : 1;
}

void finish_lane(lanes *all, int lane, ifit_ending ending) {
  lane_notes *notes = &all->notes[lane];
  const double speed = notes->job->speed, time_scale = notes->time_scale;
  note_depth(all, lane);
  *notes->outcome = (ifit_outcome){
      .ending = ending,
      .duration = all->time.lane[lane] * time_scale,
      .max_compression = all->deepest.lane[lane] * speed * time_scale,
      .peak_force = all->peak.lane[lane] * notes->job->contact->mass * speed / time_scale,
      .last_compression = all->state[IFIT_X].lane[lane] * speed * time_scale,
      .turning_time = notes->turning_time * time_scale,
      .time_scale = time_scale,
      .steps = all->round - notes->first_round,
  };
  const double holding = notes->strongest_push + notes->friction;
  if (ending == IFIT_ENDED_TOGETHER && can_stick(all->law))
    notes->outcome->cor = -share_held(all, lane);
  else if (ending == IFIT_ENDED_TOGETHER && holding > 0)
    notes->outcome->cor = -fmax(0, fmin(1, all->force.lane[lane] / holding));
  all->busy &= ~(1U << lane);
  /* An idle lane steps on the spot. */
  all->wanted_step.lane[lane] = all->recording.lane[lane] = 0;
}

static void queue_release(lanes *all, int lane, double released_by) {
  release_queue *queue = &all->releases;
  const int at = queue->count++;
  load_probe(&queue->probe, at, all, lane);
  queue->peak.lane[at] = all->peak.lane[lane];
  queue->low.lane[at] = 0;
  queue->high.lane[at] = released_by;
  queue->start[at] = all->time.lane[lane];
  queue->step[at] = all->step.lane[lane];

  queue->outcome[at] = all->notes[lane].outcome;
  finish_lane(all, lane, IFIT_ENDED_APART);
  const lane_notes *notes = &all->notes[lane];
  queue->length[at] = notes->job->speed * notes->time_scale;
  queue->work[at] = (notes->strongest_push + notes->friction) * all->deepest.lane[lane];
  /* Against a strong pull the contact force is small, and the steps that follow the pull are too
   * long for it. Both weights are empirical. */
  const double per_squared_pull = 20, per_inverse_depth = 0.5;
  notes->outcome->sensitivity =
      fmin(high_sensitivity, per_squared_pull * notes->strongest_pull * notes->strongest_pull);
  /* Errors were measured against a depth of 1, if the law could not say better. */
  if (!all->law->set_sizes)
    notes->outcome->sensitivity += per_inverse_depth / all->deepest.lane[lane];
  /* The force shows the error of a state that relaxes at once, and many times over. */
  notes->outcome->sensitivity += all->law->relaxes ? relaxing_sensitivity : 0;
  if (queue->count == LANES)
    resolve_releases(all);
}

/* A fraction by which the contact has let go, or `never`. */
static double release_within(lanes *all, int lane, double end) {
  if (all->motion.lane[lane] > 0)
    return never;
  if (end == 1 && all->next_hold.lane[lane] <= 0)
    return 1;
  /* Against a push, the force can dip through zero and come back within one step. */
  const double lower = fmin(all->force.lane[lane], all->next_force.lane[lane]);
  const bool may_dip = end < 1 || lower < all->near_release.lane[lane];
  return may_dip ? first_where(all, lane, end, has_released, 0) : never;
}

static void advance(lanes *all, int lane, double end) {
  const double step = all->step.lane[lane], time = all->time.lane[lane],
               stop = all->stop.lane[lane];
  for (int k = 0; k < all->law->state_count; k++) {
    all->state[k].lane[lane] =
        end == 1 ? all->next[k].lane[lane] : value_at(polynomial_of(all, k, lane), end);
    all->stage[0][k].lane[lane] = all->stage[STAGES - 1][k].lane[lane];
  }
  for (int k = 0; k < watch_count(all->law); k++)
    all->watch[k].lane[lane] = all->next_watch[k].lane[lane];
  all->force.lane[lane] = all->next_force.lane[lane];
  all->time.lane[lane] = end == 1 && step >= stop - time ? stop : time + end * step;
}

/* At a turning point, or when a held body slips, the net force decides what follows. A law that is
 * interpreted has just been probed there. */
static void change_motion(lanes *all, int lane, double force, double push) {
  const double before = all->motion.lane[lane], friction = all->notes[lane].friction;
  const double net = push + before * friction - force;
  double motion = before == 0 ? copysign(1, net) : -before;
  if (before != 0 && friction > 0 && fabs(net) <= friction)
    motion = 0;
  all->state[IFIT_V].lane[lane] = 0;
  all->force.lane[lane] = force;
  all->motion.lane[lane] = motion;
  if (all->law->driver == IFIT_X && motion != 0)
    all->branch.lane[lane] = motion;
  if (all->law->outlasts)
    all->watch[IFIT_WATCH_RELEASE].lane[lane] = all->probe.watch[IFIT_WATCH_RELEASE].lane[0];
  if (can_stick(all->law))
    all->notes[lane].most_hold = fmax(all->notes[lane].most_hold, present_hold(all, lane));
  note_depth(all, lane);
  update_kink(all, lane);
  raise_peak(all, lane, force);
}

/* The fraction of the step at which the body turns, or slips if it is held; or `never`. */
static double motion_change_within(lanes *all, int lane) {
  const double motion = all->motion.lane[lane];
  if (motion == 0)
    return first_where(all, lane, 1, has_slipped, SLIP_REFINEMENTS);
  const polynomial velocity = polynomial_of(all, IFIT_V, lane);
  if (motion * all->next[IFIT_V].lane[lane] <= 0)
    return falling_root(velocity, motion, 1);
  /* It may have stopped and gone on again within the step. */
  if (motion * all->stage[0][IFIT_V].lane[lane] >= 0 ||
      motion * all->stage[STAGES - 1][IFIT_V].lane[lane] <= 0 || velocity.term[0] == 0)
    return never;
  const double slowest = falling_root(derivative(velocity), -motion, 1);
  return motion * value_at(velocity, slowest) > 0 ? never : falling_root(velocity, motion, slowest);
}

/* The fraction at which an internal driving state reverses, which switches the law's branch. */
static double reversal_within(const lanes *all, int lane) {
  const int driver = all->law->driver;
  const double branch = all->branch.lane[lane];
  if (driver == IFIT_X || branch * all->stage[STAGES - 1][driver].lane[lane] >= 0)
    return never;
  const polynomial rate = derivative(polynomial_of(all, driver, lane));
  /* A spring that stands still reverses by rounding alone, and then the moment does not matter. */
  const double travel = fabs(rate.term[0]) + fabs(value_at(rate, 0.5)) + fabs(value_at(rate, 1));
  const double negligible = 0.01; /* of the error that a step is allowed */
  if (travel < negligible * all->pass->tolerance * fabs(all->state[IFIT_INTERNAL].lane[lane]))
    return 1;
  return falling_root(rate, branch, 1);
}

bool handle_events(lanes *all, int lane, bool peaked) {
  const double turn = motion_change_within(all, lane), reversal = reversal_within(all, lane);
  const double first = turn < reversal ? turn : reversal, end = first < 1 ? first : 1;
  record_segment(all, all->law->state_count, lane);
  if (peaked && all->law->abrupt && (all->time.lane[lane] < EARLY_TIME || all->law->kink_count > 0))
    find_early_peak(all, lane, end);
  else if (peaked && all->law->driver == IFIT_X)
    find_peak(all, lane, end);
  const double released_by = release_within(all, lane, end);
  if (released_by != never) {
    queue_release(all, lane, released_by);
    return false;
  }

  /* A first rebound without friction, the usual turn, does not depend on the force. */
  const bool needs_force =
      all->notes[lane].friction > 0 || all->motion.lane[lane] < 0 || all->law->interpreted;
  const double force = turn == end && needs_force ? force_at(all, lane, end) : 0;
  const double push = push_at(all, lane, end);
  advance(all, lane, end);
  if (reversal == end)
    all->branch.lane[lane] *= -1;
  if (turn == end)
    change_motion(all, lane, force, push);
  const bool at_stop = all->time.lane[lane] >= all->stop.lane[lane];
  if (turn == end || at_stop)
    update_push(all, lane);

  /* Under a push that no longer changes, a body that stops or turns inwards stays. */
  const double motion = all->motion.lane[lane];
  if (push_is_final(all, lane) && (motion == 0 || (turn == end && motion > 0))) {
    finish_lane(all, lane, IFIT_ENDED_TOGETHER);
    ifit_outcome *outcome = all->notes[lane].outcome;
    outcome->sensitivity = outcome->cor > -nearly_released ? high_sensitivity : 0;
  } else if (all->time.lane[lane] >= TIME_LIMIT) {
    finish_lane(all, lane, IFIT_ENDED_TOGETHER);
  }
  return first != never || at_stop;
}
