#include "command/shake/plan.h"

#include "command/shake/restitution.h"

#include <math.h>

/* The resonance is 2 zeta times the frequency wide at half power, and tau_corr = 1 / zeta. */
static bool scale_shaker(ifit_shake_run *run, double gravity, ifit_error *error) {
  run->tau_corr = 2 * run->frequency / run->bandwidth;
  if (!ifit_shake_admits(IFIT_SHAKE_TAU_CORR, run->tau_corr))
    return ifit_reject(error,
                       "--bandwidth: %.6g Hz at %.6g Hz gives a tau_corr of %.3g, which must be %s",
                       run->bandwidth, run->frequency, run->tau_corr,
                       ifit_shake_admissible_text(IFIT_SHAKE_TAU_CORR));
  run->lambda = pow(ifit_shake_speed_unit(run), 2) / (gravity * run->rms_height);
  if (!ifit_shake_admits(IFIT_SHAKE_LAMBDA, run->lambda))
    return ifit_reject(
        error,
        "--rms-height: %.6g m at %.6g Hz gives a lambda of %.3g, which must be %s; a "
        "bare number is in metres",
        run->rms_height, run->frequency, run->lambda,
        ifit_shake_admissible_text(IFIT_SHAKE_LAMBDA));
  return true;
}

static void set_grid_point(ifit_shake_run *run, const ifit_list *lists, size_t index) {
  double value[IFIT_SHAKE_LISTS] = {[IFIT_SHAKE_COR] = NAN};
  for (int which = IFIT_SHAKE_LISTS; which-- > 0;)
    if (lists[which].count > 0) {
      value[which] = lists[which].values[index % lists[which].count];
      index /= lists[which].count;
    }
  *run = (ifit_shake_run){
      .cor = value[IFIT_SHAKE_COR],
      .tau_corr = value[IFIT_SHAKE_TAU_CORR],
      .lambda = value[IFIT_SHAKE_LAMBDA],
      .control = value[IFIT_SHAKE_CONTROL],
      .frequency = value[IFIT_SHAKE_FREQUENCY],
      .bandwidth = value[IFIT_SHAKE_BANDWIDTH],
      .rms_height = value[IFIT_SHAKE_RMS_HEIGHT],
      .restitution = {1, &run->cor},
  };
}

bool ifit_plan_shakes(ifit_shaking *shaking, const ifit_shake_settings *settings,
                      ifit_error *error) {
  shaking->real = settings->real;
  shaking->seed = settings->seed;
  shaking->count = settings->run_count;
  for (int which = 0; which < IFIT_SHAKE_LISTS; which++)
    if (settings->lists[which].count > 0)
      shaking->curve_length = settings->lists[which].count;
  shaking->runs = IFIT_NEW(&shaking->common.arena, ifit_shake_run, shaking->count);
  if (!shaking->runs)
    return ifit_no_memory(error);
  for (size_t i = 0; i < shaking->count; i++) {
    set_grid_point(&shaking->runs[i], settings->lists, i);
    shaking->runs[i].sticking = settings->sticking;
    if (shaking->real && !scale_shaker(&shaking->runs[i], settings->gravity, error))
      return false;
  }
  return !settings->model.law || ifit_tabulate_restitution(shaking, settings, error);
}
