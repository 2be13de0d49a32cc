#include "experiment/experiment.h"

static bool recognises(const ifit_table *table, const ifit_options *options) {
  (void)table, (void)options;
  return false;
}

const ifit_kind ifit_pulse_kind = {.name = "pulse", .needs = "", .recognises = recognises};
