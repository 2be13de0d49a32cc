#include "io/law_json.h"
#include "law/catalogue.h"

#include "io/json.h"
#include "law/parameter_notes.h"

#include <string.h>

static json_t *describe_parameter(const ifit_law *law, int slot, ifit_arena *arena) {
  const ifit_parameter *parameter = &law->parameters[slot];
  const ifit_parameter_notes notes = ifit_notes_on(law, slot, arena);
  return json_pack("{ss ss ss ss ss ss s[ff]}", "name", parameter->physical, "base",
                   parameter->base, "meaning", parameter->meaning, "unit", notes.unit, "admissible",
                   notes.admissible, "bounds_on", notes.bounds_on, "bounds", parameter->search.low,
                   parameter->search.high);
}

static json_t *describe_law(const ifit_law *law, ifit_arena *arena) {
  json_t *equations = json_array(), *parameters = json_array();
  for (const char *line = law->equations; line;) {
    json_array_append_new(equations, json_stringn(line, strcspn(line, "\n")));
    line = strchr(line, '\n');
    line = line ? line + 1 : NULL;
  }
  for (int slot = 0; slot < law->parameter_count; slot++)
    json_array_append_new(parameters, describe_parameter(law, slot, arena));
  json_t *material = json_array();
  for (int i = 0; i < law->constant_count && law->constants[i].body < 0; i++) {
    const ifit_constant *constant = &law->constants[i];
    json_array_append_new(material,
                          json_pack("{ss ss ss ss}", "name", constant->name, "unit",
                                    ifit_constant_unit(law, i, arena), "meaning", constant->meaning,
                                    "value", law->definition.material[i].text));
  }
  return json_pack("{ss ss so so so}", "name", law->name, "title", law->title, "equations",
                   equations, "parameters", parameters, "material", material);
}

void ifit_write_laws_json(const ifit_law *only, ifit_text *text) {
  ifit_arena arena = {0};
  json_t *laws = json_array();
  const ifit_law *law = NULL;
  if (only)
    json_array_append_new(laws, describe_law(only, &arena));
  for (size_t i = 0; !only && (law = ifit_law_at(i, ifit_isa_best())); i++)
    json_array_append_new(laws, describe_law(law, &arena));
  json_t *json = json_pack("{so}", "models", laws);
  ifit_text_json(text, json);
  text->failed |= arena.failed;
  json_decref(json);
  ifit_arena_free(&arena);
}
