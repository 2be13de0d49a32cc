#include "sim/lanes/probe.h"

#include "sim/lanes/start.h"

#include <math.h>
#include <string.h>

enum { MOST_BISECTIONS = 50 }; /* these reach double precision */

/* The share of the tolerance that finding the moment of release may use up. */
static const double root_share = 0.1;

/* An empirical weight that turns a magnification of errors into a sensitivity. */
static const double sensitivity_weight = 0.3;

/* These stand for 0 in divisors. */
static const double unknown_hold = 1e-280, least_change = 1e-300, least_cor = 1e-9;

void clear_probe(probe *target, const ifit_law *law) {
  memset(target->parameter, 0, (size_t)row_count(law) * sizeof(ifit_row));
  memset(target->coefficient, 0, (size_t)law->state_count * sizeof *target->coefficient);
  target->branch = target->deepest = (ifit_row){0};
  target->shortcuts = 0;
}

void load_probe(probe *target, int at, const lanes *all, int lane) {
  for (int slot = 0; slot < row_count(all->law); slot++)
    target->parameter[slot].lane[at] = all->parameter[slot].lane[lane];
  target->shortcuts = (at == 0 ? ~0U : target->shortcuts) & all->notes[lane].shortcuts;
  target->branch.lane[at] = all->branch.lane[lane];
  target->deepest.lane[at] = all->deepest.lane[lane];
  for (int k = 0; k < all->law->state_count; k++)
    for (int j = 0; j < IFIT_TERMS; j++)
      target->coefficient[k][j].lane[at] = all->coefficient[k][j].lane[lane];
}

void spread_probe(lanes *all, int lane, int count) {
  probe *target = &all->probe;
  target->shortcuts = all->notes[lane].shortcuts;
  for (int i = 0; i < packs_for(count); i++) {
    for (int slot = 0; slot < row_count(all->law); slot++)
      target->parameter[slot].pack[i] = wide_all(all->parameter[slot].lane[lane]);
    target->branch.pack[i] = wide_all(all->branch.lane[lane]);
    target->deepest.pack[i] = wide_all(all->deepest.lane[lane]);
    for (int k = 0; k < all->law->state_count; k++)
      for (int j = 0; j < IFIT_TERMS; j++)
        target->coefficient[k][j].pack[i] = wide_all(all->coefficient[k][j].lane[lane]);
  }
}

static void evaluate_force(probe *target, const ifit_law *law, int packs) {
  law->evaluate(&(ifit_law_lanes){law, target->parameter, target->state, &target->branch,
                                  &target->deepest, &target->force, target->rate, 0, packs,
                                  target->shortcuts, law->outlasts ? target->watch : NULL});
}

void evaluate_probe(probe *target, const ifit_law *law, const ifit_row *fraction, int count) {
  const int packs = packs_for(count);
  for (int k = 0; k < law->state_count; k++)
    for (int i = 0; i < packs; i++) {
      const ifit_row *term = target->coefficient[k];
      const wide s = fraction->pack[i], s2 = s * s;
      const wide high = term[2].pack[i] + term[3].pack[i] * s + term[4].pack[i] * s2;
      target->state[k].pack[i] = term[0].pack[i] + term[1].pack[i] * s + high * s2;
    }
  evaluate_force(target, law, packs);
}

static wide queued_hold(const lanes *all, int pack) {
  const release_queue *queue = &all->releases;
  return hold_of(all, queue->probe.state, &queue->probe.force, queue->probe.watch, pack,
                 queue->peak.pack[pack]);
}

/* Bisection, because the force can reach zero flatly, where faster methods crawl. Once the force is
 * straight enough, a secant finishes, which also makes the root smooth in the parameters. It leaves
 * the probe at the root. */
static void bisect(lanes *all, ifit_row *root) {
  release_queue *queue = &all->releases;
  const int packs = packs_for(queue->count);
  ifit_row above, below;
  wide_mask open[PACKS];
  for (int i = 0; i < packs; i++) {
    above.pack[i] = wide_all(unknown_hold);
    below.pack[i] = -above.pack[i];
    open[i] = wide_all(0) == 0;
  }
  unsigned unsettled = ~0U >> (32 - queue->count);
  for (int round = 0; round < MOST_BISECTIONS && unsettled; round++) {
    for (int i = 0; i < packs; i++)
      root->pack[i] = 0.5 * (queue->low.pack[i] + queue->high.pack[i]);
    evaluate_probe(&queue->probe, all->law, root, queue->count);
    for (int i = 0; i < packs; i++) {
      const wide hold = queued_hold(all, i), a = above.pack[i], b = below.pack[i];
      const wide width = queue->high.pack[i] - queue->low.pack[i];
      const wide_mask held = open[i] & (hold > 0), free = open[i] & ~held;
      queue->low.pack[i] = wide_select(held, root->pack[i], queue->low.pack[i]);
      queue->high.pack[i] = wide_select(free, root->pack[i], queue->high.pack[i]);
      above.pack[i] = wide_select(held, hold, a);
      below.pack[i] = wide_select(free, hold, b);
      /* A flat root can look straight from its two sides, so a bend is assumed as well. */
      const wide bend = wide_min(wide_abs(2 * hold - a - b) / (a - b), wide_all(1)) + width;
      open[i] &= bend * width > root_share * all->pass->tolerance;
      unsettled &= ~(wide_where(~open[i]) << i * WIDTH);
    }
  }
  for (int i = 0; i < packs; i++) {
    const wide share = above.pack[i] / (above.pack[i] - below.pack[i]);
    root->pack[i] = queue->low.pack[i] + share * (queue->high.pack[i] - queue->low.pack[i]);
  }
  evaluate_probe(&queue->probe, all->law, root, queue->count);
}

/* A state that relaxes fast carries its whole allowed error at every step, however small it has
 * become. Adds what that does to the hold. */
static void add_relaxing_drift(lanes *all, const ifit_row *root, const ifit_row *at_root,
                               double nudge, ifit_row *drift) {
  release_queue *queue = &all->releases;
  const int packs = packs_for(queue->count);
  for (int k = IFIT_INTERNAL; k < all->law->state_count; k++) {
    evaluate_probe(&queue->probe, all->law, root, queue->count);
    for (int i = 0; i < packs; i++)
      queue->probe.state[k].pack[i] += nudge;
    evaluate_force(&queue->probe, all->law, packs);
    for (int i = 0; i < packs; i++)
      drift->pack[i] += wide_abs(queued_hold(all, i) - at_root->pack[i]);
  }
}

/* The fraction of a step by which the release moves, for each relative error in the states. It is
 * large where spring and damper all but cancel, or where the force only grazes zero. */
static void measure_drift(lanes *all, const ifit_row *root, ifit_row *drift) {
  release_queue *queue = &all->releases;
  const int packs = packs_for(queue->count);
  const double nudge = 1e-3;
  ifit_row at_root, earlier;
  for (int i = 0; i < packs; i++) {
    at_root.pack[i] = queued_hold(all, i);
    earlier.pack[i] = root->pack[i] - nudge;
    queue->probe.state[all->law->driver].pack[i] *= 1 + nudge;
  }
  evaluate_force(&queue->probe, all->law, packs);
  for (int i = 0; i < packs; i++)
    drift->pack[i] = queued_hold(all, i) - at_root.pack[i];
  for (int i = 0; i < packs; i++)
    queue->probe.state[IFIT_V].pack[i] *= 1 + nudge;
  evaluate_force(&queue->probe, all->law, packs);
  for (int i = 0; i < packs; i++)
    drift->pack[i] =
        wide_abs(drift->pack[i]) + wide_abs(queued_hold(all, i) - at_root.pack[i] - drift->pack[i]);
  if (all->law->relaxes)
    add_relaxing_drift(all, root, &at_root, nudge, drift);
  evaluate_probe(&queue->probe, all->law, &earlier, queue->count);
  for (int i = 0; i < packs; i++)
    drift->pack[i] /= wide_abs(queued_hold(all, i) - at_root.pack[i]) + least_change;
}

void resolve_releases(lanes *all) {
  release_queue *queue = &all->releases;
  ifit_row root = {0}, drift = {0};
  bisect(all, &root);
  const ifit_row exit_speed = queue->probe.state[IFIT_V], exit_depth = queue->probe.state[IFIT_X];
  if (all->pass->weighs_release)
    measure_drift(all, &root, &drift);
  for (int at = 0; at < queue->count; at++) {
    ifit_outcome *outcome = queue->outcome[at];
    const double time = queue->start[at] + root.lane[at] * queue->step[at];
    outcome->cor = exit_speed.lane[at] < 0 ? -exit_speed.lane[at] : 0;
    outcome->last_compression =
        all->law->pulls && !all->law->outlasts ? 0 : exit_depth.lane[at] * queue->length[at];
    outcome->duration = time * outcome->time_scale;
    outcome->sensitivity += sensitivity_weight * drift.lane[at] * queue->step[at] / time;
    /* An error in the energy, which grows with the work of outside forces, moves a slow exit most.
     */
    if (queue->work[at] > 0 || can_stick(all->law))
      outcome->sensitivity +=
          sensitivity_weight * (1 + queue->work[at]) / (outcome->cor + least_cor);
  }
  queue->count = 0;
}

typedef struct {
  const double *times, *unit;
  double rate; /* makes a time dimensionless */
  const ifit_segment *last;
  ifit_moment *moments;
} sampling;

/* Sets lanes of the probe to times along a path, and moments to the same states in SI. `segment`
 * is that of an earlier time, and the last time's is returned. */
WIDE_INLINE const ifit_segment *place_along(probe *target, const ifit_segment *segment,
                                            const sampling *s, int states, size_t first,
                                            int count) {
  for (int at = 0; at < count; at++) {
    const double time = s->times[first + (size_t)at] * s->rate;
    while (segment < s->last && segment[1].start < time)
      segment++;
    const double f = (time - segment->start) / segment->step;
    target->branch.lane[at] = segment->branch;
    target->deepest.lane[at] = segment->deepest;
#pragma GCC unroll 4
    for (int k = 0; k < states; k++) {
      const double *term = segment->coefficient[k];
      const double value = term[0] + f * (term[1] + f * (term[2] + f * (term[3] + f * term[4])));
      target->state[k].lane[at] = value;
      s->moments[first + (size_t)at].state[k] = value * s->unit[k];
    }
  }
  return segment;
}

void sample_path(const ifit_job *job, const double *times, size_t count, ifit_moment *moments) {
  const ifit_contact *contact = job->contact;
  const ifit_law *law = contact->law;
  double parameter[IFIT_MAX_ROWS];
  const double time_scale = law_rows_at(contact, job->speed, parameter);
  double unit[IFIT_MAX_STATES] = {0};
  for (int k = 0; k < law->state_count; k++)
    unit[k] = ifit_state_unit(contact, k, job->speed, time_scale);
  probe target;
  target.shortcuts = 0;
  target.branch = target.deepest = (ifit_row){0};
  memset(target.state, 0, (size_t)law->state_count * sizeof(ifit_row));
  for (int slot = 0; slot < row_count(law); slot++)
    for (int i = 0; i < PACKS; i++)
      target.parameter[slot].pack[i] = wide_all(parameter[slot]);

  const double force_unit = contact->mass * job->speed / time_scale;
  const ifit_segment *segment = job->path->segments;
  const sampling s = {times, unit, 1 / time_scale, segment + job->path->count - 1, moments};
  for (size_t done = 0; done < count; done += LANES) {
    const int batch = count - done < LANES ? (int)(count - done) : LANES, states = law->state_count;
    /* With the usual counts as constants, the loop over the states unrolls. */
    if (states == 3)
      segment = place_along(&target, segment, &s, 3, done, batch);
    else if (states == 4)
      segment = place_along(&target, segment, &s, 4, done, batch);
    else
      segment = place_along(&target, segment, &s, states, done, batch);
    evaluate_force(&target, law, packs_for(batch));
    for (int at = 0; at < batch; at++)
      moments[done + (size_t)at].force = target.force.lane[at] * force_unit;
  }
}
