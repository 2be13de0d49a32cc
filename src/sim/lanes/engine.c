/* The stepping loop: chooses each lane's step, judges it, and keeps the lanes full. */
#include "sim/lanes/events.h"
#include "sim/lanes/method.h"
#include "sim/lanes/probe.h"
#include "sim/lanes/start.h"

#include <math.h>
#include <string.h>

/* A law is not smooth where a rough state is 0, or at a kink. A step across such a point can be far
 * worse than its error estimate, and the estimate can even vanish. So steps land on the point,
 * unless they are as good as on it, and the estimate of a step that touches it is inflated. */
static const double close_to_rough = 0.03, rough_inflation = 16, abrupt_inflation = 50;

/* The step control, whose factors are empirical. A step with `ratio` times the allowed error is
 * followed by one that is safety * ratio^(-1 / order) times as long. At a rough point the error
 * goes with a lower power of the step, about 2.5. */
static const double safety = 0.87, rough_safety = 0.65, rough_order = 2.5;

/* Bounds on that factor, after an accepted step and after a rejected one. */
static const double least_growth = 0.1, least_shrink = 0.05, most_shrink = 0.8;

/* An estimate can be small by chance, so growth beyond `free_growth` takes two in a row: it is at
 * most `growth_over_last` times what the last step would have allowed. */
static const double free_growth = 1.3, growth_over_last = 1.5;

/* Errors fall quickly with the distance from a rough point, so the step after one grows at least
 * so much. */
static const double leaving_growth = 1.8;

/* Rounding in the driving state, relative to it: the least error that a step can be asked for, and
 * the least motion that can be told from rest. */
static const double error_floor = 2e-15, motion_floor = 1e-12;

/* Motion below this share of the push's measure cannot lift the push. */
static const double futile_motion = 1e-4;

/* A step that gives no number, though it is this short against the time or outright, never will. */
static const double least_relative_step = 1e-9, least_step = 1e-30;

/* An abrupt force that grows by less than this factor in a step may peak within it. */
static const double near_top_growth = 1.05;

/* The first step starts at a rough point, so it goes with tolerance^(1 / rough_order). */
static const double first_step_scale = 2, longest_first_step = 0.1;

/* What the loops of a step run over. Where these are constants, the loops unroll or vanish. */
typedef struct {
  int states, watched;
} shape;

/* A watched value this small is rounding: two sides of a `min` can be equal all through loading. */
static const double watch_floor = 1e-11;

WIDE_INLINE wide without_rounding(wide value) {
  return wide_select(wide_abs(value) < watch_floor, wide_all(0), value);
}

/* Shortens a step to land on a rough point within `reach`. A point that is further off is
 * approached so that the next step can land on it. */
WIDE_INLINE wide land(wide step, wide reach, wide until_rough) {
  const double most_approach = 0.65, reach_to_spare = 0.5;
  const wide nearer = wide_min(most_approach * until_rough, until_rough - reach_to_spare * reach);
  const wide allowed = wide_select(until_rough < reach, until_rough, nearer);
  return wide_select(until_rough > close_to_rough * wide_min(step, reach), wide_min(step, allowed),
                     step);
}

/* Whether a step crosses 0, or ends within about a tenth of its own length of it. */
WIDE_INLINE wide_mask touches_zero(wide before, wide after) {
  return before * after < 0.1 * (after - before) * (after - before);
}

WIDE_INLINE void choose_step(lanes *all, shape law, int i) {
  wide step = wide_min(all->wanted_step.pack[i], all->stop.pack[i] - all->time.pack[i]);
  const wide reach = all->landing_reach.pack[i];
#pragma GCC unroll 4
  for (int k = 0; k < law.states; k++)
    if (all->law->rough >> k & 1)
      step =
          land(step, reach, wide_rough_quotient(-all->state[k].pack[i], all->stage[0][k].pack[i]));
  if (all->law->next_kink)
    step = land(step, reach,
                (all->kink.pack[i] - all->state[IFIT_X].pack[i]) / all->state[IFIT_V].pack[i]);
  for (int k = IFIT_WATCH_KINKS; k < law.watched; k++)
    step = land(step, reach, -without_rounding(all->watch[k].pack[i]) / all->watch_rate[k].pack[i]);
  all->step.pack[i] = step;
}

/* How much motion is left. Errors are measured against it, so that a slow exit is still accurate.
 */
WIDE_INLINE wide amplitude(const lanes *all, int i) {
  const wide before = wide_abs(all->state[IFIT_V].pack[i]);
  const wide acceleration = wide_abs(all->stage[0][IFIT_V].pack[i]) * all->size[IFIT_X].pack[i];
  const wide held = 1 - wide_abs(all->motion.pack[i]);
  return wide_max(before, wide_abs(all->next[IFIT_V].pack[i])) + acceleration + held;
}

/* The largest of |error| / (allowed size + rounding) over the states. Adding 0 * sum makes it NaN
 * if the step broke down. */
WIDE_INLINE wide error_ratio(const lanes *all, shape law, int i, wide allowed, wide_mask *rough) {
  const wide rounding = error_floor * wide_abs(all->state[all->law->driver].pack[i]);
  wide ratio = {0}, sum = {0};
  wide_mask touches = {0};
#pragma GCC unroll 4
  for (int k = 0; k < law.states; k++) {
    const wide before = all->state[k].pack[i], after = all->next[k].pack[i];
    const wide size = wide_max(all->size[k].pack[i], wide_abs(before));
    ratio = wide_max(
        ratio, wide_rough_quotient(wide_abs(all->error[k].pack[i]), allowed * size + rounding));
    sum += all->error[k].pack[i] + after;
    if (all->law->rough >> k & 1)
      touches |= touches_zero(before, after);
  }
  if (all->law->next_kink)
    touches |= touches_zero(all->state[IFIT_X].pack[i] - all->kink.pack[i],
                            all->next[IFIT_X].pack[i] - all->kink.pack[i]);
  for (int k = IFIT_WATCH_KINKS; k < law.watched; k++)
    touches |= touches_zero(without_rounding(all->watch[k].pack[i]),
                            without_rounding(all->next_watch[k].pack[i]));
  *rough = touches;
  const double inflation = all->law->abrupt ? abrupt_inflation : rough_inflation;
  return wide_select(touches, ratio * inflation, ratio) + 0 * sum;
}

WIDE_INLINE void adapt_step(lanes *all, int i, wide ratio, wide_mask rough, const method *how) {
  const wide step = all->step.pack[i], wanted = all->wanted_step.pack[i];
  const wide_mask accepted = ratio <= 1;
  const wide ideal = wide_select(rough, rough_safety * wide_rough_power(ratio, -1 / rough_order),
                                 safety * wide_rough_power(ratio, -1 / how->error_order));
  const wide most =
      wide_max(wide_all(free_growth),
               wide_min(wide_all(MOST_GROWTH), growth_over_last * all->last_ideal.pack[i]));
  const wide growth = wide_min(most, wide_max(wide_all(least_growth), ideal));
  const wide shrink = wide_max(wide_all(least_shrink), wide_min(wide_all(most_shrink), ideal));
  all->last_ideal.pack[i] =
      wide_select(rough, wide_all(MOST_GROWTH), wide_select(accepted, ideal, wide_all(1)));

  const wide_mask cut_short = step < wanted, failed_landing = rough & cut_short & ~accepted;
  const wide_mask leaving = rough & ~cut_short;
  /* A step that was cut short says little against the one that was wanted. */
  const wide kept = wide_min(wanted, step * ideal);
  const wide longer = wide_max(
      step * wide_select(leaving, wide_max(growth, wide_all(leaving_growth)), growth), kept);
  all->wanted_step.pack[i] =
      wide_select(accepted, longer, wide_select(failed_landing, most_shrink * step, step * shrink));
  /* The first step shows how rough the law is, and so how far a landing on the next point may
   * reach. */
  const wide learnt =
      wide_select(all->time.pack[i] == 0, rough_safety * step * ideal, wide_all(TIME_LIMIT));
  const wide reach = wide_select(rough & accepted, learnt, all->landing_reach.pack[i]);
  all->landing_reach.pack[i] = wide_select(failed_landing, step * shrink, reach);
}

/* Where the step may hold a turn, a release, a reversal of the driving state or a row of the push
 * table. */
WIDE_INLINE wide_mask may_have_event(lanes *all, int i) {
  const ifit_law *law = all->law;
  const wide motion = all->motion.pack[i], force = all->next_force.pack[i];
  const wide hold =
      hold_of(all, all->next, &all->next_force, all->next_watch, i, all->peak.pack[i]);
  all->next_hold.pack[i] = hold;
  const wide_mask slowest = (motion * all->stage[0][IFIT_V].pack[i] < 0) &
                            (motion * all->stage[STAGES - 1][IFIT_V].pack[i] > 0);
  const wide_mask near_release =
      (hold <= 0) | (wide_min(force, all->force.pack[i]) < all->near_release.pack[i]);
  return (motion * all->next[IFIT_V].pack[i] <= 0) | slowest | ((motion < 0) & near_release) |
         (all->branch.pack[i] * all->stage[STAGES - 1][law->driver].pack[i] < 0) |
         (all->step.pack[i] >= all->stop.pack[i] - all->time.pack[i]);
}

/* Whether the motion left is lost in rounding, or far too little to lift the push. */
WIDE_INLINE wide_mask is_at_rest(const lanes *all, int i, wide left, wide pressed) {
  const wide rounding = motion_floor * wide_abs(all->state[all->law->driver].pack[i]);
  return (left <
          all->pass->rest_speed + rounding + futile_motion * wide_min(wide_all(1), pressed)) &
         (all->stop.pack[i] >= TIME_LIMIT) & (all->push_slope.pack[i] == 0);
}

/* Where the force stopped growing in this step. It needs the step's polynomial. */
WIDE_INLINE wide_mask track_peak(lanes *all, int i, wide_mask accepted, wide_mask kinked) {
  const ifit_row *v = all->coefficient[IFIT_V];
  const wide step = all->step.pack[i],
             curvature = 2 * v[2].pack[i] + 6 * v[3].pack[i] + 12 * v[4].pack[i];
  const wide_mask rising = curvature < all->push_slope.pack[i] * step * step;
  const wide_mask peaked = (all->rising.pack[i] > 0) & ~rising;
  all->rising.pack[i] =
      wide_select(accepted, wide_select(rising, wide_all(1), wide_all(0)), all->rising.pack[i]);
  if (!all->law->abrupt)
    return peaked;
  /* The polynomial cannot follow an abrupt force early on or at a kink, so a step near its top is
   * searched. */
  const wide time = all->time.pack[i], force = all->force.pack[i];
  const wide_mask near_top =
      (all->next_force.pack[i] < near_top_growth * force) & (force >= all->peak.pack[i]);
  return peaked | (time == 0) | (near_top & ((time < EARLY_TIME) | kinked));
}

WIDE_INLINE void commit(lanes *all, int states, int i, wide_mask taken) {
#pragma GCC unroll 4
  for (int k = 0; k < states; k++) {
    all->state[k].pack[i] = wide_select(taken, all->next[k].pack[i], all->state[k].pack[i]);
    all->stage[0][k].pack[i] =
        wide_select(taken, all->stage[STAGES - 1][k].pack[i], all->stage[0][k].pack[i]);
  }
  all->force.pack[i] = wide_select(taken, all->next_force.pack[i], all->force.pack[i]);
  all->time.pack[i] += wide_select(taken, all->step.pack[i], wide_all(0));
}

/* After a rejected step across a kink, the secant tells the next one where to land. */
WIDE_INLINE void follow_watch(lanes *all, int watched, int i, wide_mask taken) {
  for (int k = 0; k < watched; k++) {
    const wide before = all->watch[k].pack[i], after = all->next_watch[k].pack[i];
    all->watch_rate[k].pack[i] = (after - before) / all->step.pack[i];
    all->watch[k].pack[i] = wide_select(taken, after, before);
  }
}

/* Sets of lanes, one bit each. */
typedef struct {
  unsigned eventful, peaked, resting, broken;
} flagged_lanes;

/* Accepts or rejects the attempted steps, and completes those in which nothing happened. The loops
 * are short so that the packs' long chains of latency overlap. */
WIDE_INLINE flagged_lanes judge(lanes *all, shape law, int packs, const method *how) {
  const ifit_pass *pass = all->pass;
  wide ratio[PACKS];
  wide_mask rough[PACKS], resting[PACKS];
  for (int i = 0; i < packs; i++) {
    const wide left = amplitude(all, i);
    const wide pressed = wide_max(all->push.pack[i], wide_all(0)) * all->size[IFIT_X].pack[i];
    const wide allowed = pass->tolerance * how->strictness * wide_min(wide_all(1), left + pressed);
    ratio[i] = error_ratio(all, law, i, allowed, &rough[i]);
    resting[i] = is_at_rest(all, i, left, pressed);
  }
  for (int i = 0; i < packs; i++)
    adapt_step(all, i, ratio[i], rough[i], how);
  if (pass->find_peak)
    how->interpolate(all, IFIT_V, IFIT_V + 1, 0, packs);

  flagged_lanes found = {0};
  for (int i = 0; i < packs; i++) {
    const wide_mask accepted = ratio[i] <= 1;
    const wide_mask peaked =
        pass->find_peak ? track_peak(all, i, accepted,
                                     law.watched > IFIT_WATCH_KINKS ? rough[i] : (wide_mask){0})
                        : (wide_mask){0};
    const wide_mask special = may_have_event(all, i) | peaked;
    const wide_mask recorded = accepted & ~special & (all->recording.pack[i] > 0);
    all->peak.pack[i] = wide_max(all->force.pack[i], all->peak.pack[i]);
    if (wide_where((accepted & special) | recorded))
      how->interpolate(all, 0, law.states, i, i + 1);
    for (unsigned rest = wide_where(recorded); rest; rest &= rest - 1)
      record_segment(all, law.states, i * WIDTH + __builtin_ctz(rest));
    found.peaked |= wide_where(peaked) << i * WIDTH;
    found.eventful |= wide_where(accepted & special) << i * WIDTH;
    found.resting |= wide_where(accepted & resting[i]) << i * WIDTH;
    const wide_mask tiny = all->step.pack[i] < least_relative_step * all->time.pack[i] + least_step;
    found.broken |= wide_where(tiny & ~(ratio[i] >= 0)) << i * WIDTH;
    commit(all, law.states, i, accepted & ~special);
    follow_watch(all, law.watched, i, accepted & ~special);
  }
  return found;
}

WIDE_INLINE flagged_lanes step_packs(lanes *all, shape law, int packs, const method *how) {
  for (int i = 0; i < packs; i++)
    choose_step(all, law, i);
  how->attempt(all);
  all->round++;
  return judge(all, law, packs, how);
}

/* With one pack as a constant, its numbers stay in registers. */
WIDE_INLINE flagged_lanes step_with(lanes *all, shape law, const method *how) {
  return all->packs == 1 ? step_packs(all, law, 1, how) : step_packs(all, law, all->packs, how);
}

static flagged_lanes take_step(lanes *all, const method *how) {
  const shape law = {all->law->state_count, watch_count(all->law)};
  if (law.states == 2)
    return law.watched ? step_with(all, (shape){2, law.watched}, how)
                       : step_with(all, (shape){2, 0}, how);
  if (law.states == 3 && !law.watched)
    return step_with(all, (shape){3, 0}, how);
  if (law.states == 4 && !law.watched)
    return step_with(all, (shape){4, 0}, how);
  return step_with(all, law, how);
}

/* Evaluates the starting rates again in the packs that hold any of these lanes. */
static void refresh(lanes *all, unsigned stale) {
  ifit_row rate[IFIT_MAX_STATES], force, watch[IFIT_WATCH_ROWS];
  for (int end = 0; end < PACKS; end++) {
    const int first = end;
    while (end < PACKS && stale >> end * WIDTH & ((1U << WIDTH) - 1))
      end++;
    if (end > first)
      evaluate_rates(all, first, end, all->state, 0, rate, &force, watch);
  }
  for (; stale; stale &= stale - 1) {
    const int lane = __builtin_ctz(stale);
    all->force.lane[lane] = force.lane[lane];
    for (int k = 0; k < all->law->state_count; k++)
      all->stage[0][k].lane[lane] = rate[k].lane[lane];
    for (int k = 0; k < watch_count(all->law); k++) {
      all->watch[k].lane[lane] = watch[k].lane[lane];
      all->watch_rate[k].lane[lane] = 0;
    }
  }
}

static unsigned common_shortcuts(const lanes *all) {
  unsigned common = ~0U;
  for (unsigned rest = all->busy; rest && common; rest &= rest - 1)
    common &= all->notes[__builtin_ctz(rest)].shortcuts;
  return common;
}

/* Ends the impacts that have used up their steps, and notes when the next one can have. */
static void enforce_budget(lanes *all) {
  all->earliest_deadline = all->round + all->pass->most_steps;
  for (unsigned rest = all->busy; rest; rest &= rest - 1) {
    const int lane = __builtin_ctz(rest);
    const lane_notes *notes = &all->notes[lane];
    const unsigned deadline = notes->first_round + all->pass->most_steps + notes->extra_steps;
    if (all->round >= deadline)
      finish_lane(all, lane, IFIT_GAVE_UP);
    else if (deadline < all->earliest_deadline)
      all->earliest_deadline = deadline;
  }
}

/* Clears what idle lanes read before anything has written it. */
static void clear_lanes(lanes *all, const ifit_law *law) {
  const size_t states = (size_t)law->state_count * sizeof(ifit_row);
  const size_t watched = (size_t)watch_count(law) * sizeof(ifit_row);
  memset(all, 0, offsetof(lanes, releases.probe));
  clear_probe(&all->releases.probe, law);
  memset(all->parameter, 0, (size_t)row_count(law) * sizeof(ifit_row));
  memset(all->size, 0, states);
  memset(all->state, 0, states);
  memset(all->stage[0], 0, states);
  memset(all->watch, 0, watched);
  memset(all->watch_rate, 0, watched);
}

static void integrate(const ifit_job *jobs, const unsigned *indices, size_t count,
                      const ifit_pass *pass, ifit_outcome *outcomes) {
  const method *how = pass->stiff ? &rosenbrock : &tsitouras;
  lanes all;
  clear_lanes(&all, jobs->contact->law);
  all.law = jobs->contact->law;
  all.pass = pass;
  all.plain = true;
  all.first_step =
      fmin(longest_first_step, first_step_scale * pow(pass->tolerance, 1 / rough_order));

  const unsigned every = ~0U >> (32 - LANES);
  unsigned stale = 0;
  for (size_t started = 0;;) {
    while (all.busy != every && started < count) {
      const int lane = __builtin_ctz(~all.busy);
      const unsigned index = indices[started++];
      all.busy |= 1U << lane;
      stale |= 1U << lane;
      if (!start_lane(&all, lane, &jobs[index], &outcomes[index]))
        finish_lane(&all, lane, IFIT_GAVE_UP);
    }
    if (!all.busy)
      break;
    if (stale & all.busy) {
      all.shortcuts = common_shortcuts(&all);
      refresh(&all, stale & all.busy);
    }
    stale = 0;

    all.packs = packs_for(32 - __builtin_clz(all.busy));
    const flagged_lanes found = take_step(&all, how);
    for (unsigned rest = found.eventful & all.busy; rest; rest &= rest - 1) {
      const int lane = __builtin_ctz(rest);
      stale |= (unsigned)handle_events(&all, lane, found.peaked >> lane & 1) << lane;
    }
    for (unsigned rest = found.resting & all.busy; rest; rest &= rest - 1)
      finish_lane(&all, __builtin_ctz(rest), IFIT_ENDED_TOGETHER);
    for (unsigned rest = found.broken & all.busy; rest; rest &= rest - 1)
      finish_lane(&all, __builtin_ctz(rest), IFIT_GAVE_UP);
    if (all.round >= all.earliest_deadline)
      enforce_budget(&all);
  }
  if (all.releases.count > 0)
    resolve_releases(&all);
}

const ifit_engine WIDE_NAME(ifit_engine) = {integrate, sample_path};
