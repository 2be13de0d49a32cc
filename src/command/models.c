/* `models`: the built-in laws, from their own tables. */
#include "io/law_definition.h"
#include "io/law_json.h"
#include "io/law_settings.h"
#include "law/catalogue.h"
#include "law/parameter_notes.h"

#include <impactfit/model.h>
#include <string.h>

static void add_law(ifit_text *text, const ifit_law *law) {
  ifit_text_printf(text, "%s\n  %s\n\n", law->name, law->title);
  for (const char *line = law->equations; *line;) {
    const size_t length = strcspn(line, "\n");
    ifit_text_printf(text, "    %.*s\n", (int)length, line);
    line += length + (line[length] == '\n');
  }
  ifit_text_printf(text, "\n  %-8s %-16s %-14s %-8s %-28s %s\n", "name", "unit", "admissible",
                   "base", "meaning", "default bounds");
  ifit_arena arena = {0};
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const ifit_parameter *p = &law->parameters[slot];
    const ifit_parameter_notes notes = ifit_notes_on(law, slot, &arena);
    ifit_text_printf(text, "  %-8s %-16s %-14s %-8s %-28s %g <= %s <= %g\n", p->physical,
                     notes.unit, notes.admissible, p->base, p->meaning, p->search.low,
                     notes.bounds_on, p->search.high);
  }
  if (law->constant_count > 0)
    ifit_text_printf(text, "\n  %-16s %-8s %-40s %s\n", "material", "unit", "value", "meaning");
  for (int i = 0; i < law->constant_count && law->constants[i].body < 0; i++)
    ifit_text_printf(text, "  %-16s %-8s %-40s %s\n", law->constants[i].name,
                     ifit_constant_unit(law, i, &arena), law->definition.material[i].text,
                     law->constants[i].meaning);
  ifit_text_add(text, "\n");
  text->failed |= arena.failed;
  ifit_arena_free(&arena);
}

static void add_laws(ifit_text *text, const ifit_law *only) {
  const ifit_law *law = NULL;
  if (only)
    add_law(text, only);
  for (size_t i = 0; !only && (law = ifit_law_at(i, ifit_isa_best())); i++)
    add_law(text, law);
  ifit_text_add(text,
                "x is the compression, v its rate, and s(x,p) = sign(x) |x|^p. A is 1 unless set.\n"
                "X is the largest compression so far, and v0 the impact speed.\n"
                "R and m are the effective radius and mass.\n"
                "Default bounds apply to the dimensionless values at the data's middle speed.\n");
}

char *ifit_describe_laws(const char *name, const ifit_options *options, ifit_format format,
                         ifit_error *error) {
  ifit_models_settings settings;
  if (!ifit_read_models_settings(&settings, name, options, error))
    return NULL;
  ifit_text text = {0};
  if (settings.as_file && format == IFIT_JSON) {
    ifit_write_definition_json(settings.only, &text);
    ifit_text_add(&text, "\n");
  } else if (settings.as_file) {
    ifit_write_definition_yaml(settings.only, &text);
  } else if (format == IFIT_JSON) {
    ifit_write_laws_json(settings.only, &text);
  } else {
    add_laws(&text, settings.only);
  }
  return ifit_text_finish(&text, error);
}

char *ifit_describe_models(const char *name, ifit_format format, ifit_error *error) {
  return ifit_describe_laws(name, NULL, format, error);
}
