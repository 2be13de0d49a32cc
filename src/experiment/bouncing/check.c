#include "experiment/bouncing/check.h"

bool ifit_check_bouncing(const ifit_experiment *experiment,
                         const ifit_experiment_settings *settings, ifit_error *error) {
  const ifit_setting *unfit = settings->mass2 ? settings->mass2 : settings->push;
  if (unfit)
    return ifit_reject(error,
                       "%s: %s records one body that gravity brings back to a fixed surface; "
                       "leave this setting out, or give it only to other experiments",
                       unfit->origin, experiment->name);
  const ifit_setup *setup = &experiment->setup;
  if (setup->gravity <= setup->loading.friction)
    return ifit_reject(
        error,
        "%s: a gravity of %.4g m/s^2 does not bring the body back against a friction "
        "of %.4g m/s^2; give its size without a sign, whichever way the axis points",
        experiment->name, setup->gravity, setup->loading.friction);
  return true;
}
