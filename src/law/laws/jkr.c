/* With a^4 the contact radius squared over R, x = a^4 - b a. That is a quartic in a, and
 * Ferrari's method gives its larger root: u^3 + x u = b^2 / 8 by Cardano's formula, h = u^2 + x,
 * g = u/2 and a = sqrt(g) + sqrt(sqrt(h) - g). It is arranged so that nothing cancels as b goes
 * to 0. The root ends where dx/da = 0, at x = -3 (b/4)^(4/3); past that, `max` holds it. */
#include "law/laws/viscoelastic.h"

static const ifit_parameter parameters[] = {
    VE_STIFFNESS(1, 0, -1.5),
    VE_DAMPING(1, 1, -1.5),
    {"f_pull", "Fp_b", "pull-off force", IFIT_AMOUNT, .unit = {1, 0, 0}, .search = {0, 100},
     .starts = {0.002, 0.8}},
};

const ifit_law WIDE_NAME(ifit_jkr) = {
    .name = "jkr",
    .title = "Johnson-Kendall-Roberts: a Hertz contact that adheres, with viscoelastic damping",
    .definition = {IFIT_LETS({"b", "4 * sqrt(f_pull / k) / 3"}, {"x_break", "3 * (b / 4)^(4 / 3)"},
                             {"y", "max(x, -x_break) / 3"},
                             {"w", "cbrt(b^2 / 16 + sqrt(max(b^4 / 256 + y^3, 0)))"},
                             {"h", "if(w > 0, w^2 + y + (y / w)^2, 0)"},
                             {"g", "if(h > 0, b^2 / (16 * h), 0)"},
                             {"a", "sqrt(g) + sqrt(max(sqrt(h) - g, 0))"}),
                   .force = {.text = "k * a^6 - 2 * sqrt(k * f_pull) * a^3 + c * a^2 * v"},
                   .release = {.text = "x + x_break"},
                   IFIT_CONSTANTS(IFIT_MODULUS("/ sqrt(R)"),
                                  {"viscous_time", "c / k", "viscosity over modulus"},
                                  {"work_of_adhesion", "f_pull / (1.5 * pi * R)",
                                   "energy that parts a unit of area"})},
    VE_EQUATION_FIELDS(2),
    .pulls = true,
    .outlasts = true,
    .suits = IFIT_SUITS_PULL | IFIT_SUITS_STICKING,
};
