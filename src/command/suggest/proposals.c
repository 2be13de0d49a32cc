/* The best impacts for the rig, and what evenly spread ones or another sensor would do. */
#include "command/suggest/suggestion.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static_assert((int)IFIT_OUTPUT_COUNT <= (int)IFIT_MOST_READINGS, "each output is a reading");

static ifit_reading reading_of(const ifit_adviser *a, const ifit_forecast *f, ifit_output output) {
  const ifit_sensor *sensor = &a->rig.sensors[output];
  const double value = f->value[0][output], other = f->value[a->law_count - 1][output];
  const double deviation = sensor->noise * (sensor->relative ? value : 1);
  const double noise = fmax(1e-7, output == IFIT_COR ? deviation : deviation / value);
  ifit_reading reading = {.gap = (output == IFIT_COR ? value - other : log(value / other)) / noise};
  for (int law = 0; law < a->law_count; law++)
    for (int j = 0; j < IFIT_MAX_DIMENSION; j++)
      reading.slopes[law].at[j] = f->slopes[law][output].at[j] / noise;
  return reading;
}

/* With the rig's sensors, and that of `extra`. */
static ifit_design design_with(const ifit_adviser *a, ifit_output extra, ifit_offer *offers) {
  for (size_t i = 0; i < a->forecast_count; i++) {
    offers[i].count = 0;
    for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
      if (a->rig.sensors[output].used || output == extra)
        offers[i].readings[offers[i].count++] = reading_of(a, &a->forecasts[i], output);
  }
  return (ifit_design){.law_count = a->law_count,
                       .beliefs = {a->laws[0].belief, a->laws[1].belief},
                       .target_count = a->target_count,
                       .targets = a->target_slopes,
                       .offer_count = a->forecast_count,
                       .offers = offers};
}

static void appraise(const ifit_design *design, int count, ifit_proposal *proposal) {
  const ifit_belief *after = proposal->after;
  ifit_design_apply(design, proposal->chosen, count, proposal->after);
  double logs = 0;
  for (int t = 0; t < design->target_count; t++)
    logs += log(ifit_belief_variance(after, &design->targets[t]) /
                ifit_belief_variance(design->beliefs, &design->targets[t]));
  proposal->effect = design->law_count > 1 ? (after[0].chi_squared + after[1].chi_squared) / 2
                                           : exp(logs / 2 / design->target_count);
}

static int ascending(const void *left, const void *right) {
  const size_t a = *(const size_t *)left, b = *(const size_t *)right;
  return (a > b) - (a < b);
}

static void propose_best(const ifit_design *design, int count, ifit_proposal *proposal) {
  ifit_design_choose(design, count, proposal->chosen);
  qsort(proposal->chosen, (size_t)count, sizeof *proposal->chosen, ascending);
  appraise(design, count, proposal);
}

/* At even steps along the rig's list of speeds, from end to end. */
static void propose_even(const ifit_design *design, int count, ifit_proposal *proposal) {
  for (int i = 0; i < count; i++) {
    const double share = count > 1 ? i / (count - 1.0) : 0.5;
    proposal->chosen[i] = (size_t)lround(share * (double)(design->offer_count - 1));
  }
  appraise(design, count, proposal);
}

bool ifit_adviser_propose(ifit_adviser *a, ifit_proposals *proposals, ifit_error *error) {
  ifit_offer *offers = IFIT_NEW(&a->arena, ifit_offer, a->forecast_count);
  if (!offers)
    return ifit_no_memory(error);
  const int count = (int)a->rig.count;
  ifit_design design = design_with(a, IFIT_OUTPUT_COUNT, offers);
  propose_best(&design, count, &proposals->best);
  propose_even(&design, count, &proposals->even);
  for (ifit_output extra = 0; extra < IFIT_OUTPUT_COUNT; extra++) {
    ifit_proposal richer = {.effect = NAN};
    design = design_with(a, extra, offers);
    if (!a->rig.sensors[extra].used)
      propose_best(&design, count, &richer);
    proposals->effect_with[extra] = richer.effect;
  }
  return true;
}
