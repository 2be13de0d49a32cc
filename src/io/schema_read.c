#include "io/schema_read.h"

#include "io/json.h"
#include "law/law.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* No measurement comes near this, and squares of smaller numbers stay finite. */
static const double largest_moderate = 1e100;

/* Every whole number up to here is exact as a double. */
static const double largest_count = 1e15;

static const char *const type_names[] = {
    [IS_TEXT] = "text",
    [IS_FLAG] = "true or false",
    [IS_NUMBER] = "a number",
    [IS_MODERATE] = "a number that could have been measured",
    [IS_POSITIVE] = "a number above 0 and below 1e100",
    [IS_NOT_NEGATIVE] = "a number of 0 or more",
    [IS_COUNT] = "a whole number of 0 or more",
    [IS_INTERVAL] = "a list of a low and a high end, each a number or null",
    [IS_CHOICE] = "one of",
    [IS_EITHER] = "one of",
    [IS_OBJECT] = "an object",
    [IS_LIST] = "a list",
    [IS_MAP] = "an object",
};

/* A step of the way from the top of the document: a key, or else an index. */
typedef struct place {
  const struct place *parent;
  const char *key;
  size_t index;
} place;

typedef struct {
  ifit_arena *arena;
  ifit_schema_faults *faults;
} reader;

/* NOLINTBEGIN(misc-no-recursion): the depth is that of the schema. */

static void add_place(ifit_text *text, const place *at) {
  if (!at)
    return;
  add_place(text, at->parent);
  if (at->key)
    ifit_text_printf(text, "%s%.60s", at->parent ? "." : "", at->key);
  else
    ifit_text_printf(text, "[%zu]", at->index);
}

/* Notes a fault, unless it only makes the document incomplete. Returns whether to go on. */
static bool lacks(const reader *r, const place *at, ifit_need need, const char *how) {
  ifit_text *text = need == IFIT_NEEDED_ALWAYS ? &r->faults->fault : &r->faults->incomplete;
  if (need != IFIT_OPTIONAL && text->length == 0) {
    add_place(text, at);
    ifit_text_printf(text, " %s", how);
  }
  return need != IFIT_NEEDED_ALWAYS;
}

static bool mistyped(const reader *r, const place *at, const json_t *json, const ifit_rule *rule) {
  enum { MOST_QUOTED = 40 };
  ifit_text *fault = &r->faults->fault;
  char *found = json_dumps(json, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
  add_place(fault, at);
  ifit_text_printf(fault, " is %.*s%s, but must be %s", MOST_QUOTED, found ? found : "wrong",
                   found && strlen(found) > MOST_QUOTED ? "..." : "",
                   rule->custom ? rule->custom->wanted : type_names[rule->type]);
  for (size_t i = 0; rule->names && rule->names[i] && *rule->names[i]; i++)
    ifit_text_printf(fault, "%s%s", i == 0 ? ": " : ", ", rule->names[i]);
  free(found);
  return false;
}

static bool suits_number(double value, ifit_json_type type) {
  switch (type) {
  case IS_MODERATE:
    return fabs(value) < largest_moderate;
  case IS_POSITIVE:
    return value > 0 && value < largest_moderate;
  case IS_NOT_NEGATIVE:
    return value >= 0;
  case IS_COUNT:
    return value >= 0 && value < largest_count && value == floor(value);
  default:
    return !isnan(value);
  }
}

static bool read_interval(const json_t *json, ifit_range *interval) {
  const json_t *low = json_array_get(json, 0), *high = json_array_get(json, 1);
  *interval = (ifit_range){json_is_null(low) ? -INFINITY : ifit_json_value(low),
                           json_is_null(high) ? INFINITY : ifit_json_value(high)};
  return json_array_size(json) == 2 && interval->low <= interval->high;
}

static bool read_choice(const json_t *json, const ifit_rule *rule, void *value) {
  for (unsigned i = 0; json_is_string(json) && rule->names[i] && *rule->names[i]; i++) {
    if (strcmp(json_string_value(json), rule->names[i]) != 0)
      continue;
    if (rule->type == IS_EITHER)
      *(bool *)value = i == 1;
    else
      *(unsigned *)value = i;
    return true;
  }
  return false;
}

/* False if the JSON is not of the rule's type. */
static bool read_scalar(const reader *r, json_t *json, const ifit_rule *rule, void *value) {
  const double number = ifit_json_value(json);
  switch (rule->type) {
  case IS_TEXT:
    if (json_is_string(json))
      *(const char **)value = ifit_arena_printf(r->arena, "%s", json_string_value(json));
    return json_is_string(json);
  case IS_FLAG:
    *(bool *)value = json_is_true(json);
    return json_is_boolean(json);
  case IS_COUNT:
    *(size_t *)value = suits_number(number, IS_COUNT) ? (size_t)number : 0;
    return suits_number(number, IS_COUNT);
  case IS_INTERVAL:
    return read_interval(json, value);
  case IS_CHOICE:
  case IS_EITHER:
    return read_choice(json, rule, value);
  case IS_CUSTOM:
    return rule->custom->read(json, value, r->arena);
  default:
    *(double *)value = number;
    return suits_number(number, rule->type);
  }
}

/* Gives an absent or null value its stand-in. */
static void set_absent(const reader *r, const ifit_rule *rule, char *owner) {
  void *value = owner + rule->offset;
  if (rule->type == IS_TEXT && !rule->nullable) {
    *(const char **)value = "";
  } else if (rule->type >= IS_NUMBER && rule->type <= IS_NOT_NEGATIVE) {
    *(double *)value = NAN;
  } else if (rule->type == IS_CHOICE) {
    for (unsigned i = 0; rule->names[i]; i++)
      *(unsigned *)value = *rule->names[i] ? 0 : i;
  } else if (rule->type == IS_INTERVAL) {
    *(ifit_range *)value = (ifit_range){-INFINITY, INFINITY};
  } else if (rule->type == IS_OBJECT && rule->size == 0) {
    for (const ifit_rule *member = rule->members; !member->last; member++)
      set_absent(r, member, value);
  } else if (rule->as_long_as && rule->need != IFIT_OPTIONAL) {
    const size_t count = *(const size_t *)(owner + rule->count_offset);
    char *items = *(char **)value = ifit_arena_alloc(r->arena, count, rule->size);
    for (size_t i = 0; items && i < count; i++)
      set_absent(r, rule->each, items + i * rule->size);
  }
}

static bool read_value(const reader *r, json_t *json, const ifit_rule *rule, char *owner,
                       const place *at);

static bool has_any_member(const json_t *object, const ifit_rule *rule) {
  for (const ifit_rule *member = rule->members; !member->last; member++)
    if (member->key && json_object_get(object, member->key))
      return true;
  return false;
}

static bool read_member(const reader *r, json_t *object, const ifit_rule *rule, char *owner,
                        const place *parent) {
  if (!rule->key) {
    const bool absent =
        rule->size > 0 && rule->need == IFIT_OPTIONAL && !has_any_member(object, rule);
    return absent || read_value(r, object, rule, owner, parent);
  }
  const place at = {parent, rule->key};
  json_t *json = json_object_get(object, rule->key);
  if (json)
    return read_value(r, json, rule, owner, &at);
  set_absent(r, rule, owner);
  return lacks(r, &at, rule->need, "is missing");
}

static bool read_object(const reader *r, json_t *json, const ifit_rule *rule, char *owner,
                        const place *at) {
  char *value = owner + rule->offset;
  if (rule->size > 0)
    value = *(char **)value = ifit_arena_alloc(r->arena, 1, rule->size);
  if (!value)
    return false;
  for (const ifit_rule *member = rule->members; !member->last; member++)
    if (!read_member(r, json, member, value, at))
      return false;
  return true;
}

static bool read_list_items(const reader *r, const json_t *list, const ifit_rule *rule, char *items,
                            const place *at) {
  for (size_t i = 0; i < json_array_size(list); i++) {
    const place item = {at, NULL, i};
    json_t *json = json_array_get(list, i);
    if (!read_value(r, json, rule->each, items + i * rule->size, &item))
      return false;
    if (rule->ascending && i > 0 &&
        ifit_json_value(json) <= ifit_json_value(json_array_get(list, i - 1)))
      return lacks(r, &item, IFIT_NEEDED_ALWAYS, "is not above the item before it");
  }
  return true;
}

static bool read_map_items(const reader *r, json_t *map, const ifit_rule *rule, char *item,
                           const place *at) {
  for (void *entry = json_object_iter(map); entry; entry = json_object_iter_next(map, entry)) {
    const char *key = json_object_iter_key(entry);
    *(const char **)item = ifit_arena_printf(r->arena, "%s", key);
    if (!read_value(r, json_object_iter_value(entry), rule->each, item, &(place){at, key}))
      return false;
    item += rule->size;
  }
  return true;
}

static bool read_items(const reader *r, json_t *json, const ifit_rule *rule, char *owner,
                       const place *at) {
  const size_t length = json_array_size(json) + json_object_size(json);
  size_t *count = (size_t *)(owner + rule->count_offset);
  if (rule->filled && length == 0 && !lacks(r, at, rule->need, "is empty"))
    return false;
  char *items = *(char **)(owner + rule->offset) = ifit_arena_alloc(r->arena, length, rule->size);
  if (!items || !(rule->type == IS_LIST ? read_list_items(r, json, rule, items, at)
                                        : read_map_items(r, json, rule, items, at)))
    return false;
  if (rule->as_long_as && length != *count) {
    add_place(&r->faults->fault, at);
    ifit_text_printf(&r->faults->fault, " has %zu items, but \"%s\" beside it has %zu", length,
                     rule->as_long_as, *count);
    return false;
  }
  *count = length;
  return true;
}

static bool read_value(const reader *r, json_t *json, const ifit_rule *rule, char *owner,
                       const place *at) {
  if (rule->nullable && json_is_null(json)) {
    set_absent(r, rule, owner);
    return true;
  }
  if (rule->type == IS_OBJECT)
    return json_is_object(json) ? read_object(r, json, rule, owner, at)
                                : mistyped(r, at, json, rule);
  if (rule->type == IS_LIST || rule->type == IS_MAP) {
    const bool suits = rule->type == IS_LIST ? json_is_array(json) : json_is_object(json);
    return suits ? read_items(r, json, rule, owner, at) : mistyped(r, at, json, rule);
  }
  return read_scalar(r, json, rule, owner + rule->offset) || mistyped(r, at, json, rule);
}

/* NOLINTEND(misc-no-recursion) */

bool ifit_schema_read(const ifit_rule *rule, json_t *json, void *value, ifit_arena *arena,
                      ifit_schema_faults *faults) {
  return read_value(&(reader){arena, faults}, json, rule, value, NULL) && !arena->failed;
}
