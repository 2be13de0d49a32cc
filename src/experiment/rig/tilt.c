/* A baseline that slopes along the travel, as that of an optical lever does. Users call it `drift`
 * too, and its unit tells the two apart. */
#include "experiment/rig/effect.h"

#include <math.h>

static void say(const ifit_rig_values *values, const char *unit, ifit_text *text) {
  ifit_text_add(text, "the baseline slopes along the travel by ");
  ifit_say_quantity(values->of[IFIT_RIG_TILT], unit, text);
}

const ifit_effect ifit_tilt_effect = {
    .first = IFIT_RIG_TILT,
    .count = 1,
    .numbers = {{"drift", "N/m", {.mass = 1, .time = -2}, 0, {-INFINITY, INFINITY}, "a slope"}},
    .noun = "the baseline's slope along the travel",
    .say = say,
    .evidence = IFIT_CLEAR_EVIDENCE,
    .per_record = true,
};
