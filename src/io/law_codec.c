#include "io/law_codec.h"

#include "io/law_store.h"

#include <stdlib.h>
#include <string.h>

static bool read_law(json_t *json, void *value, ifit_arena *arena) {
  const ifit_law **law = value;
  if (json_is_null(json))
    return true;
  char *text = json_dumps(json, JSON_ENCODE_ANY);
  arena->failed |= !text;
  ifit_error error;
  *law = text ? ifit_keep_law_text(text, strlen(text), &error) : NULL;
  free(text);
  return *law && ifit_check_namesake(*law, &error);
}

static json_t *write_law(const void *value) {
  const ifit_law *law = *(const ifit_law *const *)value;
  return law ? json_loads(law->source, 0, NULL) : json_null();
}

const ifit_json_custom ifit_law_definition_json = {
    "a law's definition, as `impactfit models --law FILE` accepts it", read_law, write_law};
