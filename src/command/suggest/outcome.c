#include "command/suggest/outcome.h"

#include "command/suggest/advice.h"
#include "command/suggest/proposals.h"

#include <math.h>

/* Each output is either measured, or an addition that the rig could make. */
static void list_quantities(const ifit_plan *plan, ifit_suggestion *suggestion) {
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const ifit_sensor *sensor = &plan->rig.sensors[output];
    const char *name = ifit_output_name(output);
    if (sensor->used)
      suggestion->quantities[suggestion->quantity_count++] =
          (ifit_measured_quantity){name, ifit_output_unit(output), sensor->noise, sensor->relative};
    else
      suggestion->additions[suggestion->addition_count++] =
          (ifit_named_value){name, plan->effect_with[output]};
  }
}

/* A time scale that the data never gave is only nominal, and so is every prediction but cor. */
static ifit_list predictions_of(const ifit_plan *plan, const ifit_forecast *forecast,
                                ifit_output output, ifit_arena *arena) {
  const bool is_nominal = plan->rig.lacks_time && output != IFIT_COR;
  const ifit_list list = {(size_t)plan->law_count, IFIT_NEW(arena, double, 2)};
  for (size_t law = 0; list.values && law < list.count; law++)
    list.values[law] = is_nominal ? NAN : forecast->value[law][output];
  return list;
}

static ifit_suggested_impact impact_at(const ifit_plan *plan, const ifit_forecast *forecast,
                                       ifit_arena *arena) {
  ifit_suggested_impact impact = {.speed = forecast->speed,
                                  .predicted =
                                      IFIT_NEW(arena, ifit_predicted_quantity, IFIT_OUTPUT_COUNT),
                                  .outside = ifit_rig_is_outside(&plan->rig, forecast->speed)};
  for (ifit_output output = 0; impact.predicted && output < IFIT_OUTPUT_COUNT; output++)
    if (plan->rig.sensors[output].used)
      impact.predicted[impact.quantity_count++] = (ifit_predicted_quantity){
          ifit_output_name(output), predictions_of(plan, forecast, output, arena)};
  return impact;
}

static void list_impacts(const ifit_plan *plan, ifit_suggestion *suggestion, ifit_arena *arena) {
  const size_t *chosen = plan->best.chosen;
  for (int i = 0; i < plan->rig.count; i++) {
    if (i == 0 || chosen[i] != chosen[i - 1])
      suggestion->impacts[suggestion->impact_count++] =
          impact_at(plan, &plan->forecasts[chosen[i]], arena);
    suggestion->impacts[suggestion->impact_count - 1].repeats++;
  }
}

static ifit_narrowing *narrowing_of(const ifit_plan *plan, const ifit_proposal *proposal,
                                    ifit_arena *arena) {
  const size_t count = (size_t)plan->parameters.count;
  ifit_narrowing *narrowing = IFIT_NEW(arena, ifit_narrowing, 1);
  ifit_named_value *widths = IFIT_NEW(arena, ifit_named_value, count);
  if (arena->failed)
    return NULL;
  for (int i = 0; i < plan->parameters.count; i++)
    widths[i] =
        (ifit_named_value){plan->parameters.names[i], sqrt(ifit_variance_left(plan, proposal, i))};
  *narrowing = (ifit_narrowing){proposal->effect, count, widths};
  return narrowing;
}

static ifit_separation *separation_of(const ifit_proposal *proposal, ifit_arena *arena) {
  ifit_separation *separation = IFIT_NEW(arena, ifit_separation, 1);
  double *rises = IFIT_NEW(arena, double, 2);
  if (arena->failed)
    return NULL;
  for (int law = 0; law < 2; law++)
    rises[law] = proposal->after[law].chi_squared;
  *separation = (ifit_separation){proposal->effect, {2, rises}};
  return separation;
}

static ifit_expected_gain gain_of(const ifit_plan *plan, const ifit_proposal *proposal,
                                  ifit_arena *arena) {
  if (plan->law_count > 1)
    return (ifit_expected_gain){.separation = separation_of(proposal, arena)};
  return (ifit_expected_gain){.narrowing = narrowing_of(plan, proposal, arena)};
}

bool ifit_plan_outcome(const ifit_plan *plan, ifit_suggestion *suggestion, ifit_arena *arena) {
  const ifit_rig *rig = &plan->rig;
  *suggestion =
      (ifit_suggestion){.goal = plan->law_count > 1 ? IFIT_SEPARATE : IFIT_NARROW,
                        .law_count = (size_t)plan->law_count,
                        .laws = IFIT_NEW(arena, const char *, 2),
                        .count = (size_t)rig->count,
                        .quantities = IFIT_NEW(arena, ifit_measured_quantity, IFIT_OUTPUT_COUNT),
                        .mass = rig->mass,
                        .loading = rig->loading,
                        .impacts = IFIT_NEW(arena, ifit_suggested_impact, (size_t)rig->count),
                        .expected = gain_of(plan, &plan->best, arena),
                        .evenly_spread = gain_of(plan, &plan->even, arena),
                        .additions = IFIT_NEW(arena, ifit_named_value, IFIT_OUTPUT_COUNT)};
  if (arena->failed)
    return false;
  for (int law = 0; law < plan->law_count; law++)
    suggestion->laws[law] = plan->laws[law].label;
  list_quantities(plan, suggestion);
  list_impacts(plan, suggestion, arena);
  ifit_plan_advise(plan, suggestion, arena);
  return !arena->failed;
}
