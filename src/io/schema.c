#include "io/schema.h"

#include "core/number.h"
#include "io/json.h"
#include "law/law.h"

#include <math.h>

static void write_number(ifit_text *text, double value) {
  if (isfinite(value))
    ifit_text_full_number(text, value, 0);
  else
    ifit_text_add(text, "null");
}

/* Takes over `json`. */
static void write_built(ifit_text *text, json_t *json, int depth) {
  ifit_text_json_value(text, json, depth);
  json_decref(json);
}

static bool needs_escaping(const char *string) {
  for (; *string; string++)
    if (*string < ' ' || *string > '~' || *string == '"' || *string == '\\')
      return true;
  return false;
}

/* Nearly all strings are plain keys, which a million rows would otherwise each build and free. */
static void write_string(ifit_text *text, const char *string) {
  if (string && !needs_escaping(string)) {
    ifit_text_add(text, "\"");
    ifit_text_add(text, string);
    ifit_text_add(text, "\"");
    return;
  }
  write_built(text, string ? ifit_json_string(string) : json_null(), 0);
}

/* An object while its members are written. */
typedef struct {
  ifit_text *text;
  int depth;
  bool begun;
} object;

static void write_key(object *o, const char *key) {
  ifit_text_add(o->text, o->begun ? ",\n" : "{\n");
  for (int level = 0; level <= o->depth; level++)
    ifit_text_add(o->text, "  ");
  write_string(o->text, key);
  ifit_text_add(o->text, ": ");
  o->begun = true;
}

static void close_object(const object *o) {
  if (o->begun)
    ifit_text_printf(o->text, "\n%*s}", 2 * o->depth, "");
  else
    ifit_text_add(o->text, "{}");
}

static bool is_left_out(const ifit_rule *rule, const void *value) {
  if (rule->type == IS_OBJECT)
    return rule->size > 0 && !*(const void *const *)value;
  if (!rule->sparse)
    return false;
  switch (rule->type) {
  case IS_TEXT:
  case IS_LIST:
  case IS_MAP:
    return !*(const void *const *)value;
  case IS_FLAG:
    return !*(const bool *)value;
  case IS_COUNT:
    return *(const size_t *)value == 0;
  case IS_INTERVAL:
    return isinf(((const ifit_range *)value)->low) && isinf(((const ifit_range *)value)->high);
  default:
    return isnan(*(const double *)value);
  }
}

/* NOLINTBEGIN(misc-no-recursion): the depth is that of the schema. */

static void write_value(ifit_text *text, const ifit_rule *rule, const char *owner, int depth);

static void write_members(object *o, const ifit_rule *rule, const char *owner) {
  const char *value = owner + rule->offset;
  if (rule->size > 0)
    value = *(const char *const *)value;
  for (const ifit_rule *member = rule->members; !member->last; member++) {
    if (is_left_out(member, value + member->offset))
      continue;
    if (member->key) {
      write_key(o, member->key);
      write_value(o->text, member, value, o->depth + 1);
    } else {
      write_members(o, member, value);
    }
  }
}

static void write_items(ifit_text *text, const ifit_rule *rule, const char *owner, int depth) {
  const char *items = *(const char *const *)(owner + rule->offset);
  const size_t count = *(const size_t *)(owner + rule->count_offset);
  if (rule->type == IS_LIST) {
    ifit_text_add(text, "[");
    for (size_t i = 0; i < count; i++) {
      ifit_text_add(text, i > 0 ? ", " : "");
      write_value(text, rule->each, items + i * rule->size, depth);
      ifit_text_drain(text);
    }
    ifit_text_add(text, "]");
    return;
  }
  object map = {text, depth};
  for (size_t i = 0; i < count; i++) {
    const char *item = items + i * rule->size;
    write_key(&map, *(const char *const *)item);
    write_value(text, rule->each, item, depth + 1);
  }
  close_object(&map);
}

static void write_value(ifit_text *text, const ifit_rule *rule, const char *owner, int depth) {
  const void *value = owner + rule->offset;
  object members = {text, depth};
  switch (rule->type) {
  case IS_TEXT:
    write_string(text, *(const char *const *)value);
    break;
  case IS_FLAG:
    ifit_text_add(text, *(const bool *)value ? "true" : "false");
    break;
  case IS_COUNT:
    ifit_text_printf(text, "%zu", *(const size_t *)value);
    break;
  case IS_INTERVAL:
    ifit_text_add(text, "[");
    write_number(text, ((const ifit_range *)value)->low);
    ifit_text_add(text, ", ");
    write_number(text, ((const ifit_range *)value)->high);
    ifit_text_add(text, "]");
    break;
  case IS_CHOICE:
    write_string(text, rule->names[*(const unsigned *)value]);
    break;
  case IS_EITHER:
    write_string(text, rule->names[*(const bool *)value]);
    break;
  case IS_OBJECT:
    write_members(&members, rule, owner);
    close_object(&members);
    break;
  case IS_LIST:
  case IS_MAP:
    write_items(text, rule, owner, depth);
    break;
  case IS_CUSTOM:
    write_built(text, rule->custom->write(value), depth);
    break;
  default:
    write_number(text, *(const double *)value);
  }
}

/* NOLINTEND(misc-no-recursion) */

void ifit_schema_write(const ifit_rule *rule, const void *value, ifit_text *text) {
  write_value(text, rule, value, 0);
  ifit_text_add(text, "\n");
}
