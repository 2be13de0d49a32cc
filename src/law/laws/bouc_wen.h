/* The hysteretic spring that both Bouc-Wen laws use, and their dampers. */
#ifndef IFIT_LAW_LAWS_BOUC_WEN_H
#define IFIT_LAW_LAWS_BOUC_WEN_H

#include "core/wide.h"
#include "law/law.h"

#include <math.h>

enum { BW_TIME, BW_SIGMA, BW_KAPPA, BW_B, BW_GAMMA, BW_N, BW_P, BW_COUNT };
enum { BW_Z = IFIT_INTERNAL, BW_Y }; /* y is the stretch of a spring in series with a dashpot */

extern const ifit_law WIDE_NAME(ifit_bw_shc), WIDE_NAME(ifit_bw_maxwell);

/* With w the rate at which the spring is stretched. */
#define BW_Z_RATE(w)                                                                               \
  { .text = "A * " w " - beta * s(z, n) * abs(" w ") - gamma * abs(z)^n * " w }
#define BW_Z_MEANING "the hysteretic share of the compression"

/* Every parameter but the damping. */
#define BW_SPRING_PARAMETERS                                                                       \
  [BW_TIME] = {"k",                                                                                \
               "T_b",                                                                              \
               "stiffness",                                                                        \
               IFIT_STIFFNESS,                                                                     \
               .unit = {1, 0, 0, true, BW_P},                                                      \
               .search = {1e-3, 30},                                                               \
               .starts = {0.4, 1.6}},                                                              \
  [BW_KAPPA] = {"alpha",    "kappa",          "elastic share of the spring",                       \
                IFIT_SHARE, .search = {0, 1}, .starts = {0, 1}},                                   \
  [BW_B] = {"beta",                                                                                \
            "B_b",                                                                                 \
            "amount of hysteresis",                                                                \
            IFIT_AMOUNT,                                                                           \
            .unit = {0, 0, 0, true, BW_N},                                                         \
            .search = {0, 1e3},                                                                    \
            .starts = {0.01, 20}},                                                                 \
  [BW_GAMMA] = {"gamma",                                                                           \
                "Gamma_b",                                                                         \
                "its lean towards loading",                                                        \
                IFIT_BALANCE,                                                                      \
                .unit = {0, 0, 0, true, BW_N},                                                     \
                .search = {0, 1e5},                                                                \
                .starts = {0.01, 100}},                                                            \
  [BW_N] = {"n", "n", "sharpness of yielding", IFIT_EXPONENT, .search = {1, 5}, .starts = {1, 3}}, \
  [BW_P] = {"p", "p", "exponent of the spring", IFIT_EXPONENT, .search = {1, 5}, .starts = {1, 3}}

#define BW_HYSTERESIS_CONSTANTS                                                                    \
  {"beta_R", "beta * R^n", "amount of hysteresis, by strain"}, {                                   \
    "gamma_R", "gamma * R^n", "its lean towards loading"                                           \
  }

#define BW_LAW_FIELDS                                                                              \
  .released = true, .parameters = parameters, .parameter_count = BW_COUNT, .isa = WIDE_ISA,        \
  .evaluate = evaluate, .set_sizes = set_sizes, .simplify = bw_simplify, .gauge = "A",             \
  .gauge_factor = bw_gauge_factor

typedef struct {
  wide force;
  wide stretch_power; /* |stretch|^p */
  wide z_slope;       /* dz/dt over the rate of stretching */
} bw_spring;

/* Powers that need not be taken. */
enum {
  BW_NO_HYSTERESIS = 1, /* z is the stretch itself */
  BW_N_IS_ONE = 2,
  BW_N_IS_P = 4,
};

WIDE_INLINE bw_spring bw_spring_in(const ifit_law_lanes *lanes, int stretched, unsigned shortcut,
                                   int i, wide log_y, wide log_z) {
  const ifit_row *q = lanes->parameter;
  const wide n = q[BW_N].pack[i], p = q[BW_P].pack[i], kappa = q[BW_KAPPA].pack[i];
  const wide y_p = wide_exp2(p * log_y),
             elastic = wide_signed(y_p, lanes->state[stretched].pack[i]);
  if (shortcut == BW_NO_HYSTERESIS)
    return (bw_spring){kappa * elastic + (1 - kappa) * elastic, y_p, wide_all(1)};
  const wide z = lanes->state[BW_Z].pack[i], z_p = wide_exp2(p * log_z);
  const wide z_n = shortcut == BW_N_IS_P ? z_p
                   : shortcut            ? wide_abs(z)
                                         : wide_select(n == 1, wide_abs(z), wide_exp2(n * log_z));
  const wide b = wide_signed(q[BW_B].pack[i] * lanes->branch->pack[i], z);
  return (bw_spring){kappa * elastic + (1 - kappa) * wide_signed(z_p, z), y_p,
                     1 - (b + q[BW_GAMMA].pack[i]) * z_n};
}

/* A spring that is stretched by x has its damper beside it, and one stretched by y has a dashpot in
 * series. All the logarithms come first, so that they overlap. */
WIDE_INLINE void bw_rates_with(const ifit_law_lanes *lanes, int stretched, unsigned shortcut,
                               int first, int end) {
  wide log_y[PACKS], log_z[PACKS];
  for (int i = first; i < end; i++) {
    log_y[i] = wide_log2(lanes->state[stretched].pack[i]);
    log_z[i] = shortcut == BW_NO_HYSTERESIS ? log_y[i] : wide_log2(lanes->state[BW_Z].pack[i]);
  }
  for (int i = first; i < end; i++) {
    const bw_spring spring = bw_spring_in(lanes, stretched, shortcut, i, log_y[i], log_z[i]);
    const wide v = lanes->state[IFIT_V].pack[i], sigma = lanes->parameter[BW_SIGMA].pack[i];
    const wide w = stretched == BW_Y ? v - sigma * spring.force : v;
    lanes->force->pack[i] =
        stretched == BW_Y ? spring.force : spring.force + sigma * spring.stretch_power * v;
    lanes->rate[BW_Z].pack[i] = spring.z_slope * w;
    if (stretched == BW_Y)
      lanes->rate[BW_Y].pack[i] = w;
  }
}

/* With every pack in use the bounds are constants, which lets the compiler interleave them. */
WIDE_INLINE void bw_rates(const ifit_law_lanes *given, int stretched) {
  const ifit_law_lanes own = *given, *lanes = &own; /* no store to a row can change a copy */
  const int first = lanes->first_pack, end = lanes->end_pack;
  if (lanes->shortcuts & BW_NO_HYSTERESIS)
    bw_rates_with(lanes, stretched, BW_NO_HYSTERESIS, first, end);
  else if (lanes->shortcuts & BW_N_IS_ONE)
    bw_rates_with(lanes, stretched, BW_N_IS_ONE, first, end);
  else if (lanes->shortcuts & BW_N_IS_P)
    bw_rates_with(lanes, stretched, BW_N_IS_P, first, end);
  else if (WIDTH == 8 && end - first == PACKS)
    bw_rates_with(lanes, stretched, 0, 0, PACKS);
  else if (end == 1)
    bw_rates_with(lanes, stretched, 0, 0, 1);
  else
    bw_rates_with(lanes, stretched, 0, first, end);
}

static inline unsigned bw_simplify(double *q, bool states_wanted) {
  /* With an elastic share of 1, z has no effect. */
  if (q[BW_KAPPA] == 1 && !states_wanted)
    q[BW_B] = q[BW_GAMMA] = 0;
  return (q[BW_B] == 0 ? BW_NO_HYSTERESIS : 0) | (q[BW_N] == 1         ? BW_N_IS_ONE
                                                  : q[BW_N] == q[BW_P] ? BW_N_IS_P
                                                                       : 0);
}

/* z saturates where its slope on loading vanishes. Its errors matter less the smaller its share. */
static inline void bw_size_z(const double *q, double stretch, double *size) {
  const double loading = q[BW_B] + q[BW_GAMMA], kappa = q[BW_KAPPA];
  const double saturated = loading > 1 ? pow(loading, -1 / q[BW_N]) : 1;
  const double reached = saturated < stretch ? saturated : stretch;
  const double felt = reached + stretch * kappa / (1.001 - kappa);
  size[BW_Z] = felt < 100 * reached ? felt : 100 * reached;
}

static inline double bw_gauge_factor(int slot, const double *base, double gauge) {
  const double a_p = pow(gauge, base[BW_P]);
  switch (slot) {
  case BW_KAPPA:
    return a_p;
  case BW_TIME:
    return base[BW_KAPPA] + (1 - base[BW_KAPPA]) / a_p;
  case BW_B:
  case BW_GAMMA:
    return pow(gauge, 1 - base[BW_N]);
  default:
    return 1;
  }
}

#endif
