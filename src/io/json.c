#include "io/json.h"

#include "core/escape.h"
#include "core/number.h"

#include <math.h>
#include <stdlib.h>

json_t *ifit_json_string(const char *string) {
  ifit_arena arena = {0};
  json_t *json = json_string(ifit_arena_valid_text(&arena, string));
  ifit_arena_free(&arena);
  return json;
}

json_t *ifit_json_number(double value) {
  return isfinite(value) ? json_real(value) : json_null();
}

json_t *ifit_json_warnings(const ifit_warnings *warnings) {
  json_t *list = json_array();
  for (size_t i = 0; i < warnings->count; i++) {
    const ifit_warning *warning = &warnings->items[i];
    json_array_append_new(list,
                          json_pack("{ss ss}", "code", warning->code, "message", warning->message));
  }
  return list;
}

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

void ifit_text_json_value(ifit_text *text, json_t *json, int depth) {
  text->failed |= !json;
  if (json)
    add_json(text, json, depth);
}

void ifit_text_json(ifit_text *text, json_t *json) {
  ifit_text_json_value(text, json, 0);
  ifit_text_add(text, "\n");
}
