/* The posterior as a target for the sampler: log likelihood + log prior, up to a constant.
 *
 * Its point is that of a parameter map, followed by a coordinate for the spread of each parameter
 * that scatters between specimens. Nothing is maximised over. model/measurement_density.h has the
 * likelihood; deviations that depend on the law, such as those of a track's filter, are allowed
 * for.
 *
 * The prior is the map's, which is flat in the law's coordinates. Each of those places a parameter
 * given the earlier ones, so a user's prior on a parameter takes the place of one flat factor. A
 * spread is half-normal. Bounds and constraints cut the whole off. */
#ifndef IFIT_MODEL_DENSITY_H
#define IFIT_MODEL_DENSITY_H

#include "model/measurement_density.h"
#include "solve/target.h"

/* It must not be moved. */
typedef struct {
  ifit_target target;
  const ifit_map *map;
  const ifit_problem *chi_squared;   /* or NULL, and then the next three are used */
  ifit_objective objective, precise; /* the second is for derivatives */
  const ifit_noise_source *sources;
  int prior_coordinates[IFIT_MAX_PARAMETERS]; /* by slot, whose flat factor a prior replaces */
} ifit_density;

/* The map must have a coordinate for every unknown: see `all_explicit`. For `variances`, see
 * ifit_noise_sources. */
bool ifit_density_init(ifit_density *density, const ifit_map *map, ifit_objective_settings settings,
                       const double *variances, ifit_arena *arena, ifit_error *error);

/* A stand-in over the shared coordinates alone, whose likelihood is exp(-cost) of a problem with
 * known noise. That must hold the residuals of all priors, and outlast the density. */
void ifit_density_of_squares(ifit_density *density, const ifit_map *map,
                             const ifit_problem *chi_squared);

/* The spread that a coordinate stands for, and the reverse. */
double ifit_spread_at(double coordinate);
double ifit_spread_coordinate(double spread);

#endif
