/* Evaluating the law inside steps that were already taken. */
#include "sim/lanes/lanes.h"

#include <math.h>

void load_probe(probe *target, int at, const lanes *all, int lane) {
  for (int slot = 0; slot < all->law->parameter_count; slot++)
    target->parameter[slot].lane[at] = all->parameter[slot].lane[lane];
  target->branch.lane[at] = all->branch.lane[lane];
  for (int k = 0; k < all->law->state_count; k++)
    for (int j = 0; j < IFIT_TERMS; j++)
      target->coefficient[k][j].lane[at] = all->coefficient[k][j].lane[lane];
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
  law->evaluate(&(ifit_law_lanes){target->parameter, target->state, &target->branch, &target->force,
                                  target->rate, 0, packs});
}

/* Bisection, because the force can reach zero flatly, where faster methods crawl. */
static void bisect(release_queue *queue, const ifit_law *law, int halvings, ifit_row *middle) {
  const ifit_row *hold = law->pulls ? &queue->probe.state[IFIT_X] : &queue->probe.force;
  const int packs = packs_for(queue->count);
  for (int round = 0; round <= halvings; round++) {
    for (int i = 0; i < packs; i++)
      middle->pack[i] = 0.5 * (queue->low.pack[i] + queue->high.pack[i]);
    evaluate_probe(&queue->probe, law, middle, queue->count);
    for (int i = 0; i < packs; i++) {
      const wide_mask held = hold->pack[i] > 0;
      queue->low.pack[i] = wide_select(held, middle->pack[i], queue->low.pack[i]);
      queue->high.pack[i] = wide_select(held, queue->high.pack[i], middle->pack[i]);
    }
  }
}

void resolve_releases(lanes *all) {
  release_queue *queue = &all->releases;
  ifit_row found;
  bisect(queue, all->law, 1 - ilogb(all->pass->tolerance), &found);
  for (int at = 0; at < queue->count; at++) {
    ifit_outcome *outcome = queue->outcome[at];
    const double cor = -queue->probe.state[IFIT_V].lane[at];
    outcome->cor = cor > 0 ? cor : 0;
    outcome->duration = (queue->start[at] + found.lane[at] * queue->step[at]) * outcome->time_scale;
    outcome->sensitivity = sensitivity_of(queue->work[at], outcome->cor);
  }
  queue->count = 0;
}

static void load_segment(probe *target, int at, const ifit_segment *segment, int states) {
  target->branch.lane[at] = segment->branch;
  for (int k = 0; k < states; k++)
    for (int j = 0; j < IFIT_TERMS; j++)
      target->coefficient[k][j].lane[at] = segment->coefficient[k][j];
}

void sample_path(const ifit_job *job, const double *times, size_t count, ifit_moment *moments) {
  const ifit_contact *contact = job->contact;
  const ifit_law *law = contact->law;
  double parameter[IFIT_MAX_PARAMETERS];
  const double time_scale = dimensionless_at(contact, job->speed, parameter);
  const double length = job->speed * time_scale;
  const double unit[IFIT_MAX_STATES] = {length, job->speed, length * contact->gauge, length};
  probe target = {0};
  ifit_row fraction = {0};
  for (int slot = 0; slot < law->parameter_count; slot++)
    for (int i = 0; i < PACKS; i++)
      target.parameter[slot].pack[i] = wide_all(parameter[slot]);

  const ifit_segment *segment = job->path->segments, *last = segment + job->path->count - 1;
  for (size_t done = 0; done < count; done += LANES) {
    const int batch = count - done < LANES ? (int)(count - done) : LANES;
    for (int at = 0; at < batch; at++) {
      const double time = times[done + (size_t)at] / time_scale;
      while (segment < last && segment[1].start < time)
        segment++;
      load_segment(&target, at, segment, law->state_count);
      fraction.lane[at] = (time - segment->start) / segment->step;
    }
    evaluate_probe(&target, law, &fraction, batch);
    for (int at = 0; at < batch; at++) {
      ifit_moment *moment = &moments[done + (size_t)at];
      moment->force = target.force.lane[at] * (contact->mass * job->speed / time_scale);
      for (int k = 0; k < law->state_count; k++)
        moment->state[k] = target.state[k].lane[at] * unit[k];
    }
  }
}
