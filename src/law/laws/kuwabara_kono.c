#include "law/laws/viscoelastic.h"

static const ifit_parameter parameters[] = {VE_SPRING_PARAMETERS, VE_DAMPING(1, 1, 0, true, VE_P)};

WIDE_INLINE wide force(wide x, wide v, wide sigma, wide power) {
  return power * (x + sigma * v);
}

static void evaluate(const ifit_law_lanes *lanes) {
  ve_evaluate(lanes, 1, force);
}

static void set_sizes(const double *q, double *size) {
  size[IFIT_X] = ve_depth(q[VE_SIGMA], q[VE_P] - 1);
}

const ifit_law WIDE_NAME(ifit_kuwabara_kono) = {
    .name = "kuwabara-kono",
    .title = "Kuwabara-Kono: a power spring of a viscoelastic material",
    .definition = {.force = {.text = "k * x^p + c * abs(x)^(p - 1) * v"},
                   IFIT_CONSTANTS(IFIT_MODULUS("* R^(p - 2)"),
                                  {"viscous_time", "c / k", "viscosity over modulus"})},
    IFIT_CONTAINS({"spring-dashpot", {{"p", 1}}}, {"tsuji", {{"p", 1}}}),
    .abrupt = true,
    VE_POWER_LAW_FIELDS,
};
