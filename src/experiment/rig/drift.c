/* A baseline that slopes in time, as that of a charge amplifier does. */
#include "experiment/rig/effect.h"

#include <math.h>

static void say(const ifit_rig_values *values, const char *unit, ifit_text *text) {
  ifit_text_add(text, "the baseline slopes in time by ");
  ifit_say_quantity(values->of[IFIT_RIG_DRIFT], unit, text);
}

const ifit_effect ifit_drift_effect = {
    .first = IFIT_RIG_DRIFT,
    .count = 1,
    .numbers = {{"drift", "N/s", {1, 1, -3}, 0, {-INFINITY, INFINITY}, "a slope"}},
    .noun = "the baseline's slope in time",
    .say = say,
    .evidence = IFIT_CLEAR_EVIDENCE,
    .per_record = true,
};
