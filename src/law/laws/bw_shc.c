#include "law/laws/bouc_wen.h"

static const ifit_parameter parameters[] = {
    BW_SPRING_PARAMETERS,
    [BW_SIGMA] = {"c", "sigma_b", "damping, in parallel", IFIT_AMOUNT,
                  .unit = {1, 1, -1, true, BW_P}, .search = {0, 100}, .starts = {0.002, 1.5}},
};

static void evaluate(const ifit_law_lanes *lanes) {
  bw_rates(lanes, IFIT_X);
}

static void set_sizes(const double *q, double *size) {
  if (q[BW_SIGMA] > 1)
    size[IFIT_X] = pow(q[BW_SIGMA], -1 / (q[BW_P] + 1));
  bw_size_z(q, size[IFIT_X], size);
}

const ifit_law WIDE_NAME(ifit_bw_shc) = {
    .name = "bw-shc",
    .title = "Bouc-Wen-Simon-Hunt-Crossley: a hysteretic spring beside a nonlinear damper",
    .definition = {.force = {.text = "k * (alpha * s(x, p) + (1 - alpha) * s(z, p)) + "
                                     "c * abs(x)^p * v"},
                   .rates = {BW_Z_RATE("v")},
                   .meanings = {BW_Z_MEANING},
                   IFIT_CONSTANTS(IFIT_MODULUS("* R^(p - 2)"),
                                  {"dissipation", "c / k", "damping over stiffness"},
                                  BW_HYSTERESIS_CONSTANTS)},
    IFIT_CONTAINS({"hunt-crossley", {{"B_b", 0}, {"Gamma_b", 0}}},
                  {"hunt-crossley", {{"kappa", 1}}}),
    .internal_units = {{.metres = 1}},
    .state_count = 3,
    .internal_names = {"z"},
    .driver = IFIT_X,
    .rough = 1 << IFIT_X | 1 << BW_Z,
    BW_LAW_FIELDS,
};
