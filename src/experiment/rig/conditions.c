/* The conditions of an experiment that may be stated with a tolerance, as in --mass 58g+-1g. */
#include "experiment/rig/effect.h"

#include <float.h>
#include <math.h>

const ifit_effect ifit_mass_effect = {
    .first = IFIT_RIG_MASS,
    .count = 1,
    .numbers = {{"mass", "kg", {.mass = 1}, NAN, {DBL_MIN, INFINITY}, "above 0"}},
    .noun = "the mass",
    .is_condition = true,
};

const ifit_effect ifit_speed_effect = {
    .first = IFIT_RIG_SPEED,
    .count = 1,
    .numbers = {{"speed", "m/s", {.length = 1, .time = -1}, NAN, {DBL_MIN, INFINITY}, "above 0"}},
    .noun = "the speed",
    .per_record = true,
    .is_condition = true,
};

const ifit_effect ifit_height_effect = {
    .first = IFIT_RIG_HEIGHT,
    .count = 1,
    .numbers = {{"height", "m", {.length = 1}, NAN, {DBL_MIN, INFINITY}, "above 0"}},
    .noun = "the height",
    .per_record = true,
    .is_condition = true,
};

const ifit_effect ifit_incline_effect = {
    .first = IFIT_RIG_INCLINE,
    .count = 1,
    .numbers = {{"incline", "rad", {.angle = 1}, NAN, {-INFINITY, INFINITY}, "an angle"}},
    .noun = "the incline",
    .is_condition = true,
};
