/* Works out a suggestion, and writes it down. */
#include "command/suggest/suggestion.h"
#include "core/escape.h"
#include "io/json.h"
#include "result/json_result.h"

#include <math.h>
#include <stdlib.h>

static const char *const goal_names[] = {"narrow", "separate", NULL};

/* A rise in chi-squared below which two laws predict the same, for all purposes. */
static const double no_separation = 0.1;

static bool read_laws(ifit_adviser *a, const json_t *result, ifit_error *error) {
  const json_t *second = json_array_get(json_object_get(result, "ranking"), 1);
  int goal = second != NULL;
  if (!ifit_options_choice(a->options, "goal", goal_names, &goal, error))
    return false;
  a->law_count = goal + 1;
  if (a->law_count > 1 && !second)
    return ifit_reject(error, "--goal: \"separate\" needs two laws, and the result holds one; "
                              "give the result of `compare`");
  if (!ifit_local_law_read(a, ifit_leading_fit(result), &a->laws[0], error))
    return false;
  ifit_adviser_aim(a);
  if (a->law_count > 1)
    return ifit_local_law_read(a, second, &a->laws[1], error);
  return a->target_count > 0 ||
         ifit_reject(error,
                     "every parameter is fixed in this result, so there is nothing to narrow");
}

static bool propose(ifit_adviser *a, ifit_proposals *proposals, ifit_error *error) {
  a->warnings->count = 0;
  return ifit_adviser_equip(a, error) && ifit_adviser_forecast(a, error) &&
         ifit_adviser_propose(a, proposals, error);
}

/* The second law is often the first with a parameter to spare. Unless the user asked to separate
 * them, narrowing the first is then of more use. */
static bool settle_goal(ifit_adviser *a, ifit_proposals *proposals, ifit_error *error) {
  double best = proposals->best.effect;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    best = fmax(best, proposals->effect_with[output]);
  a->inseparable = a->law_count > 1 && best < no_separation && a->target_count > 0 &&
                   !ifit_options_get(a->options, "goal");
  a->law_count -= a->inseparable;
  return !a->inseparable || propose(a, proposals, error);
}

static json_t *record_sensors(const ifit_rig *rig) {
  json_t *sensors = json_array();
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    const ifit_sensor *s = &rig->sensors[output];
    if (s->used)
      json_array_append_new(sensors, json_pack("{ss ss sf sb}", "name", ifit_output_name(output),
                                               "unit", ifit_output_unit(output), "noise", s->noise,
                                               "relative", s->relative));
  }
  return sensors;
}

/* A time that the data never gave is only nominal, and so is every prediction but cor. */
static json_t *record_forecast(const ifit_adviser *a, const ifit_forecast *forecast, int repeats) {
  json_t *names = json_array(), *predicted = json_object();
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    if (!a->rig.sensors[output].used)
      continue;
    json_t *values = json_array();
    for (int law = 0; law < a->law_count; law++)
      json_array_append_new(values, ifit_json_number(a->lacks_time && output != IFIT_COR
                                                         ? NAN
                                                         : forecast->value[law][output]));
    json_array_append_new(names, json_string(ifit_output_name(output)));
    json_object_set_new(predicted, ifit_output_name(output), values);
  }
  return json_pack("{sf si so so sb}", "speed", forecast->speed, "repeats", repeats, "quantities",
                   names, "predicted", predicted, "outside",
                   ifit_rig_is_outside(&a->rig, forecast->speed));
}

static json_t *record_choices(const ifit_adviser *a, const size_t *chosen) {
  json_t *choices = json_array();
  for (int first = 0, end = 0; first < a->rig.count; first = end) {
    while (end < a->rig.count && chosen[end] == chosen[first])
      end++;
    json_array_append_new(choices, record_forecast(a, &a->forecasts[chosen[first]], end - first));
  }
  return choices;
}

static json_t *record_narrowing(const ifit_adviser *a, const ifit_proposal *proposal) {
  json_t *shares = json_object();
  for (int t = 0; t < a->target_count; t++) {
    const ifit_point *slopes = &a->target_slopes[t];
    json_object_set_new(shares, a->targets[t].name,
                        ifit_json_number(sqrt(ifit_belief_variance(proposal->after, slopes) /
                                              ifit_belief_variance(&a->laws[0].belief, slopes))));
  }
  return json_pack("{so so}", "width", ifit_json_number(proposal->effect), "widths", shares);
}

static json_t *record_effect(const ifit_adviser *a, const ifit_proposal *proposal) {
  if (a->law_count == 1)
    return record_narrowing(a, proposal);
  const double rises[] = {proposal->after[0].chi_squared, proposal->after[1].chi_squared};
  return json_pack("{so so}", "rise", ifit_json_number(proposal->effect), "rises",
                   ifit_json_numbers(rises, IFIT_COUNT(rises)));
}

static json_t *record(const ifit_adviser *a, const ifit_proposals *proposals) {
  const ifit_rig *rig = &a->rig;
  json_t *laws = json_array(), *additions = json_object();
  for (int law = 0; law < a->law_count; law++)
    json_array_append_new(laws, ifit_json_string(ifit_local_law_label(&a->laws[law])));
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    if (!rig->sensors[output].used)
      json_object_set_new(additions, ifit_output_name(output),
                          ifit_json_number(proposals->effect_with[output]));
  json_t *advice = ifit_adviser_advise(a, proposals);
  return json_pack(
      "{ss so sI so sf sf sf sf so so so so so so}", "goal", goal_names[a->law_count - 1], "laws",
      laws, "count", (json_int_t)rig->count, "quantities", record_sensors(rig), "mass", rig->mass,
      "gravity", rig->loading.acceleration, "push", rig->loading.force, "friction",
      rig->loading.friction, "suggestions", record_choices(a, proposals->best.chosen), "expected",
      record_effect(a, &proposals->best), "evenly_spread", record_effect(a, &proposals->even),
      "also_measuring", additions, "advice", advice, "warnings", ifit_json_warnings(a->warnings));
}

json_t *ifit_suggestion(const ifit_result *result, const ifit_options *options, ifit_error *error) {
  ifit_adviser a = {options};
  a.warnings = ifit_warnings_new(&a.arena, NULL);
  ifit_proposals proposals;
  json_t *json = NULL;
  if ((a.warnings || ifit_no_memory(error)) &&
      ifit_options_check_uses(options, IFIT_FOR_SUGGESTION, "a suggestion", error) &&
      read_laws(&a, result->json, error) && propose(&a, &proposals, error) &&
      settle_goal(&a, &proposals, error)) {
    json = record(&a, &proposals);
    (void)(json || ifit_no_memory(error));
    ifit_announce(a.warnings, ifit_options_listener(options));
  }
  ifit_arena_free(&a.arena);
  return json;
}
