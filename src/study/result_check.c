#include "study/result_check.h"

#include "core/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
  TEXT,
  FLAG,
  NUMBER,
  POSITIVE,
  NOT_NEGATIVE,
  COUNT,
  OBJECT,
  LIST,
  INTERVAL,
  SETTING
} type;

static const char *const type_names[] = {"text",
                                         "true or false",
                                         "a number",
                                         "a number above 0",
                                         "a number of 0 or more",
                                         "a whole number of 0 or more",
                                         "an object",
                                         "a list",
                                         "a list of a low and a high end, each a number or null",
                                         "text, or a list or an object of texts"};

typedef struct rule {
  const char *key; /* NULL ends a list of rules, and is unused in `each` */
  type type;
  ifit_completeness needed;   /* 0 for a key that may always be absent */
  const struct rule *members; /* of an object, by key */
  const struct rule *each;    /* item of a list, or value of an object */
  const char *as_long_as;     /* the key of a list beside this one */
  bool nullable, filled, ascending;
} rule;

#define LAW IFIT_LAW_ALONE
#define WHOLE IFIT_WHOLE_RESULT

static const rule a_text = {.type = TEXT}, a_number = {.type = NUMBER},
                  a_setting = {.type = SETTING};
static const rule a_gap_or_number = {.type = NUMBER, .nullable = true};
static const rule a_size = {.type = NOT_NEGATIVE, .nullable = true};
static const rule a_row = {.type = LIST, .each = &a_gap_or_number};

#define COLUMN(key, needed, beside)                                                                \
  { key, LIST, needed, .each = &a_gap_or_number, .as_long_as = (beside) }
#define AN_OBJECT(...) (&(const rule){.type = OBJECT, .members = (const rule[]){__VA_ARGS__, {0}}})
#define MEMBERS(...)                                                                               \
  .members = (const rule[]) {                                                                      \
    __VA_ARGS__, {                                                                                 \
      0                                                                                            \
    }                                                                                              \
  }

static const rule a_parameter = {.type = OBJECT,
                                 MEMBERS({"value", NUMBER, LAW}, {"unit", TEXT, WHOLE},
                                         {"status", TEXT, WHOLE}, {"interval", INTERVAL, WHOLE},
                                         {"method", TEXT})};
static const rule a_message = {.type = OBJECT,
                               MEMBERS({"message", TEXT, WHOLE}, {"code", TEXT},
                                       {"determined", FLAG}, {"label", TEXT}, {"model", TEXT})};

static const rule quantity[] = {{"name", TEXT, WHOLE},
                                {"unit", TEXT, WHOLE},
                                {"axis", TEXT, WHOLE},
                                {"axis_unit", TEXT, WHOLE},
                                COLUMN("at", WHOLE, NULL),
                                COLUMN("measured", WHOLE, "at"),
                                COLUMN("fitted", WHOLE, "at"),
                                COLUMN("line", WHOLE, "at"),
                                COLUMN("mass", 0, "at"),
                                COLUMN("gravity", 0, "at"),
                                COLUMN("fitted_at", 0, "at"),
                                {"sd", LIST, .each = &a_size, .as_long_as = "at"},
                                {"at_sd", LIST, .each = &a_size, .as_long_as = "at"},
                                COLUMN("distance", 0, "at"),
                                {"curve", OBJECT, WHOLE,
                                 MEMBERS(COLUMN("at", WHOLE, NULL), COLUMN("value", WHOLE, "at"),
                                         COLUMN("low", 0, "at"), COLUMN("high", 0, "at"))},
                                {"set_aside", OBJECT,
                                 MEMBERS(COLUMN("at", WHOLE, NULL), COLUMN("measured", WHOLE, "at"),
                                         COLUMN("line", WHOLE, "at"))},
                                {0}};

static const rule experiment[] = {
    {"file", TEXT, WHOLE},
    {"sha256", TEXT, .nullable = true},
    {"kind", TEXT, WHOLE},
    {"role", TEXT, WHOLE},
    {"points", COUNT, WHOLE},
    {"weight", NOT_NEGATIVE},
    {"mass", POSITIVE},
    {"speed", POSITIVE},
    {"gravity", NUMBER},
    {"push", NUMBER},
    {"friction", NOT_NEGATIVE},
    {"settings", OBJECT, .each = &a_setting},
    {"push_table", OBJECT,
     MEMBERS({"time", LIST, WHOLE, .each = &a_number, .ascending = true},
             {"u", LIST, WHOLE, .each = &a_number, .as_long_as = "time"})},
    {"impacts", LIST, .each = AN_OBJECT({"speed", POSITIVE})},
    {"rmse", OBJECT, WHOLE, .each = &a_size},
    {"quantities", LIST, WHOLE, .each = &(const rule){.type = OBJECT, .members = quantity},
     .filled = true},
    {0}};

static const rule inference[] = {
    {"threshold", POSITIVE, .nullable = true},
    {"profiles", OBJECT,
     .each = AN_OBJECT(COLUMN("value", WHOLE, NULL), COLUMN("rise", WHOLE, "value"))},
    {"correlation", OBJECT,
     MEMBERS({"names", LIST, WHOLE, .each = &a_text},
             {"matrix", LIST, WHOLE, .each = &a_row, .as_long_as = "names"})},
    {"combinations", OBJECT, .each = &a_parameter},
    {"findings", LIST, .each = &a_message},
    {"optima", LIST,
     .each = AN_OBJECT({"rise", NUMBER, .nullable = true},
                       {"parameters", OBJECT, WHOLE, .each = &a_gap_or_number})},
    {"speeds", INTERVAL, .nullable = true},
    {"edge", LIST, .each = &a_row},
    {"local", OBJECT,
     MEMBERS(COLUMN("steps", WHOLE, NULL), COLUMN("room", 0, "steps"),
             {"laws", LIST, WHOLE, .each = &a_row, .as_long_as = "steps"},
             {"information", LIST, WHOLE, .each = &a_row, .as_long_as = "steps"})},
    {0}};

static const rule a_fit = {
    .type = OBJECT,
    MEMBERS({"model", TEXT, LAW}, {"mass", POSITIVE, WHOLE}, {"mass2", POSITIVE},
            {"per_kilogram", FLAG},
            {"parameters", OBJECT, WHOLE, .each = &a_parameter, .filled = true},
            {"base", OBJECT, WHOLE, .each = &a_parameter}, {"title", TEXT, WHOLE},
            {"impactfit", TEXT, WHOLE}, {"unfinished", FLAG}, {"uncertainty", TEXT, WHOLE},
            {"seed", COUNT, WHOLE}, {"settings", OBJECT, WHOLE, .each = &a_setting},
            {"warnings", LIST, WHOLE, .each = &a_message},
            {"solver", OBJECT, WHOLE,
             MEMBERS({"name", TEXT, WHOLE}, {"loss", TEXT, WHOLE}, {"evaluations", COUNT, WHOLE},
                     {"starts", COUNT, WHOLE}, {"reached", COUNT}, {"converged", FLAG, WHOLE})},
            {"experiments", LIST, WHOLE,
             .each = &(const rule){.type = OBJECT, .members = experiment}, .filled = true},
            {"inference", OBJECT, .members = inference})};

static const rule a_comparison = {
    .type = OBJECT,
    MEMBERS({"ranking", LIST, LAW, .each = &a_fit, .filled = true},
            {"ranking", LIST,
             .each = AN_OBJECT({"label", TEXT, WHOLE}, {"aicc", NUMBER, WHOLE},
                               {"bic", NUMBER, WHOLE}, {"delta_aicc", NUMBER, WHOLE},
                               {"cv_error", NOT_NEGATIVE, .nullable = true},
                               {"free_parameters", COUNT, WHOLE}, {"tied", FLAG})},
            {"title", TEXT, WHOLE}, {"impactfit", TEXT, WHOLE}, {"unfinished", FLAG},
            {"verdict", LIST, .each = &a_text}, {"warnings", LIST, .each = &a_message},
            {"failures", LIST, .each = &a_message})};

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

static bool has_type(const json_t *json, type wanted) {
  const double value = ifit_json_value(json);
  const bool fits[] = {
      [TEXT] = json_is_string(json),
      [FLAG] = json_is_boolean(json),
      [NUMBER] = !isnan(value),
      [POSITIVE] = value > 0,
      [NOT_NEGATIVE] = value >= 0,
      [OBJECT] = json_is_object(json),
      [LIST] = json_is_array(json),
      [INTERVAL] = wanted == INTERVAL && is_interval(json),
      [COUNT] = wanted == COUNT && value >= 0 && value < 1e15 && value == floor(value),
      [SETTING] = json_is_string(json) || json_is_array(json) || json_is_object(json)};
  return fits[wanted];
}

static bool mistyped(const checker *c, const place *at, const json_t *json, type wanted) {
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
  const rule *each = r->type == SETTING ? &a_text : r->each;
  for (size_t i = 0; each && i < json_array_size(json); i++) {
    const place item = {at, NULL, i};
    if (!check_value(c, json_array_get(json, i), each, &item))
      return false;
    if (r->ascending && i > 0 &&
        ifit_json_value(json_array_get(json, i)) <= ifit_json_value(json_array_get(json, i - 1)))
      return damaged(c, &item, " is not above the item before it");
  }
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(each ? json : NULL, key,
                      value) if (!check_value(c, value, each, &(place){at, key})) return false;
  return true;
}

bool ifit_check_result(json_t *result, ifit_completeness wanted, const char *origin,
                       ifit_error *error) {
  return check_value(&(checker){wanted, origin, error}, result,
                     json_object_get(result, "ranking") ? &a_comparison : &a_fit, NULL);
}
