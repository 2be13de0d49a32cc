#include "export/template.h"

#include "core/number.h"

#include <string.h>

void ifit_fill(ifit_text *text, const char *pattern, const json_t *values) {
  for (const char *mark = strchr(pattern, '@'); mark; mark = strchr(pattern, '@')) {
    const size_t length = strcspn(mark + 1, "@");
    const json_t *value = json_object_getn(values, mark + 1, length);
    ifit_text_append(text, pattern, (size_t)(mark - pattern));
    if (json_is_string(value))
      ifit_text_add(text, json_string_value(value));
    else if (json_is_number(value))
      ifit_text_number(text, json_number_value(value));
    else
      text->failed = true;
    pattern = mark + length + 2;
  }
  ifit_text_add(text, pattern);
}

void ifit_put_number(json_t *values, const char *name, double number) {
  /* Adding 0 turns -0 into 0. */
  json_object_set_new(values, name, json_real(number + 0.0));
}

void ifit_put_text(json_t *values, const char *name, const char *string) {
  json_object_set_new(values, name, json_string(string));
}

void ifit_put_piece(json_t *values, const char *name, ifit_text *piece) {
  if (!piece->failed)
    ifit_put_text(values, name, ifit_text_view(piece));
  ifit_text_free(piece);
  *piece = (ifit_text){0};
}
