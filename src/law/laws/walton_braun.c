#include "law/laws/plastic.h"

static const ifit_parameter parameters[] = {VE_STIFFNESS(1, 0, -1), PLASTIC_UNLOADING};

const ifit_law WIDE_NAME(ifit_walton_braun) = {
    .name = "walton-braun",
    .title = "Walton-Braun: a linear spring that unloads more stiffly, and keeps a dent",
    .definition = {IFIT_LETS(PLASTIC_DENT), .force = {.text = PLASTIC_FORCE},
                   IFIT_CONSTANTS(IFIT_MODULUS("/ R"), PLASTIC_MODULUS)},
    VE_EQUATION_FIELDS(2),
    .suits = IFIT_SUITS_PLASTIC,
};
