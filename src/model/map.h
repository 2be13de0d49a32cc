/* The parameter map: from one vector to each experiment's law and its own unknowns.
 *
 * The vector is a point as the solvers see it (solve/problem.h). It holds, in order:
 *
 *   1. the shared coordinates: those of the law (model/space.h), the unknowns that experiments have
 *      in common, and those of the rig if they are few;
 *   2. a block for each fitted experiment that needs one: first the law parameters of which each
 *      experiment has its own value, and then the unknowns that its kind declares. Where
 *      specimens differ (model/population.h), a specimen's deviations come before the blocks of its
 *      experiments, and are one block with them.
 *
 * An unknown's coordinate is (value - low) / scale, where `low` is the lower end of its range. */
#ifndef IFIT_MODEL_MAP_H
#define IFIT_MODEL_MAP_H

#include "experiment/experiment.h"
#include "model/constraint.h"
#include "model/population.h"
#include "model/space.h"

/* What a map is made from. It must all outlast the map. */
typedef struct {
  const ifit_experiment *const *experiments;
  size_t experiment_count;
  const ifit_limits *limits;
  const ifit_constraints *constraints;
  const ifit_loading *loading; /* for the outputs in constraints */
  /* By slot: each experiment has its own value. The others' physical values are then shared. */
  bool per_experiment[IFIT_MAX_PARAMETERS];
  /* Without this, an eliminable unknown that has a flat prior gets no coordinate, and its kind
   * finds its best value for each law. */
  bool all_explicit;
  const ifit_population *population; /* or NULL */
} ifit_map_source;

typedef struct {
  /* That gives the coordinate its range and its prior: the first of those with one tag. NULL for an
   * unknown without a coordinate. */
  const ifit_unknown *owner;
  size_t coordinate;
} ifit_place;

/* One experiment's coordinates. One that only validates has no block. */
typedef struct {
  const ifit_experiment *experiment;
  size_t first, count;
  size_t unknown_count; /* the last so many are its unknowns */
  size_t prior_count;   /* the normal priors that it bears; a common unknown's counts only once */
  ifit_place *places;   /* one for each unknown that it declares */
  size_t placed;        /* how many of those have a coordinate, in the block or shared */
  /* Its specimen's deviations. The first fitted experiment of a specimen `leads` it. */
  size_t first_deviation, deviation_count;
  bool leads;
} ifit_map_entry;

typedef struct {
  ifit_map_source source;
  /* The shared law. Parameters that are per experiment are held there at middling values. */
  ifit_space law;
  ifit_space whole_law; /* with a coordinate for those too */
  size_t shared, dimension;
  double *upper;
  ifit_map_entry *entries; /* one for each experiment */
} ifit_map;

/* Rejects a constraint that depends on a parameter which is per experiment. */
bool ifit_map_init(ifit_map *map, const ifit_map_source *source, ifit_arena *arena,
                   ifit_error *error);

const ifit_law *ifit_map_law(const ifit_map *map);

/* The shared coordinate that moves a parameter of the law, or -1. */
int ifit_map_coordinate(const ifit_map *map, int slot);

/* The shared law, which needs only the shared coordinates. False if it is not admissible. */
bool ifit_map_shared_contact(const ifit_map *map, const double *point, ifit_contact *contact);

/* Turns the shared law at a point into one experiment's. False if that is not admissible. */
bool ifit_map_own_contact(const ifit_map *map, size_t experiment, const double *point,
                          ifit_contact *contact);

/* The deviations of an experiment's specimen: as many as the population has. */
void ifit_map_deviations(const ifit_map *map, size_t experiment, const double *point, double *u);

/* The number of them that scatter, if the experiment leads its specimen; else 0. */
size_t ifit_map_scatter_count(const ifit_map *map, size_t experiment);

/* The logarithm of the density of all the deviations that scatter, if they had these `spreads` and
 * the population's correlations. It is no part of ifit_map_log_prior. */
double ifit_map_log_scatter(const ifit_map *map, const double *point, const double *spreads);

/* The values of all the unknowns that an experiment declares. NaN is one that is eliminated. */
void ifit_map_unknowns(const ifit_map *map, size_t experiment, const double *point, double *values);

/* Moves the unknowns of an experiment's rig to these values, or as near as their ranges allow. */
void ifit_map_set_rig(const ifit_map *map, size_t experiment, const ifit_rig_values *values,
                      double *point);

/* For each unknown with a normal prior, its departure from the mean in standard deviations. */
void ifit_map_prior_residuals(const ifit_map *map, size_t experiment, const double *point,
                              double *residuals);

/* The logarithm of the prior's density over the coordinates, at a point within the box. It is flat
 * in all but the unknowns with a normal prior, which is cut off at the ends of their range. */
double ifit_map_log_prior(const ifit_map *map, const double *point);

/* A copy of an experiment in which each unknown that has a coordinate starts at its value at the
 * point, as a kind's `describe` needs it; and its law there. False if memory runs out. */
bool ifit_map_experiment_at(const ifit_map *map, size_t index, const double *point,
                            ifit_experiment *experiment, ifit_contact *contact, ifit_arena *arena);

/* For each shared coordinate, a move that spans about its whole range, to first order. */
void ifit_map_room(const ifit_map *map, const double *point, double *room);

/* The points that follow give every experiment the same law, and each unknown its `start`. */

/* An ifit_search's `place`, with the map as its context. `unit` has `whole_law.dimension` numbers.
 * Without it, this gives the middle start. */
void ifit_map_place(const void *map, const double *unit, double *point);

/* The point with these base values, or as near as the limits allow. NaN is a middling value. */
void ifit_map_locate(const ifit_map *map, const double *base, double *point);

/* The user's start, completed with middling values. False if none was given. */
bool ifit_map_start(const ifit_map *map, double *point);

/* Copies the unknowns from a point of a map for another law, with the same experiments, and the
 * deviations of the parameters that have the same name in both. */
void ifit_map_copy_unknowns(const ifit_map *map, double *point, const ifit_map *other,
                            const double *other_point);

#endif
