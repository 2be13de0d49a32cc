/* Imposed motion, one contact to a lane. All lanes take the same moves, each in its own units. */
#include "sim/imposed.h"

#include "law/program.h"
#include "sim/lanes/imposed_frame.h"
#include "sim/lanes/start.h"

#include <math.h>
#include <string.h>

/* Without times, a law that is run from its equations is driven this much more slowly than a row a
 * second. Its rates cannot be switched off by a 0, which may be a divisor. */
static const double untimed_slowness = 1e9;

static void load_lane(press *m, frame *f, int lane, const ifit_imposed_job *job) {
  const ifit_motion *motion = m->motion;
  specimens *r = &m->specimens;
  double parameter[IFIT_MAX_ROWS];
  const double speed = motion->reference_speed;
  const double time_scale = law_rows_at(job->contact, speed, parameter);
  for (int slot = 0; slot < r->law->parameter_count; slot++)
    if (!motion->timed && !r->law->interpreted && r->law->parameters[slot].unit.seconds != 0)
      parameter[slot] = 0;
  ifit_derive_rows(r->law, motion->speed / (speed * m->slowness), parameter);
  for (int slot = 0; slot < row_count(r->law); slot++)
    r->parameter[slot].lane[lane] = parameter[slot];
  const double per_length = 1 / (speed * time_scale);
  r->depth.lane[lane] = motion->depth * per_length;
  r->branch.lane[lane] = 1;
  m->per_length.lane[lane] = per_length;
  m->per_time.lane[lane] = m->slowness / time_scale;
  m->force_unit.lane[lane] = job->contact->mass * speed / time_scale;
  m->touch.lane[lane] = job->touch;
  m->platen_was.lane[lane] = motion->attached ? 0 : (motion->start - job->touch) * per_length;
  f->gives |= job->compliance != 0;
  f->compliance.lane[lane] = job->compliance * m->force_unit.lane[lane] * per_length;
  f->peak_give.lane[lane] = f->compliance.lane[lane] / r->depth.lane[lane];
  f->resistance.lane[lane] = 1;
}

static void take_move(press *m, frame *f, const ifit_move *move, ifit_row *sum) {
  specimens *r = &m->specimens;
  platen rigid;
  for (int i = 0; i < r->packs; i++) {
    r->step.pack[i] = move->duration * m->per_time.pack[i];
    rigid.position.pack[i] =
        (1 - move->slack) * (move->position - m->touch.pack[i]) * m->per_length.pack[i];
    rigid.speed.pack[i] = wide_all(move->speed / (m->motion->reference_speed * m->slowness));
  }
  ifit_row force;
  if (f->gives)
    move_with_frame(m, f, move, &rigid, &force);
  else
    try_move(m, &rigid, &force);
  if (r->law->outlasts)
    m->bond = m->next_bond;
  for (int i = 0; i < r->packs; i++) {
    sum->pack[i] += move->share * force.pack[i];
    m->platen_was.pack[i] = rigid.position.pack[i] - f->give.pack[i];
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
  frame f;
  memset(&m, 0, sizeof m);
  memset(&f, 0, sizeof f);
  m.motion = motion;
  m.specimens.law = jobs->contact->law;
  m.slowness = !motion->timed && m.specimens.law->interpreted ? untimed_slowness : 1;
  m.specimens.packs = packs_for(count);
  for (int lane = 0; lane < m.specimens.packs * WIDTH; lane++)
    load_lane(&m, &f, lane, &jobs[lane < count ? lane : 0]);
  ifit_row sum = {0};
  double from = motion->start;
  for (const ifit_move *move = motion->moves, *end = move + motion->count; move < end; move++) {
    m.moved = move->position - from;
    take_move(&m, &f, move, &sum);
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
