#include "io/law_definition.h"

#include "core/number.h"
#include "core/words.h"
#include "law/typed.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static void put_text(json_t *object, const char *key, const char *text) {
  if (text && *text)
    json_object_set_new(object, key, json_string(text));
}

static void put_range(json_t *object, const char *key, ifit_range range) {
  if (range.low != 0 || range.high != 0)
    json_object_set_new(object, key, json_pack("[ff]", range.low, range.high));
}

static void put_variables(json_t *object, const char *key, const ifit_typed_variable *list,
                          int count) {
  json_t *all = json_object();
  for (const ifit_typed_variable *v = list; v < list + count; v++) {
    json_t *one = json_object();
    put_text(one, "unit", v->unit);
    put_range(one, "range", v->range);
    put_text(one, "meaning", v->meaning);
    put_text(one, "within", v->within);
    put_text(one, "at_least", v->at_least);
    put_text(one, "optional", v->optional ? "yes" : NULL);
    put_text(one, "base", v->base);
    put_text(one, "reciprocal", v->reciprocal ? "yes" : NULL);
    put_range(one, "search", v->search);
    put_range(one, "starts", v->starts);
    json_object_set_new(all, v->name, one);
  }
  if (count > 0)
    json_object_set(object, key, all);
  json_decref(all);
}

static void put_equations(json_t *object, const char *key, const ifit_equation *list, int count) {
  if (count > 0)
    json_object_set_new(object, key, json_object());
  for (int i = 0; i < count; i++)
    put_text(json_object_get(object, key), list[i].name, list[i].text);
}

static void put_material(json_t *object, const ifit_typed_draft *d) {
  if (d->constant_count > 0)
    json_object_set_new(object, "material", json_object());
  for (const ifit_material_equation *constant = d->material; constant->name; constant++) {
    json_t *one = json_object();
    put_text(one, "value", constant->text);
    put_text(one, "meaning", constant->meaning);
    json_object_set_new(json_object_get(object, "material"), constant->name, one);
  }
}

static json_t *definition_of(const ifit_law *law) {
  ifit_arena arena = {0};
  ifit_typed_draft d;
  ifit_draft_of(law, &d, &arena);
  json_t *json = arena.failed ? NULL : json_object();
  put_text(json, "name", d.name.text);
  put_text(json, "title", d.title);
  put_variables(json, "parameters", d.parameters, d.parameter_count);
  put_variables(json, "states", d.states, d.state_count);
  put_text(json, "stretch", d.stretch.text);
  put_equations(json, "let", d.lets, d.let_count);
  put_equations(json, "rates", d.rates, d.rate_count);
  put_text(json, "force", d.force.text);
  put_text(json, "release", d.release.text);
  put_material(json, &d);
  ifit_arena_free(&arena);
  return json;
}

static void add_json(ifit_text *text, const json_t *json) {
  char *dumped = json_dumps(json, JSON_ENCODE_ANY);
  ifit_text_add(text, dumped ? dumped : "");
  text->failed |= !dumped;
  free(dumped);
}

void ifit_write_definition_json(const ifit_law *law, ifit_text *text) {
  json_t *json = definition_of(law);
  add_json(text, json);
  json_decref(json);
}

/* Whether YAML reads a text as it stands; within braces, a comma would end it. */
static bool is_plain(const char *string, bool in_braces) {
  const bool begins_well = ifit_is_letter(*string) || ifit_is_digit(*string) || *string == '(';
  return begins_well && !strpbrk(string, in_braces ? ":#[]{}," : ":#") &&
         strcasecmp(string, "null") != 0;
}

static void add_scalar(ifit_text *text, const json_t *json, bool in_braces) {
  if (json_is_array(json)) {
    for (size_t end = 0; end < 2; end++) {
      ifit_text_add(text, end ? ", " : "[");
      ifit_text_full_number(text, json_real_value(json_array_get(json, end)), 0);
    }
    ifit_text_add(text, "]");
  } else if (is_plain(json_string_value(json), in_braces)) {
    ifit_text_add(text, json_string_value(json));
  } else {
    add_json(text, json);
  }
}

/* An equation, or a variable's keys in braces. */
static void add_entry(ifit_text *text, json_t *json) {
  if (!json_is_object(json)) {
    add_scalar(text, json, false);
    return;
  }
  ifit_text_add(text, "{");
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
    ifit_text_printf(text, "%s%s: ", at == json_object_iter(json) ? "" : ", ",
                     json_object_iter_key(at));
    add_scalar(text, json_object_iter_value(at), true);
  }
  ifit_text_add(text, "}");
}

void ifit_write_definition_yaml(const ifit_law *law, ifit_text *text) {
  json_t *json = definition_of(law);
  text->failed |= !json;
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
    json_t *section = json_object_iter_value(at);
    ifit_text_printf(text, json_is_object(section) ? "%s:" : "%s: ", json_object_iter_key(at));
    if (!json_is_object(section))
      add_scalar(text, section, false);
    for (void *entry = json_object_iter(section); entry;
         entry = json_object_iter_next(section, entry)) {
      ifit_text_printf(text, "\n  %s: ", json_object_iter_key(entry));
      add_entry(text, json_object_iter_value(entry));
    }
    ifit_text_add(text, "\n");
  }
  json_decref(json);
}
