#include "command/suggest/proposals.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static_assert((int)IFIT_OUTPUT_COUNT <= (int)IFIT_MOST_READINGS, "each output is a reading");

/* Of cor or of a logarithm. Below this, the forecasts' own errors would count as information. */
static const double least_noise = 1e-7;

static ifit_reading reading_of(const ifit_plan *plan, const ifit_forecast *forecast,
                               ifit_output output, ifit_arena *arena) {
  const ifit_sensor *sensor = &plan->rig.sensors[output];
  const double value = forecast->value[0][output];
  const double other = forecast->value[plan->law_count - 1][output];
  const double deviation = sensor->noise * (sensor->relative ? value : 1);
  const double noise = fmax(least_noise, output == IFIT_COR ? deviation : deviation / value);
  ifit_reading reading = {.gap = (output == IFIT_COR ? value - other : log(value / other)) / noise};
  for (int law = 0; law < plan->law_count; law++) {
    const size_t n = plan->laws[law].posterior.dimension;
    double *gradient = IFIT_NEW(arena, double, n);
    for (size_t j = 0; gradient && j < n; j++)
      gradient[j] = forecast->gradient[law][output][j] / noise;
    reading.gradient[law] = gradient;
  }
  return reading;
}

/* With the rig's sensors, and that of `extra` unless it is IFIT_OUTPUT_COUNT. */
static bool design_with(const ifit_plan *plan, ifit_output extra, ifit_design *design,
                        ifit_arena *arena) {
  ifit_design_point *candidates = IFIT_NEW(arena, ifit_design_point, plan->forecast_count);
  for (size_t i = 0; candidates && i < plan->forecast_count; i++) {
    ifit_design_point *candidate = &candidates[i];
    for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
      if (plan->rig.sensors[output].used || output == extra)
        candidate->readings[candidate->count++] =
            reading_of(plan, &plan->forecasts[i], output, arena);
  }
  *design = (ifit_design){.law_count = plan->law_count,
                          .before = {plan->laws[0].posterior, plan->laws[1].posterior},
                          .target_count = plan->parameters.count,
                          .targets = plan->parameters.gradients,
                          .candidate_count = plan->forecast_count,
                          .candidates = candidates};
  return !arena->failed;
}

double ifit_variance_left(const ifit_plan *plan, const ifit_proposal *proposal, int parameter) {
  const double *gradient = plan->parameters.gradients[parameter];
  return ifit_posterior_variance(&proposal->after[0], gradient) /
         ifit_posterior_variance(&plan->laws[0].posterior, gradient);
}

static double effect_of(const ifit_plan *plan, const ifit_proposal *proposal) {
  if (plan->law_count > 1)
    return (proposal->after[0].chi_squared + proposal->after[1].chi_squared) / 2;
  double logs = 0;
  for (int i = 0; i < plan->parameters.count; i++)
    logs += log(ifit_variance_left(plan, proposal, i));
  return exp(logs / 2 / plan->parameters.count);
}

/* Completes a proposal whose impacts are chosen. */
static bool evaluate(const ifit_plan *plan, const ifit_design *design, ifit_proposal *proposal,
                     ifit_arena *arena) {
  if (!ifit_design_apply(design, proposal->chosen, plan->rig.count, proposal->after, arena))
    return false;
  proposal->effect = effect_of(plan, proposal);
  return true;
}

static int ascending(const void *left, const void *right) {
  const size_t a = *(const size_t *)left, b = *(const size_t *)right;
  return (a > b) - (a < b);
}

static bool propose_best(const ifit_plan *plan, ifit_output extra, ifit_proposal *proposal,
                         ifit_arena *arena) {
  ifit_design design;
  if (!design_with(plan, extra, &design, arena) ||
      !ifit_design_choose(&design, plan->rig.count, proposal->chosen))
    return false;
  qsort(proposal->chosen, (size_t)plan->rig.count, sizeof *proposal->chosen, ascending);
  return evaluate(plan, &design, proposal, arena);
}

/* At even steps along the rig's list of speeds, from end to end. */
static bool propose_even(const ifit_plan *plan, ifit_proposal *proposal, ifit_arena *arena) {
  const int count = plan->rig.count;
  for (int i = 0; i < count; i++) {
    const double share = count > 1 ? i / (count - 1.0) : 0.5;
    proposal->chosen[i] = (size_t)lround(share * (double)(plan->forecast_count - 1));
  }
  ifit_design design;
  return design_with(plan, IFIT_OUTPUT_COUNT, &design, arena) &&
         evaluate(plan, &design, proposal, arena);
}

bool ifit_plan_propose(ifit_plan *plan, ifit_arena *arena) {
  for (ifit_output extra = 0; extra < IFIT_OUTPUT_COUNT; extra++) {
    ifit_proposal richer = {.effect = NAN};
    if (!plan->rig.sensors[extra].used && !propose_best(plan, extra, &richer, arena))
      return false;
    plan->effect_with[extra] = richer.effect;
  }
  return propose_best(plan, IFIT_OUTPUT_COUNT, &plan->best, arena) &&
         propose_even(plan, &plan->even, arena);
}
