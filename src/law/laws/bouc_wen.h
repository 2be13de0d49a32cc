/* The hysteretic spring that both Bouc-Wen laws use. */
#ifndef IFIT_LAW_LAWS_BOUC_WEN_H
#define IFIT_LAW_LAWS_BOUC_WEN_H

#include "core/wide.h"
#include "law/law.h"

#include <math.h>

enum { BW_TIME, BW_SIGMA, BW_KAPPA, BW_B, BW_GAMMA, BW_N, BW_P, BW_COUNT };
enum { BW_Z = IFIT_INTERNAL };

#define BW_Z_EQUATION "dz/dt = A w - beta s(z,n) |w| - gamma |z|^n w"

/* Every parameter but the damping. */
#define BW_SPRING_PARAMETERS                                                                       \
  [BW_TIME] = {"k",                                                                                \
               "T_b",                                                                              \
               "stiffness",                                                                        \
               IFIT_STIFFNESS,                                                                     \
               {1, 0, 0, true, BW_P},                                                              \
               .search = {1e-3, 30},                                                               \
               .starts = {0.4, 1.6}},                                                              \
  [BW_KAPPA] = {"alpha",    "kappa",          "elastic share of the spring",                       \
                IFIT_SHARE, .search = {0, 1}, .starts = {0, 1}},                                   \
  [BW_B] = {"beta",                                                                                \
            "B_b",                                                                                 \
            "amount of hysteresis",                                                                \
            IFIT_AMOUNT,                                                                           \
            {0, 0, 0, true, BW_N},                                                                 \
            .search = {0, 1e3},                                                                    \
            .starts = {0.01, 20}},                                                                 \
  [BW_GAMMA] = {"gamma",                                                                           \
                "Gamma_b",                                                                         \
                "its lean towards loading",                                                        \
                IFIT_BALANCE,                                                                      \
                {0, 0, 0, true, BW_N},                                                             \
                .search = {0, 1e5},                                                                \
                .starts = {0.01, 100}},                                                            \
  [BW_N] = {"n", "n", "sharpness of yielding", IFIT_EXPONENT, .search = {1, 5}, .starts = {1, 3}}, \
  [BW_P] = {"p", "p", "exponent of the spring", IFIT_EXPONENT, .search = {1, 5}, .starts = {1, 3}}

typedef struct {
  wide force;
  wide stretch_power; /* |stretch|^p */
  wide z_slope;       /* dz/dt over the rate of stretching */
} bw_spring;

/* The spring in each pack. All the logarithms come first, so that they overlap. */
WIDE_INLINE void bw_springs(const ifit_law_lanes *lanes, int stretched, bw_spring *spring) {
  const ifit_row *q = lanes->parameter, *y = &lanes->state[stretched], *z = &lanes->state[BW_Z];
  const int first = lanes->first_pack, end = lanes->end_pack;
  wide log_y[PACKS], log_z[PACKS];
  for (int i = first; i < end; i++) {
    log_y[i] = wide_log2(y->pack[i]);
    log_z[i] = wide_log2(z->pack[i]);
  }
  for (int i = first; i < end; i++) {
    const wide y_p = wide_exp2(q[BW_P].pack[i] * log_y[i]);
    const wide z_p = wide_exp2(q[BW_P].pack[i] * log_z[i]);
    const wide z_n = wide_exp2(q[BW_N].pack[i] * log_z[i]);
    const wide kappa = q[BW_KAPPA].pack[i];
    const wide b = wide_signed(q[BW_B].pack[i] * lanes->branch->pack[i], z->pack[i]);
    spring[i].force =
        kappa * wide_signed(y_p, y->pack[i]) + (1 - kappa) * wide_signed(z_p, z->pack[i]);
    spring[i].stretch_power = y_p;
    spring[i].z_slope = 1 - (b + q[BW_GAMMA].pack[i]) * z_n;
  }
}

/* z saturates where its slope on loading vanishes. */
static inline void bw_shrink_z(const double *q, double stretch, double *size) {
  const double loading = q[BW_B] + q[BW_GAMMA];
  size[BW_Z] = loading > 1 ? fmin(stretch, pow(loading, -1 / q[BW_N])) : stretch;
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
