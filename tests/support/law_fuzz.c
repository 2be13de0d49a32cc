#include "support/law_fuzz.h"

#include "io/law_definition.h"
#include "io/law_store.h"
#include "sim/impact.h"

#include <string.h>

static const ifit_law *read_law(const char *bytes, size_t length, ifit_arena *arena,
                                ifit_error *error) {
  const ifit_yaml *root = ifit_yaml_parse(bytes, length, arena, error);
  return root ? ifit_law_from_tree(root, arena, error) : NULL;
}

static const char *check_law(const ifit_law *law, ifit_arena *arena) {
  ifit_contact contact = {law, 1, 1};
  for (int slot = 0; slot < law->parameter_count; slot++)
    contact.base[slot] = (law->parameters[slot].starts.low + law->parameters[slot].starts.high) / 2;
  ifit_outcome outcome;
  ifit_integrate(&(ifit_job){&contact, &(ifit_loading){0}, 1}, 1,
                 &(ifit_accuracy){1e-3, .searching = true}, &outcome);
  ifit_error error;
  const ifit_law *stored = read_law(law->source, strlen(law->source), arena, &error);
  if (!stored || strcmp(stored->source, law->source) != 0)
    return "the law does not come back from its JSON";
  ifit_text text = {0};
  ifit_write_definition_yaml(law, &text);
  const ifit_law *again = read_law(ifit_text_view(&text), text.length, arena, &error);
  ifit_text_free(&text);
  return again && strcmp(again->source, law->source) == 0
             ? NULL
             : "the law does not come back from its YAML";
}

const char *try_law(const char *path, const char *bytes, size_t length) {
  (void)path;
  ifit_arena arena = {0};
  ifit_error error = {0};
  const ifit_law *law = read_law(bytes, length, &arena, &error);
  const bool refused_well =
      error.status == IFIT_BAD_INPUT && strncmp(error.message, "line ", strlen("line ")) == 0;
  const char *broken = law            ? check_law(law, &arena)
                       : refused_well ? NULL
                                      : "a refusal names no line";
  ifit_arena_free(&arena);
  return broken;
}
