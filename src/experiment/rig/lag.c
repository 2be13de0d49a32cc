/* Channels that are not sampled together: the force is recorded this much later than the
 * displacement. */
#include "experiment/rig/effect.h"

#include <math.h>
#include <string.h>

static void say(const ifit_rig_values *values, const char *unit, ifit_text *text) {
  const double lag = values->of[IFIT_RIG_LAG];
  ifit_text_printf(text, "the force %s the displacement by ", lag < 0 ? "leads" : "lags");
  if (strcmp(unit, "s") == 0)
    ifit_say_quantity(fabs(lag), unit, text);
  else
    ifit_text_printf(text, "%.3g %s", fabs(lag), unit);
}

const ifit_effect ifit_lag_effect = {
    .first = IFIT_RIG_LAG,
    .count = 1,
    .numbers = {{"lag", "s", {.time = 1}, 0, {-INFINITY, INFINITY}, "a time"}},
    .noun = "the lag between the channels",
    .say = say,
    .evidence = IFIT_CLEAR_EVIDENCE,
};
