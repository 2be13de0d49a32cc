#include "result/motion/shaking.h"

#include <math.h>
#include <stdlib.h>

double ifit_shake_time_unit(const ifit_shake_run *run) {
  return run->frequency > 0 ? 1 / (2 * M_PI * run->frequency) : 1;
}

double ifit_shake_speed_unit(const ifit_shake_run *run) {
  return run->frequency > 0
             ? run->rms_height * ifit_plate_sigma(run->tau_corr).speed / ifit_shake_time_unit(run)
             : 1;
}

const char *ifit_shake_regime(double control) {
  if (control > IFIT_MEMORYLESS_ABOVE)
    return "I";
  return control >= IFIT_CHATTER_BELOW ? "II" : "III";
}

static ifit_sample_mean scaled_mean(const ifit_shake_run *run, ifit_flight_mean which, double times,
                                    double over) {
  return (ifit_sample_mean){run->statistics.mean[which] * times / over,
                            run->statistics.error[which] * times / over};
}

/* V_WB is the mean memoryless speed over sigma_w. A flight at that speed lasts 2 V_WB sigma_w / g,
 * which is T_WB = 2 lambda V_WB in units of sigma_h / sigma_w. */
ifit_shake_summary ifit_summarise_shake(const ifit_shake_run *run) {
  const ifit_plate_state sigma = ifit_plate_sigma(run->tau_corr);
  const double v_wb = run->reference.mean, t_wb = 2 * run->lambda * v_wb;
  const double seconds = ifit_shake_time_unit(run), sigma_w = ifit_shake_speed_unit(run);
  return (ifit_shake_summary){
      .cor = run->cor,
      .tau_corr = run->tau_corr,
      .lambda = run->lambda,
      .alpha = ifit_plate_alpha(sigma),
      .alpha_measured = run->alpha_measured,
      .v_wb = v_wb,
      .t_wb = t_wb,
      .control = run->control,
      .regime = ifit_shake_regime(run->control),
      .flights = run->flights,
      .flights_kept = run->statistics.flights,
      .take_offs = (double)run->ball.take_offs,
      .time = run->ball.steps * IFIT_PLATE_STEP * seconds,
      .speed_over_v_wb = scaled_mean(run, IFIT_MEAN_SPEED, 1 / (sigma.speed * v_wb), 1),
      .flight_over_t_wb = scaled_mean(run, IFIT_MEAN_DURATION, sigma.speed / t_wb, 1),
      .share_lower = scaled_mean(run, IFIT_SHARE_LOWER, 1, 1),
      .frequency = run->frequency,
      .bandwidth = run->bandwidth,
      .rms_height = run->rms_height,
      .rms_speed = sigma_w,
      .rms_acceleration = run->rms_height * sigma.acceleration / (seconds * seconds),
      .mean_speed = scaled_mean(run, IFIT_MEAN_SPEED, sigma_w, sigma.speed),
      .mean_flight = scaled_mean(run, IFIT_MEAN_DURATION, seconds, 1),
  };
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
    ifit_arena_free(&shaking->common.arena);
  free(shaking);
}
