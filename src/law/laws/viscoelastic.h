/* What the laws share that set a damper beside an elastic spring, k x^p. */
#ifndef IFIT_LAW_LAWS_VISCOELASTIC_H
#define IFIT_LAW_LAWS_VISCOELASTIC_H

#include "core/wide.h"
#include "law/law.h"

#include <math.h>

enum { VE_TIME, VE_SIGMA, VE_P, VE_COUNT };

/* These two take the members of the parameter's unit. */
#define VE_STIFFNESS(...)                                                                          \
  [VE_TIME] = {"k",                                                                                \
               "T_b",                                                                              \
               "stiffness",                                                                        \
               IFIT_STIFFNESS,                                                                     \
               .unit = {__VA_ARGS__},                                                              \
               .search = {1e-3, 100},                                                              \
               .starts = {0.5, 2}}
#define VE_DAMPING(...)                                                                            \
  [VE_SIGMA] = {"c",                                                                               \
                "sigma_b",                                                                         \
                "damping",                                                                         \
                IFIT_AMOUNT,                                                                       \
                .unit = {__VA_ARGS__},                                                             \
                .search = {0, 100},                                                                \
                .starts = {0.002, 2}}

/* Every parameter but the damping. */
#define VE_SPRING_PARAMETERS                                                                       \
  VE_STIFFNESS(1, 0, 0, true, VE_P), [VE_P] = {"p",                                                \
                                               "p",                                                \
                                               "exponent of the spring",                           \
                                               IFIT_EXPONENT,                                      \
                                               .search = {1, 5},                                   \
                                               .starts = {1, 3}}

/* Of a damper c x^((p-1)/2) v, whose restitution is that of a linear one with this ratio. */
#define VE_DAMPING_RATIO                                                                           \
  { "damping_ratio", "c / sqrt(2 * (p + 1) * m * k)", "share of critical damping" }

#define VE_POWER_LAW_FIELDS                                                                        \
  .released = true, .parameters = parameters, .parameter_count = VE_COUNT, .state_count = 2,       \
  .driver = IFIT_X, .rough = 1 << IFIT_X, .isa = WIDE_ISA, .evaluate = evaluate,                   \
  .set_sizes = set_sizes

/* For a law without a kernel, given its count of states. */
#define VE_EQUATION_FIELDS(states)                                                                 \
  .parameters = parameters, .parameter_count = IFIT_COUNT(parameters), .state_count = (states),    \
  .driver = IFIT_X, .isa = WIDE_ISA

/* The force from x, v, the damping and a power of |x|. */
typedef wide ve_force(wide x, wide v, wide sigma, wide power);

/* That power is |x|^(share (p - 1)). All the logarithms come first, so that they overlap. */
WIDE_INLINE void ve_evaluate(const ifit_law_lanes *lanes, double share, ve_force *force) {
  const ifit_row *q = lanes->parameter, *x = &lanes->state[IFIT_X], *v = &lanes->state[IFIT_V];
  wide log_x[PACKS];
  for (int i = lanes->first_pack; i < lanes->end_pack; i++)
    log_x[i] = wide_log2(x->pack[i]);
  for (int i = lanes->first_pack; i < lanes->end_pack; i++) {
    const wide power = wide_exp2(share * (q[VE_P].pack[i] - 1) * log_x[i]);
    lanes->force->pack[i] = force(x->pack[i], v->pack[i], q[VE_SIGMA].pack[i], power);
  }
}

/* About how deep an impact goes, if the damping force is sigma x^power v. */
static inline double ve_depth(double sigma, double power) {
  return sigma > 1 ? pow(sigma, -1 / (power + 1)) : 1;
}

#endif
