/* A sensor or its mount that resonates: the record is the signal through
 * w^2 / (s^2 + 2 zeta w s + w^2). */
#include "experiment/rig/effect.h"

#include <float.h>
#include <math.h>

static void say(const ifit_rig_values *values, const char *unit, ifit_text *text) {
  ifit_text_add(text, "the sensor rings at ");
  ifit_say_quantity(values->of[IFIT_RIG_RING_FREQUENCY], unit, text);
}

static int poles(const ifit_rig_values *values, ifit_pole *found) {
  const double w = 2 * M_PI * values->of[IFIT_RIG_RING_FREQUENCY],
               zeta = values->of[IFIT_RIG_RING_DAMPING];
  found[0] = (ifit_pole){-zeta * w, w * sqrt(1 - zeta * zeta)};
  return 1;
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
    .poles = poles,
    /* Two numbers, and the best of some dozens of frequencies. */
    .evidence = 17,
    .spacing = 1.09,
};
