/* The command `shake`: from its options to its runs, its warnings and its report. */
#include "report/motion/shake.h"
#include "command/motion.h"
#include "command/shake/illustrate.h"
#include "command/shake/plan.h"
#include "command/shake/run.h"
#include "io/motion/shake_tables.h"
#include "result/validity.h"

#include <stdlib.h>

/* The default time limit lets a ball stick for this long. */
static const double sticking_time = 1e6;

/* Runs that never began have nothing to show. */
static void note_interruption(ifit_shaking *shaking) {
  size_t begun = 0;
  while (begun < shaking->count && shaking->runs[begun].ending != IFIT_SHAKE_NOT_BEGUN)
    shaking->common.unfinished |= shaking->runs[begun++].ending == IFIT_SHAKE_INTERRUPTED;
  shaking->common.unfinished |= begun < shaking->count;
  shaking->count = begun;
}

static void warn_of_time_limit(ifit_shaking *shaking, double wanted, const ifit_shake_run *first,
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
                     wanted);
  ifit_warn(&shaking->common.warnings, "time-limit", "%s", ifit_text_view(&text));
  ifit_text_free(&text);
}

static void add_warnings(ifit_shaking *shaking, const ifit_shake_settings *settings) {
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
    warn_of_time_limit(shaking, settings->flights, first_late, late);
  ifit_warn_of_runs(
      &shaking->common.warnings, "few-flights",
      "The flights are too few, for how long they stay correlated, to trust the standard errors.",
      brief, shaking->count);
  ifit_warn_of_size(&shaking->common.warnings, settings->source.fit, &settings->model.sizing,
                    ifit_effective_mass(&settings->model.setup, settings->model.setup.mass1));
  if (flights > 0)
    ifit_warn_if_extrapolated(&shaking->common.warnings, settings->source.fit,
                              &(ifit_use){.slow = slow / flights,
                                          .fast = fast / flights,
                                          .mass = settings->model.setup.mass1});
}

static bool shake(ifit_shaking *shaking, const ifit_shake_settings *settings, ifit_error *error) {
  ifit_warn_of_two_bodies(&shaking->common, &settings->source);
  if (!ifit_plan_shakes(shaking, settings, error))
    return false;
  const ifit_shake_work work = {
      .runs = shaking->runs,
      .count = shaking->count,
      .flights = settings->flights,
      .until = settings->until,
      .sticking_time = sticking_time,
      .measured = settings->source.measured,
      .listener = settings->listener,
  };
  if (!ifit_run_shakes(shaking, &work, error))
    return false;
  note_interruption(shaking);
  add_warnings(shaking, settings);
  ifit_announce(&shaking->common.warnings, settings->listener);
  return true;
}

ifit_shaking *ifit_shake(const ifit_options *options, ifit_error *error) {
  ifit_shaking *shaking = calloc(1, sizeof *shaking);
  if (!shaking) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  ifit_shake_settings settings = {0};
  const bool done = ifit_read_shake_settings(&settings, &shaking->common, options, error) &&
                    shake(shaking, &settings, error);
  ifit_result_free(settings.source.result);
  if (done)
    return shaking;
  ifit_shaking_free(shaking);
  return NULL;
}

char *ifit_shaking_format(const ifit_shaking *shaking, ifit_format format, ifit_error *error) {
  ifit_text text = {0};
  if (format == IFIT_JSON)
    ifit_write_shake_json(&text, shaking);
  else
    ifit_write_shake_csv(&text, shaking);
  return ifit_text_finish(&text, error);
}

bool ifit_shaking_write(const ifit_shaking *shaking, const char *folder, ifit_error *error) {
  if (!ifit_check_motion_folder(&shaking->common, folder, error))
    return false;
  ifit_arena arena = {0};
  const ifit_shake_illustrations *illustrations = ifit_illustrate_shakes(shaking, &arena, error);
  const bool written = illustrations && ifit_report_shakes(shaking, illustrations, folder, error);
  ifit_arena_free(&arena);
  return written;
}
