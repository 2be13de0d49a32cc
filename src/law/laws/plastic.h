/* The linear spring that unloads more stiffly than it loads, and so keeps a dent. */
#ifndef IFIT_LAW_LAWS_PLASTIC_H
#define IFIT_LAW_LAWS_PLASTIC_H

#include "law/laws/viscoelastic.h"

#define PLASTIC_UNLOADING                                                                          \
  {                                                                                                \
    "k2", "K2_b", "stiffness of unloading", IFIT_AMOUNT,                                           \
        .unit = {1, 0, -1}, .search = {1, 1e4}, .starts = {0.02, 20}, .admissible = "k or more",   \
        .above_stiffness = true                                                                    \
  }

#define PLASTIC_MODULUS                                                                            \
  { "E_unloading", "3 / 4 * k2 / R", "modulus of unloading" }

#define PLASTIC_DENT                                                                               \
  { "x0", "X * (1 - k / k2)" }
#define PLASTIC_FORCE "min(k * x, k2 * (x - x0))"

#endif
