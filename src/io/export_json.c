/* Every key is always there, and is null where it does not apply. */
#include "io/export_json.h"

#include "io/json.h"

#include <math.h>

static json_t *positive_json(double value) {
  return value > 0 ? json_real(value) : json_null();
}

static json_t *speeds_json(ifit_range speeds) {
  return speeds.low > 0 ? json_pack("[ff]", speeds.low, speeds.high) : json_null();
}

static json_t *impact_json(double speed, const ifit_outcome *outcome) {
  if (speed == 0)
    return json_null();
  return json_pack("{sf sf sf sf}", "speed", speed, "cor", fmax(outcome->cor, 0), "duration",
                   outcome->duration, "peak_force", outcome->peak_force);
}

static json_t *law_json(const char *name, const ifit_power_law *law) {
  if (!name)
    return json_null();
  return json_pack("{ss sf sf sf sf sb so}", "name", name, "k", law->k, "c", law->c, "p",
                   law->shape.p, "q", law->shape.q, "pulls", law->shape.pulls, "f_pull",
                   positive_json(law->f_pull));
}

static json_t *value_json(const ifit_target_value *value) {
  if (value->type == IFIT_TEXT_VALUE)
    return json_string(value->text);
  return value->type == IFIT_FLAG_VALUE ? json_boolean(value->flag) : json_real(value->number);
}

static json_t *settings_json(const ifit_target_value *values, size_t count) {
  json_t *settings = json_object();
  for (size_t i = 0; i < count; i++)
    json_object_set_new(settings, values[i].name, value_json(&values[i]));
  return settings;
}

static json_t *softening_json(const ifit_softening *s) {
  if (s->factor == 0)
    return json_null();
  return json_pack("{sf sb sf sf sf sf sf}", "factor", s->factor, "in_one_step", s->in_one_step,
                   "duration", s->duration, "max_compression", s->max_compression, "own_duration",
                   s->own_duration, "own_max_compression", s->own_max_compression, "gravity_loss",
                   s->gravity_loss);
}

static json_t *other_json(const ifit_other_contact *other) {
  if (!other->bodies)
    return json_null();
  return json_pack("{ss sf so so so}", "bodies", other->bodies, "mass", other->mass, "radius",
                   positive_json(other->radius), "settings",
                   settings_json(other->settings, other->setting_count), "expected",
                   impact_json(other->speed, &other->expected));
}

static json_t *errors_json(const ifit_exported_law *exported) {
  return json_pack("{so sf sf sf}", "speeds", speeds_json(exported->errors.speeds), "cor",
                   exported->errors.cor, "duration", exported->errors.duration, "peak_force",
                   exported->errors.peak_force);
}

void ifit_write_export_json(const ifit_exported_law *exported, ifit_text *text) {
  const struct {
    const char *key;
    json_t *value;
  } members[] = {
      {"target", json_string(exported->target)},
      {"model", ifit_json_string(exported->model)},
      {"draw", exported->draw > 0 ? json_integer((json_int_t)exported->draw) : json_null()},
      {"mass", json_real(exported->mass)},
      {"radius", positive_json(exported->radius)},
      {"exact", json_boolean(exported->exact)},
      {"law", law_json(exported->native, &exported->law)},
      {"settings", settings_json(exported->settings, exported->setting_count)},
      {"speeds", speeds_json(exported->speeds)},
      {"errors", errors_json(exported)},
      {"time_step", json_real(exported->steps.chosen)},
      {"longest_step", positive_json(exported->steps.longest)},
      {"unstable_step", positive_json(exported->steps.unstable)},
      {"step_speeds", speeds_json(exported->steps.speeds)},
      {"contact_points", json_integer(exported->contact_points)},
      {"gravity", positive_json(exported->gravity)},
      {"softening", softening_json(&exported->softening)},
      {"other_contact", other_json(&exported->other)},
      {"ours", impact_json(exported->speed, &exported->ours)},
      {"expected", impact_json(exported->speed, &exported->expected)},
      {"warnings", ifit_json_warnings(&exported->warnings)},
      {"text", json_string(exported->text)},
  };
  json_t *json = json_object();
  for (size_t i = 0; i < IFIT_COUNT(members); i++)
    text->failed |= json_object_set_new(json, members[i].key, members[i].value) != 0;
  ifit_text_json(text, json);
  json_decref(json);
}
