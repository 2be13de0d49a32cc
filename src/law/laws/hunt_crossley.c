#include "law/laws/viscoelastic.h"

static const ifit_parameter parameters[] = {VE_SPRING_PARAMETERS, VE_DAMPING(1, 1, -1, true, VE_P)};

WIDE_INLINE wide force(wide x, wide v, wide sigma, wide power) {
  return power * (x + sigma * wide_abs(x) * v);
}

static void evaluate(const ifit_law_lanes *lanes) {
  ve_evaluate(lanes, 1, force);
}

static void set_sizes(const double *q, double *size) {
  size[IFIT_X] = ve_depth(q[VE_SIGMA], q[VE_P]);
}

const ifit_law WIDE_NAME(ifit_hunt_crossley) = {
    .name = "hunt-crossley",
    .title = "Hunt-Crossley: a power spring beside a damper that stiffens as the spring does",
    .definition = {.force = {.text = "k * x^p + c * abs(x)^p * v"},
                   IFIT_CONSTANTS(IFIT_MODULUS("* R^(p - 2)"),
                                  {"dissipation", "c / k", "damping over stiffness"})},
    VE_POWER_LAW_FIELDS,
};
