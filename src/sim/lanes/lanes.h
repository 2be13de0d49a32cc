/* The integrator's state: one impact to a lane, each at its own time with its own step.
 *
 * A step is taken in all lanes at once. What is rare (a turning point, the end of an impact,
 * loading the next one) is done one lane at a time.
 *
 * Everything here is dimensionless. With the impact speed v0 and the law's time scale T, time is in
 * T, length in v0 T and force in m v0 / T. The equation in sim/impact.h then reads
 *
 *   x' = v,   v' = push + push_slope t - force(x, v, z),   x(0) = 0,  v(0) = 1. */
#ifndef IFIT_SIM_LANES_LANES_H
#define IFIT_SIM_LANES_LANES_H

#include "core/wide.h"
#include "sim/engine.h"

enum { STAGES = 7 };

/* A contact that has not ended by this time never does. */
#define TIME_LIMIT 400.0

/* Until this time an abrupt force still shows its singular start. */
#define EARLY_TIME 0.3

/* The most by which a step may be longer than the one before. */
#define MOST_GROWTH 4.0

/* Polynomials of steps, and the law evaluated somewhere along each. */
typedef struct {
  ifit_row parameter[IFIT_MAX_ROWS], branch, deepest;
  ifit_row coefficient[IFIT_MAX_STATES][IFIT_TERMS];
  ifit_row state[IFIT_MAX_STATES], rate[IFIT_MAX_STATES], force, watch[IFIT_WATCH_ROWS];
  unsigned shortcuts;
} probe;

/* Last steps whose moment of release is still to be found. They wait until they fill the lanes. */
typedef struct {
  ifit_row low, high; /* fractions of the step that bracket the release */
  ifit_row peak;
  double start[LANES], step[LANES], work[LANES], length[LANES];
  ifit_outcome *outcome[LANES];
  int count;
  probe probe;
} release_queue;

/* What a lane needs only at events, and so does not keep in rows. */
typedef struct {
  const ifit_job *job;
  ifit_outcome *outcome;
  double time_scale, push; /* the constant part of the push */
  double friction, strongest_push, strongest_pull;
  size_t next_row; /* of the push table */
  double turning_time;
  double most_hold; /* at a turning point, of a law that can stick */
  unsigned first_round, extra_steps, shortcuts;
} lane_notes;

typedef struct {
  const ifit_law *law;
  const ifit_pass *pass;
  int packs;      /* those that hold any impact */
  unsigned busy;  /* bit i: lane i holds one */
  unsigned round; /* steps attempted so far, in every lane alike */
  unsigned earliest_deadline;
  unsigned shortcuts; /* that all busy lanes allow */
  bool plain;         /* no job so far has had a push table */
  double first_step;

  /* The outside acceleration is push + push_slope t until `stop`, and includes friction. */
  ifit_row push, push_slope, stop;
  ifit_row near_release; /* below this force, steps are searched for a brief release */
  ifit_row branch;       /* sign of the driving state's rate */
  ifit_row motion;       /* sign of the velocity; 0 while friction holds the body */
  ifit_row deepest;      /* compression at a turning point so far */
  ifit_row kink;         /* the compression at which the law is next not smooth, if it says */
  ifit_row time, wanted_step;
  ifit_row landing_reach; /* the longest step that may land on a rough point */
  ifit_row last_ideal;    /* the growth that the last step would have allowed */
  ifit_row force, peak;
  ifit_row rising;    /* 1 while the force grows */
  ifit_row recording; /* 1 where the job has a path */

  ifit_row step, next_force, next_hold; /* of the attempted step */
  lane_notes notes[LANES];
  release_queue releases;

  /* From the queue's probe on there is room for the largest law, and only what is used is cleared.
   */
  ifit_row parameter[IFIT_MAX_ROWS], size[IFIT_MAX_STATES], state[IFIT_MAX_STATES];
  /* stage[0] holds the rates at the attempted step's start, stage[STAGES - 1] at its end. */
  ifit_row stage[STAGES][IFIT_MAX_STATES], next[IFIT_MAX_STATES], error[IFIT_MAX_STATES];
  ifit_row coefficient[IFIT_MAX_STATES][IFIT_TERMS];
  /* What the law gives to watch at both ends, and the rate of each by the last attempt's secant. */
  ifit_row watch[IFIT_WATCH_ROWS], next_watch[IFIT_WATCH_ROWS], watch_rate[IFIT_WATCH_ROWS];
  probe probe;
} lanes;

/* Whether the law's own pull can keep the bodies together. */
static inline bool can_stick(const ifit_law *law) {
  return law->pulls && law->interpreted;
}

static inline int watch_count(const ifit_law *law) {
  return law->outlasts || law->kink_count > 0 ? IFIT_WATCH_KINKS + law->kink_count : 0;
}

/* Positive while the contact lasts. */
WIDE_INLINE wide hold_of(const lanes *all, const ifit_row *state, const ifit_row *force,
                         const ifit_row *watch, int pack, wide peak) {
  if (all->law->pulls)
    return (all->law->outlasts ? &watch[IFIT_WATCH_RELEASE] : &state[IFIT_X])->pack[pack];
  /* Equations need not give a pull where a step overshoots x = 0. */
  if (all->pass->slack == 0 && !all->law->interpreted)
    return force->pack[pack];
  return wide_min(force->pack[pack] + all->pass->slack * peak, state[all->law->driver].pack[pack]);
}

static inline void update_kink(lanes *all, int lane) {
  if (all->law->next_kink)
    all->kink.lane[lane] =
        all->law->next_kink(all->parameter, lane, all->deepest.lane[lane], all->branch.lane[lane]);
}

/* Adds the attempted step, whose polynomials are ready, to a lane's path if it has one. */
WIDE_INLINE void record_segment(const lanes *all, int states, int lane) {
  ifit_path *path = all->notes[lane].job->path;
  if (!path || path->count++ >= path->capacity)
    return;
  ifit_segment *restrict segment = &path->segments[path->count - 1];
  segment->start = all->time.lane[lane];
  segment->step = all->step.lane[lane];
  segment->branch = all->branch.lane[lane];
  segment->deepest = all->deepest.lane[lane];
  for (int k = 0; k < states; k++)
    for (int j = 0; j < IFIT_TERMS; j++)
      segment->coefficient[k][j] = all->coefficient[k][j].lane[lane];
}

static inline int row_count(const ifit_law *law) {
  return law->parameter_count + law->extra_rows;
}

static inline int packs_for(int lane_count) {
  return (lane_count + WIDTH - 1) / WIDTH;
}

#endif
