/* What `models` prints, from the laws' own tables. */
#include "core/escape.h"
#include "io/json.h"
#include "io/law_settings.h"
#include "law/values.h"

#include <impactfit/model.h>
#include <string.h>

/* The default bounds are on a dimensionless quantity; this names it. */
static void add_bounded(ifit_text *text, const ifit_law *law, int slot) {
  const ifit_parameter *parameter = &law->parameters[slot];
  const bool has_balance = slot + 1 < law->parameter_count && parameter[1].nature == IFIT_BALANCE;
  if (parameter->nature == IFIT_STIFFNESS)
    ifit_text_printf(text, "%s / the data's time", parameter->base);
  else if (has_balance)
    ifit_text_printf(text, "%s + %s", parameter->base, parameter[1].base);
  else if (parameter->nature == IFIT_BALANCE)
    ifit_text_printf(text, "%s - %s", parameter[-1].base, parameter->base);
  else
    ifit_text_add(text, parameter->base);
}

static void add_admissible(ifit_text *text, const ifit_parameter *parameter) {
  if (parameter->nature == IFIT_BALANCE)
    ifit_text_printf(text, "-%s to %s", parameter[-1].physical, parameter[-1].physical);
  else
    ifit_text_add(text, ifit_admissible_text(parameter));
}

static json_t *describe_parameter(const ifit_law *law, int slot) {
  const ifit_parameter *parameter = &law->parameters[slot];
  ifit_text unit = {0}, admissible = {0}, bounded = {0};
  ifit_slot_unit(law, NULL, slot, IFIT_PHYSICAL, &unit);
  add_admissible(&admissible, parameter);
  add_bounded(&bounded, law, slot);
  json_t *json =
      json_pack("{ss ss ss ss ss ss s[ff]}", "name", parameter->physical, "base", parameter->base,
                "meaning", parameter->meaning, "unit", ifit_text_view(&unit), "admissible",
                ifit_text_view(&admissible), "bounds_on", ifit_text_view(&bounded), "bounds",
                parameter->search.low, parameter->search.high);
  ifit_text_free(&unit);
  ifit_text_free(&admissible);
  ifit_text_free(&bounded);
  return json;
}

static json_t *describe_law(const ifit_law *law) {
  json_t *equations = json_array(), *parameters = json_array();
  for (const char *line = law->equations; line;) {
    json_array_append_new(equations, json_stringn(line, strcspn(line, "\n")));
    line = strchr(line, '\n');
    line = line ? line + 1 : NULL;
  }
  for (int slot = 0; slot < law->parameter_count; slot++)
    json_array_append_new(parameters, describe_parameter(law, slot));
  return json_pack("{ss ss so so}", "name", law->name, "title", law->title, "equations", equations,
                   "parameters", parameters);
}

static void add_law(ifit_text *text, const json_t *law) {
  ifit_text_printf(text, "%s\n  %s\n\n", ifit_json_text(law, "name"), ifit_json_text(law, "title"));
  const json_t *equations = json_object_get(law, "equations"),
               *parameters = json_object_get(law, "parameters");
  for (size_t i = 0; i < json_array_size(equations); i++)
    ifit_text_printf(text, "    %s\n", json_string_value(json_array_get(equations, i)));
  ifit_text_printf(text, "\n  %-8s %-16s %-14s %-8s %-28s %s\n", "name", "unit", "admissible",
                   "base", "meaning", "default bounds");
  for (size_t i = 0; i < json_array_size(parameters); i++) {
    const json_t *p = json_array_get(parameters, i), *bounds = json_object_get(p, "bounds");
    ifit_text_printf(text, "  %-8s %-16s %-14s %-8s %-28s %g <= %s <= %g\n",
                     ifit_json_text(p, "name"), ifit_json_text(p, "unit"),
                     ifit_json_text(p, "admissible"), ifit_json_text(p, "base"),
                     ifit_json_text(p, "meaning"), ifit_json_value(json_array_get(bounds, 0)),
                     ifit_json_text(p, "bounds_on"), ifit_json_value(json_array_get(bounds, 1)));
  }
  ifit_text_add(text, "\n");
}

char *ifit_describe_models(const char *name, ifit_format format, ifit_error *error) {
  if (name && !ifit_law_named(NULL, name, error))
    return NULL;
  json_t *laws = json_array(), *json = json_pack("{so}", "models", laws);
  const ifit_law *law = NULL;
  for (size_t i = 0; json && (law = ifit_law_at(i, IFIT_PORTABLE)); i++)
    if (!name || strcmp(name, law->name) == 0)
      json_array_append_new(laws, describe_law(law));
  ifit_text text = {0};
  if (format == IFIT_JSON || !json) {
    ifit_text_json(&text, json);
  } else {
    for (size_t i = 0; i < json_array_size(laws); i++)
      add_law(&text, json_array_get(laws, i));
    ifit_text_add(
        &text, "x is the compression, v its rate, and s(x,p) = sign(x) |x|^p. A is 1 unless set.\n"
               "Default bounds apply to the dimensionless values at the data's middle speed.\n");
  }
  json_decref(json);
  return ifit_text_finish(&text, error);
}
