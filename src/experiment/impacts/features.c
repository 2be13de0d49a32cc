#include "experiment/impacts/features.h"

#include <math.h>

/* Pushes are told apart by their logarithms, down to this fraction of the strongest. */
static const double push_range = 20;

/* Whatever its unit, the whole range of a condition counts as this wide a range of log(speed). */
static const double condition_span = 3;

/* A value's place within the range, on the scale of ifit_typical_condition. */
static double feature_of(const ifit_condition_tally *tally, double value) {
  const ifit_range r = tally->range;
  if (r.low == r.high)
    return 0;
  return condition_span * (r.low > 0 ? log(value / r.low) / log(r.high / r.low)
                                     : (value - r.low) / (r.high - r.low));
}

double ifit_impacts_strongest_push(const impacts *data) {
  double strongest = 1e-300;
  for (size_t i = 0; i < data->row_count; i++)
    strongest = fmax(strongest, fabs(data->rows[i].conditions.acceleration));
  return strongest;
}

impact_features ifit_impact_features(const impacts *data, const impact_conditions *conditions,
                                     double strongest_push) {
  const impact_conditions *c = conditions;
  impact_features features = {{
      [IMPACT_PATTERN] = c->by_height ? IMPACT_PATTERN_DISTANCE * (1 << IFIT_OUTPUT_COUNT) : 0,
      [IMPACT_LOG_SPEED] = log(c->speed),
      [IMPACT_LOG_MASS] = c->mass > 0 ? log(c->mass) : 0,
      [IMPACT_PUSH] = asinh(push_range * c->acceleration / strongest_push) / 2,
  }};
  for (int place = 0; c->own && place < IFIT_CONDITION_PLACES; place++)
    features.of[IMPACT_OWN + place] = feature_of(&data->tallies[place], c->own->of[place]);
  return features;
}
