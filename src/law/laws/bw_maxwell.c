#include "law/laws/bouc_wen.h"

static const ifit_parameter parameters[] = {
    BW_SPRING_PARAMETERS,
    [BW_SIGMA] = {"c", "sigma_b", "dashpot, in series", IFIT_AMOUNT, .unit = {1, 1, -1},
                  .inverse = true, .search = {1e-9, 30}, .starts = {0.002, 1.5}},
};

static void evaluate(const ifit_law_lanes *lanes) {
  bw_rates(lanes, BW_Y);
}

static void set_sizes(const double *q, double *size) {
  if (q[BW_SIGMA] > 1)
    size[BW_Y] = pow(q[BW_SIGMA], -1 / q[BW_P]);
  bw_size_z(q, size[BW_Y], size);
}

const ifit_law WIDE_NAME(ifit_bw_maxwell) = {
    .name = "bw-maxwell",
    .title = "Bouc-Wen-Maxwell: a hysteretic spring in series with a dashpot",
    .definition = {IFIT_LETS({"F", "k * (alpha * s(y, p) + (1 - alpha) * s(z, p))"},
                             {"w", "v - F / c"}),
                   .force = {.text = "F"}, .rates = {BW_Z_RATE("w"), {.text = "w"}},
                   .meanings = {BW_Z_MEANING, "the spring's share of the compression"},
                   IFIT_CONSTANTS(IFIT_MODULUS("* R^(p - 2)"),
                                  {"viscosity", "c / R", "of the dashpot"},
                                  BW_HYSTERESIS_CONSTANTS)},
    .internal_units = {{.metres = 1}, {.metres = 1}},
    .state_count = 4,
    .internal_names = {"z", "y"},
    .driver = BW_Y,
    .rough = 1 << BW_Y | 1 << BW_Z,
    BW_LAW_FIELDS,
};
