#include "law/laws/viscoelastic.h"

static const ifit_parameter parameters[] = {VE_STIFFNESS(1, 0, -1), VE_DAMPING(1, 1, -1)};

static void evaluate(const ifit_law_lanes *lanes) {
  const ifit_row *sigma = &lanes->parameter[VE_SIGMA], *state = lanes->state;
  for (int i = lanes->first_pack; i < lanes->end_pack; i++)
    lanes->force->pack[i] = state[IFIT_X].pack[i] + sigma->pack[i] * state[IFIT_V].pack[i];
}

static void set_sizes(const double *q, double *size) {
  size[IFIT_X] = ve_depth(q[VE_SIGMA], 0);
}

const ifit_law WIDE_NAME(ifit_spring_dashpot) = {
    .name = "spring-dashpot",
    .title = "A linear spring beside a linear damper, which never pulls",
    .definition = {.force = {.text = "k * x + c * v"},
                   IFIT_CONSTANTS(IFIT_MODULUS("/ R"), {"damping_ratio", "c / (2 * sqrt(m * k))",
                                                        "share of critical damping"})},
    .released = true,
    .usual = IFIT_USUAL_FOR_OUTCOME,
    .parameters = parameters,
    .parameter_count = IFIT_COUNT(parameters),
    .state_count = 2,
    .driver = IFIT_X,
    .isa = WIDE_ISA,
    .evaluate = evaluate,
    .set_sizes = set_sizes,
};
