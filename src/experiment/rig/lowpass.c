/* An anti-alias filter or a slow amplifier: the record is the signal through a causal Butterworth
 * filter. */
#include "experiment/rig/effect.h"

#include <float.h>
#include <math.h>

static void say(const ifit_rig_values *values, const char *unit, ifit_text *text) {
  ifit_text_add(text, "the signal has passed a low-pass filter at ");
  ifit_say_quantity(values->of[IFIT_RIG_LOWPASS], unit, text);
}

const ifit_effect ifit_lowpass_effect = {
    .first = IFIT_RIG_LOWPASS,
    .count = 2,
    .numbers = {{"lowpass", "Hz", {.time = -1}, INFINITY, {DBL_MIN, INFINITY}, "above 0"},
                {"lowpass_order", "", {0}, 4, {1, 8}, "a whole number from 1 to 8", .whole = true}},
    .noun = "the low-pass filter",
    .say = say,
};
