/* The integrator's state: one impact to a lane, each at its own time with its own step.
 *
 * A step is taken in all lanes at once. What is rare (a turning point, the end of an impact,
 * loading the next one) is done one lane at a time. Everything here is dimensionless. */
#ifndef IFIT_SIM_LANES_LANES_H
#define IFIT_SIM_LANES_LANES_H

#include "core/wide.h"
#include "sim/engine.h"

enum { STAGES = 7 };

/* A contact that has not ended by this time never does. */
#define TIME_LIMIT 400.0

/* Until this time an abrupt force still shows its singular start. */
#define EARLY_TIME 0.3

/* Polynomials of steps, and the law evaluated somewhere along each. */
typedef struct {
  ifit_row parameter[IFIT_MAX_ROWS], branch, deepest;
  ifit_row coefficient[IFIT_MAX_STATES][IFIT_TERMS];
  ifit_row state[IFIT_MAX_STATES], rate[IFIT_MAX_STATES], force;
  unsigned shortcuts;
} probe;

/* Last steps whose moment of release is still to be found. They wait until they fill the lanes. */
typedef struct {
  probe probe;
  ifit_row low, high; /* fractions of the step that bracket the release */
  ifit_row peak;
  double start[LANES], step[LANES], work[LANES];
  ifit_outcome *outcome[LANES];
  int count;
} release_queue;

typedef struct {
  const ifit_job *job;
  ifit_outcome *outcome;
  double time_scale, push; /* the constant part of the push */
  double friction, strongest_push, strongest_pull;
  size_t next_row; /* of the push table */
  double turning_time;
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

  ifit_row parameter[IFIT_MAX_ROWS], size[IFIT_MAX_STATES];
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
  ifit_row state[IFIT_MAX_STATES], force, peak;
  ifit_row rising;    /* 1 while the force grows */
  ifit_row recording; /* 1 where the job has a path */

  /* The attempted step. stage[0] holds the rates at its start, stage[STAGES - 1] at its end. */
  ifit_row step, stage[STAGES][IFIT_MAX_STATES];
  ifit_row next[IFIT_MAX_STATES], next_force, next_hold, error[IFIT_MAX_STATES];
  ifit_row coefficient[IFIT_MAX_STATES][IFIT_TERMS];

  lane_notes notes[LANES];
  release_queue releases;
  probe probe;
} lanes;

typedef struct {
  /* Fills next, next_force, error and the later stages. */
  void (*attempt)(lanes *all);
  /* Fills `coefficient` for a range of states and of packs. */
  void (*interpolate)(lanes *all, int first_state, int end_state, int first_pack, int end_pack);
  double error_order;
  double strictness; /* multiplies the tolerance */
} method;

#define tsitouras WIDE_NAME(ifit_tsitouras)
#define rosenbrock WIDE_NAME(ifit_rosenbrock)
extern const method tsitouras, rosenbrock;

/* The rates at `state`, which lies `fraction` of the way through the step. */
WIDE_INLINE void evaluate_rates(const lanes *all, int first, int end, const ifit_row *state,
                                double fraction, ifit_row *rate, ifit_row *force) {
  all->law->evaluate(&(ifit_law_lanes){all->law, all->parameter, state, &all->branch, &all->deepest,
                                       force, rate, first, end, all->shortcuts});
  /* Without a table no push changes and a body that is held has ended, so this is the same. */
  for (int i = first; i < end && all->plain; i++) {
    rate[IFIT_X].pack[i] = state[IFIT_V].pack[i];
    rate[IFIT_V].pack[i] = all->push.pack[i] - force->pack[i];
  }
  for (int i = first; i < end && !all->plain; i++) {
    const wide time = all->time.pack[i] + fraction * all->step.pack[i];
    const wide push = all->push.pack[i] + all->push_slope.pack[i] * time;
    rate[IFIT_X].pack[i] = state[IFIT_V].pack[i];
    rate[IFIT_V].pack[i] = (push - force->pack[i]) * wide_abs(all->motion.pack[i]);
  }
}

/* Stores y0 + s (change + (1-s) (a + s (b + (1-s) c))), the form in which both methods interpolate.
 */
WIDE_INLINE void store_polynomial(lanes *all, int state, int pack, wide a, wide b, wide c) {
  ifit_row *term = all->coefficient[state];
  term[0].pack[pack] = all->state[state].pack[pack];
  term[1].pack[pack] = all->next[state].pack[pack] - all->state[state].pack[pack] + a;
  term[2].pack[pack] = b + c - a;
  term[3].pack[pack] = -b - 2 * c;
  term[4].pack[pack] = c;
}

/* Positive while the contact lasts. */
WIDE_INLINE wide hold_of(const lanes *all, const ifit_row *state, const ifit_row *force, int pack,
                         wide peak) {
  if (all->law->pulls)
    return state[IFIT_X].pack[pack];
  if (all->pass->slack == 0)
    return force->pack[pack];
  return wide_min(force->pack[pack] + all->pass->slack * peak, state[all->law->driver].pack[pack]);
}

static inline void update_kink(lanes *all, int lane) {
  if (all->law->next_kink)
    all->kink.lane[lane] =
        all->law->next_kink(all->parameter, lane, all->deepest.lane[lane], all->branch.lane[lane]);
}

static inline int row_count(const ifit_law *law) {
  return law->parameter_count + (law->in_si ? IFIT_UNIT_ROWS : 0);
}

static inline int packs_for(int lane_count) {
  return (lane_count + WIDTH - 1) / WIDTH;
}

/* start.c */
#define law_rows_at WIDE_NAME(ifit_law_rows_at)
#define start_lane WIDE_NAME(ifit_start_lane)
#define update_push WIDE_NAME(ifit_update_push)

/* The law's parameters at a speed, as it wants them. Returns the time scale. */
double law_rows_at(const ifit_contact *contact, double speed, double *parameter);

/* Puts a job in a lane, at first touch. False if its numbers are out of range. */
bool start_lane(lanes *all, int lane, const ifit_job *job, ifit_outcome *outcome);

/* Sets the push and the next stop from the lane's time and direction of motion. */
void update_push(lanes *all, int lane);

/* events.c */
#define handle_events WIDE_NAME(ifit_handle_events)
#define finish_lane WIDE_NAME(ifit_finish_lane)

/* Completes an accepted step in which something may have happened. It moves the lane on, or ends
 * its impact. Returns whether the lane's rates must be evaluated again. */
bool handle_events(lanes *all, int lane, bool peaked);

/* Writes the outcome of an impact that ends at the lane's time, and leaves the lane idle. */
void finish_lane(lanes *all, int lane, ifit_ending ending);

/* probe.c */
#define load_probe WIDE_NAME(ifit_load_probe)
#define spread_probe WIDE_NAME(ifit_spread_probe)
#define evaluate_probe WIDE_NAME(ifit_evaluate_probe)
#define resolve_releases WIDE_NAME(ifit_resolve_releases)
#define sample_path WIDE_NAME(ifit_sample_path)

/* Copies the step that `lane` has just taken into a lane of the probe. */
void load_probe(probe *target, int at, const lanes *all, int lane);

/* Copies it into the first `count` lanes of `all->probe`. */
void spread_probe(lanes *all, int lane, int count);

/* Evaluates states and force at a fraction of each step, in the first `count` lanes. */
void evaluate_probe(probe *target, const ifit_law *law, const ifit_row *fraction, int count);

/* Completes the outcomes that wait in the queue. */
void resolve_releases(lanes *all);

void sample_path(const ifit_job *job, const double *times, size_t count, ifit_moment *moments);

#endif
