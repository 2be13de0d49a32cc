/* The parameter is the reciprocal of the yield compression, so that it grows with the loss. */
#include "core/wide.h"
#include "law/law.h"

enum { TIME, YIELD, COUNT };

static const ifit_parameter parameters[] = {
    [TIME] = {"k", "T_b", "stiffness", IFIT_STIFFNESS, .unit = {1, 0, -1.5}, .search = {1e-3, 30},
              .starts = {0.2, 1.6}},
    [YIELD] = {"x_yield", "Y_b", "compression at first yield", IFIT_AMOUNT, .unit = {0, 0, 1},
               .inverse = true, .search = {1e-3, 1e6}, .starts = {1, 300}},
};

/* r / X, for X at `depth` times the yield compression. With it, unloading is Hertz's law from the
 * dent's floor: F = (x - X + r)^1.5 / sqrt(r / X). Before any yield, a depth of 1 gives no dent. */
WIDE_INLINE wide recovery(wide depth) {
  return (1.5 * depth - 0.5) / (depth * wide_sqrt(depth));
}

static void evaluate(const ifit_law_lanes *lanes) {
  for (int i = lanes->first_pack; i < lanes->end_pack; i++) {
    const wide x = lanes->state[IFIT_X].pack[i], yield = lanes->parameter[YIELD].pack[i];
    const wide deepest = lanes->deepest->pack[i], depth = wide_max(deepest * yield, wide_all(1));
    const wide share = recovery(depth), stretch = x - deepest * (1 - share);
    const wide elastic = stretch * wide_sqrt(wide_abs(stretch) / share);
    const wide plastic = (1.5 * x * yield - 0.5) / (yield * wide_sqrt(yield));
    const wide_mask flows = (x * yield > depth) & (lanes->branch->pack[i] > 0);
    lanes->force->pack[i] = wide_select(flows, plastic, elastic);
  }
}

/* Where yielding begins or resumes, or else the dent's floor. */
static double next_kink(const ifit_row *parameter, int lane, double deepest, double branch) {
  const double yield = parameter[YIELD].lane[lane];
  const wide depth = wide_max(wide_all(deepest * yield), wide_all(1));
  return branch > 0 ? depth[0] / yield : deepest * (1 - recovery(depth)[0]);
}

const ifit_law WIDE_NAME(ifit_thornton) = {
    .name = "thornton",
    .title = "Thornton: a Hertz contact that yields, and keeps a dent",
    /* Loading is the top of the unloading curve from x itself, and before any yield that curve has
     * no dent. So one expression holds throughout. */
    .definition = {IFIT_LETS({"Xp", "max(X, x_yield)"},
                             {"r", "sqrt(x_yield / Xp) * (Xp + (Xp - x_yield) / 2)"},
                             {"x0", "Xp - r"}),
                   .force = {.text = "k * sqrt(Xp / r) * (x - x0)^1.5"},
                   IFIT_CONSTANTS(IFIT_MODULUS("/ sqrt(R)"),
                                  {"p_yield", "3 / (2 * pi) * k * sqrt(x_yield) / R",
                                   "contact pressure at first yield"},
                                  {"yield_speed", "sqrt(4 / 5 * k * x_yield^2.5 / m)",
                                   "slowest impact that yields"})},
    .released = true,
    .parameters = parameters,
    .parameter_count = COUNT,
    .state_count = 2,
    .driver = IFIT_X,
    .rough = 1 << IFIT_X,
    .isa = WIDE_ISA,
    .evaluate = evaluate,
    .next_kink = next_kink,
};
