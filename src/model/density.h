/* The joint log-density of the residuals and the parameters: log likelihood + log prior.
 *
 * Its point is that of a parameter map, followed by one coordinate for each group whose noise is
 * not stated: log(sigma / lowest), where sigma runs from a millionth to a hundred times the group's
 * `scale`. Nothing is eliminated or maximised over.
 *
 * With the loss rho and its normaliser Z (solve/loss.h), a group of n points has the log-likelihood
 *
 *   weight * (-sum rho(r / sigma) - n log(sigma Z)),
 *
 * where sigma is 1 if the noise is stated. This is the density of the residuals as the kind defines
 * them, so where those are already divided by stated deviations, it differs from the density of the
 * measurements by the logarithms of those deviations. Deviations that depend on the
 * law, such as those of a track's filter, are allowed for. Points count as independent.
 *
 * The prior is the map's, and flat in each log(sigma). It integrates to 1 over the box. Constraints
 * cut it off, and it is not scaled up for what they remove. */
#ifndef IFIT_MODEL_DENSITY_H
#define IFIT_MODEL_DENSITY_H

#include "model/objective.h"

/* It must not be moved. */
typedef struct {
  ifit_objective objective;
  size_t dimension;
  double *upper; /* each coordinate runs from 0 to this */
  size_t scratch_size;
} ifit_density;

/* The map must have a coordinate for every unknown: see `all_explicit`. `tolerance` is the
 * integrator's. */
bool ifit_density_init(ifit_density *density, const ifit_map *map, ifit_loss loss, double tolerance,
                       ifit_arena *arena, ifit_error *error);

/* Minus infinity outside the box or a constraint, and where a law is not admissible or cannot be
 * simulated. Threads may call this at once, each with `scratch_size` bytes of its own. */
double ifit_log_density(const ifit_density *density, const double *point, void *scratch);

/* The noise level that a coordinate stands for. */
double ifit_density_noise(const ifit_group *group, double coordinate);

#endif
