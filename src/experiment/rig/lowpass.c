/* An anti-alias filter or a slow amplifier: the record is the signal through a causal Butterworth
 * filter. */
#include "experiment/rig/effect.h"

#include <float.h>
#include <math.h>

static void say(const ifit_rig_values *values, const char *unit, ifit_text *text) {
  ifit_text_add(text, "the signal has passed a low-pass filter at ");
  ifit_say_quantity(values->of[IFIT_RIG_LOWPASS], unit, text);
}

/* They lie evenly on a half circle, and an odd order has a real one. */
static int poles(const ifit_rig_values *values, ifit_pole *found) {
  const double w = 2 * M_PI * values->of[IFIT_RIG_LOWPASS];
  const int order = (int)values->of[IFIT_RIG_LOWPASS_ORDER];
  for (int k = 0; 2 * k < order; k++) {
    const double angle = M_PI * (order - 1 - 2 * k) / (2 * order);
    found[k] = (ifit_pole){-w * cos(angle), w * sin(angle)};
  }
  return (order + 1) / 2;
}

const ifit_effect ifit_lowpass_effect = {
    .first = IFIT_RIG_LOWPASS,
    .count = 2,
    .numbers = {{"lowpass", "Hz", {.time = -1}, INFINITY, {DBL_MIN, INFINITY}, "above 0"},
                {"lowpass_order", "", {0}, 4, {1, 8}, "a whole number from 1 to 8", .whole = true}},
    .noun = "the low-pass filter",
    .say = say,
    .poles = poles,
    .evidence = IFIT_CLEAR_EVIDENCE,
    .spacing = 1.5,
};
