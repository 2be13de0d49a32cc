#include "law/laws/viscoelastic.h"

static const ifit_parameter parameters[] = {
    VE_SPRING_PARAMETERS,
    [VE_SIGMA] = {"a", "a_b", "damping, at any speed", IFIT_AMOUNT, .search = {0, 100},
                  .starts = {0.002, 2}},
};

const ifit_law WIDE_NAME(ifit_hertzdamp) = {
    .name = "hertzdamp",
    .title = "Hertzdamp: Hunt-Crossley's law, with damping that is scaled by the impact speed",
    .definition = {.force = {.text = "k * x^p * (1 + a * v / v0)"},
                   IFIT_CONSTANTS(IFIT_MODULUS("* R^(p - 2)"))},
    VE_EQUATION_FIELDS(2),
    .suits = IFIT_SUITS_IMPACTS,
};
