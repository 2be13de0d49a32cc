#include "report/fit/typical.h"
#include "io/json.h"

#include "command/simulate/model.h"
#include "result/json_result.h"

#include <math.h>
#include <string.h>

static void include_speeds(ifit_typical *t, ifit_range speeds) {
  t->slowest = fmin(t->slowest, speeds.low);
  t->fastest = fmax(t->fastest, speeds.high);
}

static double speed_for_cycle(const json_t *experiment, double mass) {
  const json_t *at =
      json_object_get(json_array_get(json_object_get(experiment, "quantities"), 0), "at");
  const double sign = ifit_number_at(json_object_get(experiment, "signs"), "displacement");
  double deepest = -INFINITY;
  for (size_t i = 0; i < json_array_size(at); i++)
    deepest = fmax(deepest, ifit_json_value(json_array_get(at, i)));
  const double depth = deepest - sign * ifit_number_at(experiment, "contact_point");
  /* As for Hertz's law, whose work is 0.4 of the force times the depth. */
  return sqrt(0.8 * ifit_number_at(experiment, "peak_force") * depth / mass);
}

static void take_loading(ifit_chapter *c, ifit_typical *t, const json_t *experiment) {
  const json_t *table = json_object_get(experiment, "push_table");
  t->table = (ifit_push_table){json_array_size(json_object_get(table, "time")),
                               ifit_numbers_at(table, "time", 1, &c->arena),
                               ifit_numbers_at(table, "u", 1, &c->arena)};
  t->loading = (ifit_loading){json_number_value(json_object_get(experiment, "gravity")),
                              json_number_value(json_object_get(experiment, "push")),
                              t->table.count > 0 && !c->arena.failed ? &t->table : NULL,
                              json_number_value(json_object_get(experiment, "friction"))};
  if (ifit_number_at(experiment, "mass") > 0)
    t->contact = ifit_contact_with_mass(&t->contact, ifit_number_at(experiment, "mass"));
}

static bool lacks_a_scale(const ifit_chapter *c, const json_t *experiments) {
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const json_t *experiment = json_array_get(experiments, i),
                 *rmse = json_object_get(experiment, "rmse");
    if (!ifit_is_validation(experiment) &&
        json_object_size(rmse) > (json_object_get(rmse, "cor") ? 1U : 0U))
      return false;
  }
  const json_t *time_scale =
      ifit_parameter_named(c, c->law->parameters[ifit_stiffness_slot(c->law)].base);
  return strcmp(ifit_json_text(time_scale, "status"), "undetermined") == 0;
}

bool ifit_choose_typical(ifit_chapter *c, ifit_typical *t) {
  ifit_model *model = c->law ? ifit_model_build_json(c->fit, "the result", NULL, NULL) : NULL;
  if (!model)
    return false;
  const json_t *experiments = json_object_get(c->fit, "experiments");
  *t = (ifit_typical){model->contact, .slowest = INFINITY, .scaled = lacks_a_scale(c, experiments)};
  ifit_model_free(model);
  double cycle_speed = NAN;
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const json_t *experiment = json_array_get(experiments, i);
    const bool first = t->fastest == 0;
    if (ifit_is_validation(experiment))
      continue;
    include_speeds(t, ifit_experiment_speeds(experiment));
    if (first && t->fastest > 0)
      take_loading(c, t, experiment);
    else if (first)
      cycle_speed = fmax(cycle_speed, speed_for_cycle(experiment, t->contact.mass));
  }
  t->imposed = t->fastest == 0;
  if (t->imposed)
    include_speeds(t, (ifit_range){cycle_speed, cycle_speed});
  /* The middle of a range, to two digits. */
  const double middle = sqrt(t->slowest * t->fastest), digit = pow(10, floor(log10(middle)) - 1);
  t->speed = t->fastest > 1.2 * t->slowest || t->imposed ? round(middle / digit) * digit : middle;
  return t->speed > 0 && isfinite(t->speed);
}
