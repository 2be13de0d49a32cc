#include "io/result_check.h"

#include "io/json.h"
#include "io/result_rules.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const type_names[] = {"text",
                                         "true or false",
                                         "a number",
                                         "a number that could have been measured",
                                         "a number above 0 and below 1e100",
                                         "a number of 0 or more",
                                         "a whole number of 0 or more",
                                         "an object",
                                         "a list",
                                         "a list of a low and a high end, each a number or null",
                                         "text, or a list or an object of texts"};

/* A step of the way from the top of the result: a key, or else an index. */
typedef struct place {
  const struct place *parent;
  const char *key;
  size_t index;
} place;

typedef struct {
  ifit_completeness wanted;
  const char *origin;
  ifit_error *error;
} checker;

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the rules. */
static void add_place(ifit_text *text, const place *at) {
  if (at->parent)
    add_place(text, at->parent);
  if (at->key)
    ifit_text_printf(text, "%s%.60s", at->parent ? "." : "", at->key);
  else
    ifit_text_printf(text, "[%zu]", at->index);
}

static bool damaged(const checker *c, const place *at, const char *format, ...) IFIT_PRINTF(3, 4);
static bool damaged(const checker *c, const place *at, const char *format, ...) {
  ifit_text text = {0};
  va_list arguments;
  if (at)
    add_place(&text, at);
  va_start(arguments, format);
  ifit_text_vprintf(&text, format, arguments);
  va_end(arguments);
  (void)ifit_reject(c->error,
                    "%s: the result is damaged: %s. Restore the file, or run the fit again",
                    c->origin, ifit_text_view(&text));
  ifit_text_free(&text);
  return false;
}

static bool is_interval(const json_t *json) {
  const json_t *low = json_array_get(json, 0), *high = json_array_get(json, 1);
  return json_array_size(json) == 2 && (json_is_number(low) || json_is_null(low)) &&
         (json_is_number(high) || json_is_null(high)) &&
         !(ifit_json_value(low) > ifit_json_value(high));
}

static bool has_type(const json_t *json, value_type wanted) {
  const double value = ifit_json_value(json);
  const bool fits[] = {
      [IS_TEXT] = json_is_string(json),
      [IS_FLAG] = json_is_boolean(json),
      [IS_NUMBER] = !isnan(value),
      [IS_MODERATE] = fabs(value) < 1e100,
      [IS_POSITIVE] = value > 0 && value < 1e100,
      [IS_NOT_NEGATIVE] = value >= 0,
      [IS_OBJECT] = json_is_object(json),
      [IS_LIST] = json_is_array(json),
      [IS_INTERVAL] = wanted == IS_INTERVAL && is_interval(json),
      [IS_COUNT] = wanted == IS_COUNT && value >= 0 && value < 1e15 && value == floor(value),
      [IS_SETTING] = json_is_string(json) || json_is_array(json) || json_is_object(json)};
  return fits[wanted];
}

static bool mistyped(const checker *c, const place *at, const json_t *json, value_type wanted) {
  char *found = json_dumps(json, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
  (void)damaged(c, at, " is %.40s%s, but must be %s", found ? found : "wrong",
                found && strlen(found) > 40 ? "..." : "", type_names[wanted]);
  free(found);
  return false;
}

static bool check_value(const checker *c, json_t *json, const rule *r, const place *at);

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool check_member(const checker *c, const json_t *object, const rule *r,
                         const place *parent) {
  const place at = {parent, r->key};
  json_t *json = json_object_get(object, r->key);
  if (!json)
    return r->needed == 0 || r->needed > c->wanted || damaged(c, &at, " is missing");
  const size_t length = r->as_long_as ? json_array_size(json_object_get(object, r->as_long_as)) : 0;
  return check_value(c, json, r, &at) &&
         (!r->as_long_as || json_array_size(json) == length ||
          damaged(c, &at, " has %zu items, but \"%s\" beside it has %zu", json_array_size(json),
                  r->as_long_as, length));
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool check_value(const checker *c, json_t *json, const rule *r, const place *at) {
  if (r->nullable && json_is_null(json))
    return true;
  if (!has_type(json, r->type))
    return mistyped(c, at, json, r->type);
  if (r->filled && r->needed <= c->wanted && json_array_size(json) + json_object_size(json) == 0)
    return damaged(c, at, " is empty");
  for (const rule *member = r->members; member && member->key; member++)
    if (!check_member(c, json, member, at))
      return false;
  if (!r->each)
    return true;
  for (size_t i = 0; i < json_array_size(json); i++) {
    const place item = {at, NULL, i};
    if (!check_value(c, json_array_get(json, i), r->each, &item))
      return false;
    if (r->ascending && i > 0 &&
        ifit_json_value(json_array_get(json, i)) <= ifit_json_value(json_array_get(json, i - 1)))
      return damaged(c, &item, " is not above the item before it");
  }
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(json, key,
                      value) if (!check_value(c, value, r->each, &(place){at, key})) return false;
  return true;
}

bool ifit_check_result(json_t *result, ifit_completeness wanted, const char *origin,
                       ifit_error *error) {
  return check_value(&(checker){wanted, origin, error}, result,
                     json_object_get(result, "ranking") ? &ifit_comparison_rule : &ifit_fit_rule,
                     NULL);
}
