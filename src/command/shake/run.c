#include "command/shake/run.h"

#include "command/motion.h"
#include "core/parallel.h"
#include "sim/plate/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A run reports its progress in so many ticks, and looks for an interruption this often. */
enum { TICKS = 100, FLIGHTS_BETWEEN_LOOKS = 1024 };

/* The generated plate's alpha is measured on so many states, 2^ALPHA_LEVEL steps apart. */
enum { ALPHA_LEVEL = 6, ALPHA_SAMPLES = 1 << 20 };

/* The default time limit has room for flights this many times as long as memoryless ones. */
static const double flight_allowance = 3;

/* Steps are counted in a double. */
static const double most_steps = 0x1p52;

/* No flight starts much more than this many sigma_w downwards. */
static const double slowest_start = -4;

/* A thread's own. Neighbouring runs mostly share their plate and their reference. */
typedef struct {
  ifit_plate plate;
  double alpha_measured, cor;
  ifit_memoryless reference; /* for that cor */
  ifit_tally tally;
} workspace;

ifit_ball_rules ifit_shake_rules(const ifit_shake_run *run, const ifit_plate *plate) {
  return (ifit_ball_rules){plate, run->restitution, pow(plate->sigma.speed, 2) / run->lambda,
                           IFIT_PLATE_LEVELS - 1, run->sticking};
}

/* Gives a run its memoryless reference, and from that its lambda or its control parameter. */
static bool prepare(const ifit_shaking *shaking, ifit_shake_run *run, workspace *space,
                    ifit_error *error) {
  if (space->plate.tau_corr != run->tau_corr) {
    ifit_plate_build(&space->plate, run->tau_corr);
    space->alpha_measured = ifit_plate_alpha(
        ifit_measure_sigma(&space->plate, shaking->seed, ALPHA_LEVEL, ALPHA_SAMPLES));
  }
  if ((space->reference.mean == 0 || space->cor != run->cor) &&
      !ifit_memoryless_solve(&run->restitution, &space->reference, error))
    return ifit_fail_at(error, "%s", shaking->common.from ? "--from" : "--set");
  space->cor = run->cor;
  run->alpha_measured = space->alpha_measured;
  run->reference = space->reference;
  const double control_per_lambda = run->reference.mean / ifit_plate_alpha(space->plate.sigma);
  if (run->control > 0)
    run->lambda = run->control / control_per_lambda;
  else
    run->control = run->lambda * control_per_lambda;
  run->first_bin = slowest_start;
  run->bin_width = (run->reference.fastest - slowest_start) / IFIT_SPEED_BINS;
  return true;
}

static double last_step(const ifit_shake_work *work, const ifit_shake_run *run) {
  const double flight =
      2 * run->lambda * run->reference.mean / ifit_plate_sigma(run->tau_corr).speed;
  const double time = work->until > 0
                          ? work->until / ifit_shake_time_unit(run)
                          : work->sticking_time + flight_allowance * work->flights * flight;
  return fmin(most_steps, fmax(1, round(time / IFIT_PLATE_STEP)));
}

static void start_tally(ifit_tally *tally, const ifit_shake_run *run, ifit_range measured,
                        double sigma_w) {
  const double per_speed = sigma_w / ifit_shake_speed_unit(run);
  memset(tally, 0, sizeof *tally);
  tally->first_bin = run->first_bin * sigma_w;
  tally->bin_width = run->bin_width * sigma_w;
  tally->slowest_known = measured.low * per_speed;
  tally->fastest_known = measured.high * per_speed;
}

static void simulate(const ifit_shake_work *work, uint64_t seed, ifit_shake_run *run,
                     workspace *space, ifit_progress *progress) {
  const ifit_ball_rules rules = ifit_shake_rules(run, &space->plate);
  const double until = last_step(work, run);
  const uint64_t wanted = (uint64_t)work->flights;
  ifit_tally *tally = &space->tally;
  start_tally(tally, run, work->measured, space->plate.sigma.speed);
  ifit_ball ball = ifit_ball_start(&space->plate, seed);
  int ticks = 0;
  while (tally->flights < wanted && ball.steps < until && !ifit_should_stop(progress)) {
    ifit_ball_flight flight;
    for (int i = 0; i < FLIGHTS_BETWEEN_LOOKS && tally->flights < wanted &&
                    ifit_ball_advance(&ball, &rules, until, &flight);
         i++)
      ifit_tally_add(tally, &flight);
    const double share = fmax((double)tally->flights / work->flights, ball.steps / until);
    for (; ticks < (int)(TICKS * share); ticks++)
      ifit_progress_task_done(progress);
  }
  if (tally->flights == wanted)
    run->ending = IFIT_SHAKE_ALL_FLOWN;
  else
    run->ending = ball.steps >= until ? IFIT_SHAKE_OUT_OF_TIME : IFIT_SHAKE_INTERRUPTED;
  run->ball = ball;
  run->flights = (double)tally->flights;
  ifit_tally_summarise(tally, &run->statistics);
}

typedef struct {
  const ifit_shaking *shaking;
  const ifit_shake_work *work;
  ifit_progress progress;
  atomic_bool failed;
  ifit_error *error; /* for the first run that fails */
} shakes;

static void take_runs(void *context, ifit_shared_loop *loop) {
  shakes *all = context;
  workspace *space = calloc(1, sizeof *space);
  for (size_t i = 0; ifit_next_index(loop, &i);) {
    ifit_error problem;
    if (ifit_should_stop(&all->progress))
      continue;
    if (space ? prepare(all->shaking, &all->work->runs[i], space, &problem)
              : ifit_no_memory(&problem)) {
      simulate(all->work, all->shaking->seed, &all->work->runs[i], space, &all->progress);
      continue;
    }
    all->progress.stopped = true;
    if (!atomic_exchange(&all->failed, true))
      ifit_error_set(all->error, problem.status, "%s", problem.message);
  }
  free(space);
}

bool ifit_run_shakes(const ifit_shaking *shaking, const ifit_shake_work *work, ifit_error *error) {
  shakes all = {shaking, work, .error = error};
  ifit_begin_single_stage(&all.progress, work->listener, "shaking", TICKS * (int)work->count);
  ifit_parallel_share(work->count > 1 ? shaking->common.threads : 1, work->count, take_runs, &all);
  return !all.failed;
}
