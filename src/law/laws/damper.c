#include "core/wide.h"
#include "law/law.h"

#include <math.h>

enum { TIME, CUBIC, SIGMA, COUNT };

static const ifit_parameter parameters[] = {
    [TIME] = {"k", "T_b", "stiffness", IFIT_STIFFNESS, .unit = {1, 0, -1}, .search = {0.03, 100},
              .starts = {0.6, 3}},
    [CUBIC] = {"k3", "K3_b", "cubic stiffness", IFIT_AMOUNT, .unit = {1, 0, -3}, .optional = true,
               .search = {0, 1e8}, .starts = {0.002, 100}},
    [SIGMA] = {"c", "sigma_b", "damping", IFIT_AMOUNT, .unit = {1, 1, -1}, .search = {0, 100},
               .starts = {0.002, 1.8}},
};

static void evaluate(const ifit_law_lanes *lanes) {
  const ifit_row *q = lanes->parameter;
  for (int i = lanes->first_pack; i < lanes->end_pack; i++) {
    const wide x = lanes->state[IFIT_X].pack[i], v = lanes->state[IFIT_V].pack[i];
    lanes->force->pack[i] = x + q[CUBIC].pack[i] * x * x * x + q[SIGMA].pack[i] * v;
  }
}

static void set_sizes(const double *q, double *size) {
  size[IFIT_X] = 1 / fmax(1, fmax(q[SIGMA], sqrt(sqrt(q[CUBIC]))));
}

const ifit_law WIDE_NAME(ifit_damper) = {
    .name = "damper",
    .title = "A stiffening spring beside a linear damper, which may pull until x returns to 0",
    .definition = {.force = {.text = "k * x + k3 * x^3 + c * v"},
                   IFIT_CONSTANTS(
                       IFIT_MODULUS("/ R"), {"E_cubic", "k3 * R", "modulus of the cubic term"},
                       {"damping_ratio", "c / (2 * sqrt(m * k))", "share of critical damping"})},
    .released = true,
    .parameters = parameters,
    .parameter_count = COUNT,
    .state_count = 2,
    .driver = IFIT_X,
    .pulls = true,
    .isa = WIDE_ISA,
    .evaluate = evaluate,
    .set_sizes = set_sizes,
};
