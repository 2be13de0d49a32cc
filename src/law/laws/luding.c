#include "law/laws/plastic.h"

static const ifit_parameter parameters[] = {
    VE_STIFFNESS(1, 0, -1),
    PLASTIC_UNLOADING,
    {"kc", "Kc_b", "stiffness of adhesion", IFIT_AMOUNT, .unit = {1, 0, -1}, .search = {0, 1e3},
     .starts = {0.002, 1}},
    {"c", "sigma_b", "damping", IFIT_AMOUNT, .unit = {1, 1, -1}, .search = {0, 100},
     .starts = {0.002, 1}},
};

const ifit_law WIDE_NAME(ifit_luding) = {
    .name = "luding",
    .title = "Luding: a plastic spring whose dent adheres, beside a linear damper",
    .definition = {IFIT_LETS(PLASTIC_DENT),
                   .force = {.text = "max(" PLASTIC_FORCE ", -kc * x) + c * v"},
                   IFIT_CONSTANTS(IFIT_MODULUS("/ R"), PLASTIC_MODULUS,
                                  {"E_adhesion", "3 / 4 * kc / R", "modulus of adhesion"},
                                  {"damping_ratio", "c / (2 * sqrt(m * k))",
                                   "share of critical damping"})},
    VE_EQUATION_FIELDS(2),
    .pulls = true,
    .suits = IFIT_SUITS_PULL | IFIT_SUITS_STICKING,
    IFIT_CONTAINS({"walton-braun", {{"Kc_b", 0}, {"sigma_b", 0}}}),
};
