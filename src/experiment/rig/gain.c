/* A sensor that is out of calibration: the record is the force or the acceleration times the gain.
 */
#include "experiment/rig/effect.h"

#include <math.h>

static void say(const ifit_rig_values *values, const char *unit, ifit_text *text) {
  (void)unit;
  const double excess = values->of[IFIT_RIG_GAIN] - 1;
  ifit_text_printf(text, "the sensor reads %.2g%% %s", 100 * fabs(excess),
                   excess < 0 ? "low" : "high");
}

const ifit_effect ifit_gain_effect = {
    .first = IFIT_RIG_GAIN,
    .count = 1,
    .numbers = {{"gain",
                 "",
                 {0},
                 1,
                 {0.5, 2},
                 "from 0.5 to 2, where 1.03 reads 3% high; --scale converts a column"}},
    .noun = "the sensor's gain",
    .say = say,
    .evidence = IFIT_CLEAR_EVIDENCE,
};
