/* Running the balls of `shake`, each on one thread. */
#include "command/shake/shaking.h"

#include "io/json.h"
#include "result/json_result.h"
#include "sim/plate/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 100, FLIGHTS_BETWEEN_LOOKS = 1024, ALPHA_LEVEL = 6, ALPHA_SAMPLES = 1 << 20 };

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
                           IFIT_PLATE_LEVELS - 1};
}

static bool prepare(const ifit_shaking *shaking, ifit_shake_run *run, workspace *work,
                    ifit_error *error) {
  if (work->plate.tau_corr != run->tau_corr) {
    ifit_plate_build(&work->plate, run->tau_corr);
    work->alpha_measured = ifit_plate_alpha(
        ifit_measure_sigma(&work->plate, shaking->seed, ALPHA_LEVEL, ALPHA_SAMPLES));
  }
  if ((work->reference.mean == 0 || work->cor != run->cor) &&
      !ifit_memoryless_solve(&run->restitution, &work->reference, error))
    return ifit_fail_at(error, "%s", shaking->common.from ? "--from" : "--set");
  work->cor = run->cor;
  run->alpha_measured = work->alpha_measured;
  run->reference = work->reference;
  const double control_per_lambda = run->reference.mean / ifit_plate_alpha(work->plate.sigma);
  if (run->control > 0)
    run->lambda = run->control / control_per_lambda;
  else
    run->control = run->lambda * control_per_lambda;
  run->first_bin = slowest_start;
  run->bin_width = (run->reference.fastest - slowest_start) / IFIT_SPEED_BINS;
  return true;
}

/* By default there is ample time for memoryless flights, and then some for a ball that sticks. */
static double last_step(const ifit_shaking *shaking, const ifit_shake_run *run) {
  const double flight =
      2 * run->lambda * run->reference.mean / ifit_plate_sigma(run->tau_corr).speed;
  const double time = shaking->until > 0 ? shaking->until / ifit_shake_time_unit(run)
                                         : shaking->patience + 3 * shaking->flights * flight;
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

static void simulate(const ifit_shaking *shaking, ifit_shake_run *run, workspace *work,
                     ifit_progress *progress) {
  const ifit_ball_rules rules = ifit_shake_rules(run, &work->plate);
  const double until = last_step(shaking, run);
  const uint64_t wanted = (uint64_t)shaking->flights;
  ifit_tally *tally = &work->tally;
  start_tally(tally, run, shaking->common.measured, work->plate.sigma.speed);
  ifit_ball ball = ifit_ball_start(&work->plate, shaking->seed);
  int ticks = 0;
  while (tally->flights < wanted && ball.steps < until && !ifit_should_stop(progress)) {
    ifit_ball_flight flight;
    for (int i = 0; i < FLIGHTS_BETWEEN_LOOKS && tally->flights < wanted &&
                    ifit_ball_advance(&ball, &rules, until, &flight);
         i++)
      ifit_tally_add(tally, &flight);
    const double share = fmax((double)tally->flights / shaking->flights, ball.steps / until);
    for (; ticks < (int)(TICKS * share); ticks++)
      ifit_progress_task_done(progress);
  }
  run->ending = tally->flights == wanted ? IFIT_SHAKE_ALL_FLOWN
                : ball.steps >= until    ? IFIT_SHAKE_OUT_OF_TIME
                                         : IFIT_SHAKE_INTERRUPTED;
  run->ball = ball;
  run->flights = (double)tally->flights;
  ifit_tally_summarise(tally, &run->statistics);
}

static bool run_all(ifit_shaking *shaking, const ifit_options *options, ifit_error *error) {
  ifit_progress progress;
  ifit_prediction_track(&progress, options, "shaking", TICKS * (int)shaking->count);
  bool failed = false;
#pragma omp parallel num_threads(shaking->common.threads) if (shaking->count > 1)
  {
    workspace *work = calloc(1, sizeof *work);
#pragma omp for schedule(dynamic)
    for (size_t i = 0; i < shaking->count; i++) {
      ifit_error problem;
      if (ifit_should_stop(&progress))
        continue;
      if (work ? prepare(shaking, &shaking->runs[i], work, &problem) : ifit_no_memory(&problem)) {
        simulate(shaking, &shaking->runs[i], work, &progress);
        continue;
      }
      progress.stopped = true;
#pragma omp critical
      {
        failed = true;
        ifit_error_set(error, problem.status, "%s", problem.message);
      }
    }
    free(work);
  }
  return !failed;
}

bool ifit_shake_curve(const ifit_shaking *shaking, const ifit_shake_run *through,
                      ifit_shake_run *curve, ifit_error *error) {
  static const double controls[IFIT_CURVE_POINTS] = {1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 10, 15, 30};
  ifit_shaking brief = *shaking;
  brief.runs = curve;
  brief.count = IFIT_CURVE_POINTS;
  brief.flights = IFIT_CURVE_FLIGHTS;
  brief.until = 0;
  brief.patience = 1e4;
  for (size_t i = 0; i < brief.count; i++) {
    curve[i] = *through;
    curve[i].control = controls[i];
  }
  return run_all(&brief, NULL, error);
}

/* Runs that never began have nothing to show. */
static void note_interruption(ifit_shaking *shaking) {
  size_t begun = 0;
  while (begun < shaking->count && shaking->runs[begun].ending != IFIT_SHAKE_NOT_BEGUN)
    shaking->common.unfinished |= shaking->runs[begun++].ending == IFIT_SHAKE_INTERRUPTED;
  shaking->common.unfinished |= begun < shaking->count;
  shaking->count = begun;
}

static void warn_of_time_limit(const ifit_shaking *shaking, const ifit_shake_run *first,
                               size_t count) {
  ifit_text text = {0};
  if (shaking->count > 1)
    ifit_text_printf(&text, "%zu of %zu runs ended at their time limit. The first of them", count,
                     shaking->count);
  ifit_text_printf(&text, "%s, at a control parameter of %.3g, ended at its time limit of %.6g%s: ",
                   shaking->count > 1 ? "" : "The run", first->control,
                   first->ball.steps * IFIT_PLATE_STEP * ifit_shake_time_unit(first),
                   shaking->real ? " s" : "");
  if (first->ball.take_offs == 0)
    ifit_text_add(&text, "the ball never took off.");
  else
    ifit_text_printf(&text, "the ball made %.0f of the %.0f flights asked for.", first->flights,
                     shaking->flights);
  ifit_warn(shaking->common.warnings, "time-limit", "%s", ifit_text_view(&text));
  ifit_text_free(&text);
}

static void add_warnings(const ifit_shaking *shaking) {
  const ifit_shake_run *first_late = NULL;
  size_t late = 0, brief = 0;
  double flights = 0, slow = 0, fast = 0;
  for (const ifit_shake_run *run = shaking->runs; run < shaking->runs + shaking->count; run++) {
    const ifit_flight_statistics *statistics = &run->statistics;
    if (run->ending == IFIT_SHAKE_OUT_OF_TIME && late++ == 0)
      first_late = run;
    if (statistics->flights == 0)
      continue;
    brief += statistics->too_short;
    flights += statistics->flights;
    slow += statistics->flights * statistics->mean[IFIT_SHARE_SLOW];
    fast += statistics->flights * statistics->mean[IFIT_SHARE_FAST];
  }
  if (first_late)
    warn_of_time_limit(shaking, first_late, late);
  ifit_warn_of_runs(
      &shaking->common, "few-flights",
      "The flights are too few, for how long they stay correlated, to trust the standard errors.",
      brief, shaking->count);
  if (flights > 0)
    ifit_warn_of_extrapolation(&shaking->common, slow / flights, fast / flights);
}

ifit_shaking *ifit_shake(const ifit_options *options, ifit_error *error) {
  ifit_shaking *shaking = calloc(1, sizeof *shaking);
  if ((shaking || ifit_no_memory(error)) &&
      ifit_prediction_begin(&shaking->common, options, "shake", IFIT_FOR_SHAKE, error) &&
      ifit_plan_shakes(shaking, options, error) && run_all(shaking, options, error)) {
    note_interruption(shaking);
    add_warnings(shaking);
    ifit_announce(shaking->common.warnings, ifit_options_listener(options));
    return shaking;
  }
  ifit_shaking_free(shaking);
  return NULL;
}

size_t ifit_shaking_runs(const ifit_shaking *shaking) {
  return shaking->count;
}

bool ifit_shaking_finished(const ifit_shaking *shaking) {
  return !shaking->common.unfinished;
}

const char *ifit_shaking_folder(const ifit_shaking *shaking) {
  return shaking->common.folder;
}

void ifit_shaking_free(ifit_shaking *shaking) {
  if (shaking)
    ifit_prediction_free(&shaking->common);
  free(shaking);
}
