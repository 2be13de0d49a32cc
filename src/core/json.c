#include "core/json.h"

#include "core/escape.h"
#include "core/number.h"

#include <math.h>
#include <stdlib.h>

json_t *ifit_json_numbers(const double *values, size_t count) {
  json_t *array = json_array();
  for (size_t i = 0; i < count; i++)
    if (json_array_append_new(array, ifit_json_number(values[i])) != 0) {
      json_decref(array);
      return NULL;
    }
  return array;
}

double ifit_json_value(const json_t *json) {
  return json_is_number(json) ? json_number_value(json) : NAN;
}

const char *ifit_json_text(const json_t *object, const char *key) {
  const char *string = json_string_value(json_object_get(object, key));
  return string ? string : "";
}

void ifit_warn(json_t *warnings, const char *code, const char *format, ...) {
  ifit_text text = {0};
  va_list arguments;
  va_start(arguments, format);
  ifit_text_vprintf(&text, format, arguments);
  va_end(arguments);
  json_array_append_new(warnings, json_pack("{ss so}", "code", code, "message",
                                            ifit_json_string(ifit_text_view(&text))));
  ifit_text_free(&text);
}

static void add_leaf(ifit_text *text, const json_t *json) {
  if (json_is_real(json)) {
    ifit_text_full_number(text, json_real_value(json), 0);
  } else if (json_is_integer(json)) {
    ifit_text_printf(text, "%" JSON_INTEGER_FORMAT, json_integer_value(json));
  } else {
    char *dumped = json_dumps(json, JSON_ENCODE_ANY);
    text->failed |= !dumped;
    ifit_text_add(text, dumped ? dumped : "");
    free(dumped);
  }
}

static void new_line(ifit_text *text, int depth) {
  ifit_text_printf(text, "\n%*s", 2 * depth, "");
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is that of JSON that we built. */
static void add_json(ifit_text *text, json_t *json, int depth) {
  if (json_object_size(json) > 0) {
    const char *key = NULL, *opener = "{";
    json_t *value = NULL;
    json_object_foreach(json, key, value) {
      json_t *name = json_string(key);
      ifit_text_add(text, opener);
      new_line(text, depth + 1);
      add_leaf(text, name);
      ifit_text_add(text, ": ");
      add_json(text, value, depth + 1);
      json_decref(name);
      opener = ",";
    }
    new_line(text, depth);
    ifit_text_add(text, "}");
  } else if (json_array_size(json) > 0) {
    for (size_t i = 0; i < json_array_size(json); i++) {
      ifit_text_add(text, i == 0 ? "[" : ", ");
      add_json(text, json_array_get(json, i), depth);
    }
    ifit_text_add(text, "]");
  } else {
    add_leaf(text, json);
  }
}

void ifit_text_json(ifit_text *text, json_t *json) {
  text->failed |= !json;
  if (json)
    add_json(text, json, 0);
  ifit_text_add(text, "\n");
}
