#include "export/template.h"

#include "core/number.h"

#include <math.h>
#include <string.h>

static const ifit_target_value *find(const ifit_template_values *values, const char *name,
                                     size_t length) {
  for (size_t i = 0; i < values->count; i++) {
    const ifit_target_value *value = &values->items[i];
    if (strlen(value->name) == length && memcmp(value->name, name, length) == 0)
      return value;
  }
  return NULL;
}

void ifit_fill(ifit_text *text, const char *pattern, const ifit_template_values *values) {
  for (const char *mark = strchr(pattern, '@'); mark; mark = strchr(pattern, '@')) {
    const size_t length = strcspn(mark + 1, "@");
    const ifit_target_value *value = find(values, mark + 1, length);
    ifit_text_append(text, pattern, (size_t)(mark - pattern));
    if (value && value->type == IFIT_TEXT_VALUE)
      ifit_text_add(text, value->text);
    else if (value && value->type == IFIT_NUMBER_VALUE)
      ifit_text_number(text, value->number);
    else
      text->failed = true;
    pattern = mark + length + 2;
  }
  ifit_text_add(text, pattern);
}

static void put(ifit_template_values *values, ifit_target_value value) {
  if (values->count < IFIT_MOST_TEMPLATE_VALUES)
    values->items[values->count++] = value;
}

void ifit_put_number(ifit_template_values *values, const char *name, double number) {
  /* Adding 0 turns -0 into 0. */
  if (isfinite(number))
    put(values, (ifit_target_value){name, IFIT_NUMBER_VALUE, .number = number + 0.0});
}

void ifit_put_text(ifit_template_values *values, const char *name, const char *string) {
  if (string)
    put(values, (ifit_target_value){name, IFIT_TEXT_VALUE, .text = string});
}

void ifit_put_flag(ifit_template_values *values, const char *name, bool flag) {
  put(values, (ifit_target_value){name, IFIT_FLAG_VALUE, .flag = flag});
}

void ifit_put_piece(ifit_template_values *values, const char *name, ifit_text *piece) {
  if (!piece->failed)
    ifit_put_text(values, name, ifit_arena_printf(values->arena, "%s", ifit_text_view(piece)));
  ifit_text_free(piece);
  *piece = (ifit_text){0};
}
