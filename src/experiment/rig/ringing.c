/* A sensor or its mount that resonates: the record is the signal through
 * w^2 / (s^2 + 2 zeta w s + w^2). */
#include "experiment/rig/effect.h"

#include <float.h>
#include <math.h>

static void say(const ifit_rig_values *values, const char *unit, ifit_text *text) {
  ifit_text_add(text, "the sensor rings at ");
  ifit_say_quantity(values->of[IFIT_RIG_RING_FREQUENCY], unit, text);
}

const ifit_effect ifit_ringing_effect = {
    .first = IFIT_RIG_RING_FREQUENCY,
    .count = 2,
    .numbers = {{"ring_frequency", "Hz", {.time = -1}, INFINITY, {DBL_MIN, INFINITY}, "above 0"},
                {"ring_damping",
                 "",
                 {0},
                 0,
                 {0, 1 - DBL_EPSILON},
                 "from 0 to below 1, as a share of critical damping"}},
    .noun = "the sensor's ringing",
    .say = say,
};
