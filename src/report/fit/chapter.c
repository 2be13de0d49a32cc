#include "report/fit/chapter.h"
#include "io/json.h"

#include <string.h>

const char *ifit_keep(ifit_chapter *c, ifit_text *text) {
  const char *kept = ifit_arena_printf(&c->arena, "%s", ifit_text_view(text));
  c->arena.failed |= text->failed;
  ifit_text_free(text);
  return kept ? kept : "";
}

const char *ifit_phrase(ifit_chapter *c, const char *format, ...) {
  ifit_text text = {0};
  va_list arguments;
  va_start(arguments, format);
  ifit_text_vprintf(&text, format, arguments);
  va_end(arguments);
  return ifit_keep(c, &text);
}

const char *ifit_amount(ifit_chapter *c, double value, int digits, const char *unit) {
  ifit_text text = {0};
  ifit_typeset_quantity(&text, value, digits, unit);
  return ifit_keep(c, &text);
}

const char *ifit_words(ifit_chapter *c, const char *key) {
  ifit_text text = {0};
  for (; *key; key++)
    ifit_text_append(&text, *key == '_' ? " " : key, 1);
  return ifit_keep(c, &text);
}

const char *ifit_figure_name(ifit_chapter *c, const char *subject) {
  return c->comparison ? ifit_phrase(c, "%s %s", ifit_json_text(c->fit, "model"), subject)
                       : subject;
}

void ifit_heading(ifit_chapter *c, int level, const char *text) {
  level += c->comparison != NULL;
  if (level == 0) {
    ifit_page_section(c->page, "%s", text);
    return;
  }
  ifit_text *html = ifit_page_markup(c->page);
  ifit_text_printf(html, "<h%d>", level + 2);
  ifit_text_markup(html, text);
  ifit_text_printf(html, "</h%d>\n", level + 2);
}

json_t *ifit_parameter_named(const ifit_chapter *c, const char *name) {
  json_t *physical = json_object_get(json_object_get(c->fit, "parameters"), name);
  return physical ? physical : json_object_get(json_object_get(c->fit, "base"), name);
}

double ifit_number_at(const json_t *object, const char *key) {
  return ifit_json_value(json_object_get(object, key));
}

double *ifit_numbers_at(const json_t *object, const char *key, size_t stride, ifit_arena *arena) {
  const json_t *array = json_object_get(object, key);
  const size_t count = (json_array_size(array) + stride - 1) / stride;
  double *values = json_is_array(array) ? IFIT_NEW(arena, double, count) : NULL;
  for (size_t i = 0; values && i < count; i++)
    values[i] = ifit_json_value(json_array_get(array, i * stride));
  return values;
}

void ifit_list_item(ifit_listing *listing, const char *item) {
  if (listing->last)
    ifit_text_join(&listing->text, ", ", listing->last);
  listing->last = item;
  listing->count++;
}

const char *ifit_list_end(ifit_chapter *c, ifit_listing *listing) {
  if (listing->last)
    ifit_text_join(&listing->text, " and ", listing->last);
  return ifit_keep(c, &listing->text);
}
