/* A frame that gives: the record is the displacement plus the compliance times the force. */
#include "experiment/rig/effect.h"

#include <math.h>

static void say(const ifit_rig_values *values, const char *unit, ifit_text *text) {
  ifit_text_add(text, "the frame gives by ");
  ifit_say_quantity(values->of[IFIT_RIG_COMPLIANCE], unit, text);
}

const ifit_effect ifit_compliance_effect = {
    .first = IFIT_RIG_COMPLIANCE,
    .count = 1,
    .numbers = {{"compliance", "m/N", {.mass = -1, .time = 2}, 0, {0, INFINITY}, "0 or more"}},
    .noun = "the frame's compliance",
    .percent = "A frame that gives by 1% of the compression",
    .slight = "a frame that gives by a few percent",
    .say = say,
    /* It has one sign only, so chance gives this in 1% of records; and to miss it biases the law.
     */
    .evidence = 5.4,
};
