#include "law/laws/viscoelastic.h"

enum { RELAXING = 1, TAU = VE_COUNT };

static const ifit_parameter parameters[] = {
    VE_SPRING_PARAMETERS,
    [RELAXING] = {"k1", "K1_b", "stiffness that relaxes", IFIT_AMOUNT,
                  .unit = {1, 0, 0, true, VE_P}, .search = {0, 1e3}, .starts = {0.02, 10}},
    [TAU] = {"tau", "tau_b", "relaxation time", IFIT_AMOUNT, .unit = {0, 1, 0},
             .search = {2e-3, 1e3}, .starts = {0.05, 5}, .positive = true},
};

static const ifit_unit_term to_the_p = {VE_P, .metres = 1};

const ifit_law WIDE_NAME(ifit_zener) = {
    .name = "zener",
    .title = "Zener: a power spring, part of whose stiffness relaxes",
    .definition = {.force = {.text = "(k + k1) * x^p - k1 * q"},
                   .rates = {{.text = "(x^p - q) / tau"}},
                   .meanings = {"the part of x^p that has relaxed"},
                   IFIT_CONSTANTS(IFIT_MODULUS("* R^(p - 2)"),
                                  {"E_relaxing", "3 / 4 * k1 * R^(p - 2)", "modulus that relaxes"},
                                  {"tau", "tau", "relaxation time"})},
    VE_EQUATION_FIELDS(3),
    .internal_names = {"q"},
    .internal_units = {{.metres = 1, .terms = &to_the_p, .term_count = 1, .text = "m^p"}},
    .suits = IFIT_SUITS_RELAXATION,
};
