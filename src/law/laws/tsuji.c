#include "law/laws/viscoelastic.h"

static const ifit_parameter parameters[] = {VE_SPRING_PARAMETERS,
                                            VE_DAMPING(1, 1, -1, true, VE_P, .rooted = true)};

WIDE_INLINE wide force(wide x, wide v, wide sigma, wide power) {
  return power * (power * x + sigma * v);
}

static void evaluate(const ifit_law_lanes *lanes) {
  ve_evaluate(lanes, 0.5, force);
}

static void set_sizes(const double *q, double *size) {
  size[IFIT_X] = ve_depth(q[VE_SIGMA], (q[VE_P] - 1) / 2);
}

const ifit_law WIDE_NAME(ifit_tsuji) = {
    .name = "tsuji",
    .title = "Tsuji: a power spring, damped so that restitution does not depend on speed",
    .definition = {.force = {.text = "k * x^p + c * abs(x)^((p - 1) / 2) * v"},
                   IFIT_CONSTANTS(IFIT_MODULUS("* R^(p - 2)"), VE_DAMPING_RATIO)},
    IFIT_CONTAINS({"spring-dashpot", {{"p", 1}}}, {"kuwabara-kono", {{"p", 1}}}),
    .usual = IFIT_USUAL_FOR_MODULUS,
    .abrupt = true,
    VE_POWER_LAW_FIELDS,
};
