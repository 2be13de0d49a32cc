#include "law/laws/viscoelastic.h"

static const ifit_parameter parameters[] = {VE_SPRING_PARAMETERS,
                                            VE_DAMPING(1, 1, -1, true, VE_P, .rooted = true)};

const ifit_law WIDE_NAME(ifit_jankowski) = {
    .name = "jankowski",
    .title = "Jankowski: a power spring that is damped only while the bodies approach",
    .definition = {.force = {.text = "k * x^p + c * abs(x)^((p - 1) / 2) * max(v, 0)"},
                   IFIT_CONSTANTS(IFIT_MODULUS("* R^(p - 2)"), VE_DAMPING_RATIO)},
    VE_EQUATION_FIELDS(2),
    .suits = IFIT_SUITS_IMPACTS,
};
