/* The conditions of an impact as a point, on scales where outputs change about equally fast. */
#ifndef IFIT_EXPERIMENT_IMPACTS_FEATURES_H
#define IFIT_EXPERIMENT_IMPACTS_FEATURES_H

#include "experiment/impacts/impacts.h"

enum {
  IMPACT_PATTERN, /* of what is measured */
  IMPACT_LOG_SPEED,
  IMPACT_LOG_MASS,
  IMPACT_PUSH,
  IMPACT_OWN,
  IMPACT_FEATURES = IMPACT_OWN + IFIT_CONDITION_PLACES
};

/* Impacts that measure different things are a multiple of this apart. */
#define IMPACT_PATTERN_DISTANCE 1e6

typedef struct {
  double of[IMPACT_FEATURES];
} impact_features;

/* The largest acceleration of any row, whatever its sign. It is above 0. */
double ifit_impacts_strongest_push(const impacts *data);

/* Of the pattern, this sets only the part that tells a cor from a height. */
impact_features ifit_impact_features(const impacts *data, const impact_conditions *conditions,
                                     double strongest_push);

#endif
