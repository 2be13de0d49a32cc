#include "io/suggestion_json.h"

#include "io/result_schema.h"

const char *const ifit_goal_names[] = {"narrow", "separate", NULL};

/* clang-format off */
#define NUMBER(key, owner, member) {IFIT_FIELD(key, IS_NUMBER, owner, member)}
#define NUMBERS(key, owner, member, count) \
  IFIT_ITEMS(key, IS_LIST, owner, member, count, double), .each = &ifit_number_schema
#define TEXTS(key, member, count) \
  {IFIT_ITEMS(key, IS_LIST, ifit_suggestion, member, count, const char *), .each = &a_text}

static const ifit_rule a_text = {.type = IS_TEXT};
static const ifit_rule a_named_value = NUMBER(NULL, ifit_named_value, value);

static const ifit_rule a_quantity = {.type = IS_OBJECT, IFIT_MEMBERS(
    {IFIT_FIELD("name", IS_TEXT, ifit_measured_quantity, name)},
    {IFIT_FIELD("unit", IS_TEXT, ifit_measured_quantity, unit)},
    NUMBER("noise", ifit_measured_quantity, noise),
    {IFIT_FIELD("relative", IS_FLAG, ifit_measured_quantity, relative)})};

static const ifit_rule an_impact = {.type = IS_OBJECT, IFIT_MEMBERS(
    NUMBER("speed", ifit_suggested_impact, speed),
    {IFIT_FIELD("repeats", IS_COUNT, ifit_suggested_impact, repeats)},
    {IFIT_ITEMS("quantities", IS_LIST, ifit_suggested_impact, predicted, quantity_count,
                ifit_predicted_quantity),
     .each = &(const ifit_rule){IFIT_FIELD(NULL, IS_TEXT, ifit_predicted_quantity, quantity)}},
    {IFIT_ITEMS("predicted", IS_MAP, ifit_suggested_impact, predicted, quantity_count,
                ifit_predicted_quantity),
     .each = &(const ifit_rule){NUMBERS(NULL, ifit_predicted_quantity, values.values,
                                       values.count)}},
    {IFIT_FIELD("outside", IS_FLAG, ifit_suggested_impact, outside)})};

static const ifit_rule gain[] = {
    {IFIT_FIELD(NULL, IS_OBJECT, ifit_expected_gain, narrowing), .size = sizeof(ifit_narrowing),
     IFIT_MEMBERS(
        NUMBER("width", ifit_narrowing, mean),
        {IFIT_ITEMS("widths", IS_MAP, ifit_narrowing, widths, count, ifit_named_value),
         .each = &a_named_value})},
    {IFIT_FIELD(NULL, IS_OBJECT, ifit_expected_gain, separation), .size = sizeof(ifit_separation),
     IFIT_MEMBERS(
        NUMBER("rise", ifit_separation, mean),
        {NUMBERS("rises", ifit_separation, rises.values, rises.count)})},
    {.last = true}};

static const ifit_rule schema = {.type = IS_OBJECT, IFIT_MEMBERS(
    {IFIT_FIELD("goal", IS_CHOICE, ifit_suggestion, goal), .names = ifit_goal_names},
    TEXTS("laws", laws, law_count),
    {IFIT_FIELD("count", IS_COUNT, ifit_suggestion, count)},
    {IFIT_ITEMS("quantities", IS_LIST, ifit_suggestion, quantities, quantity_count,
                ifit_measured_quantity), .each = &a_quantity},
    NUMBER("mass", ifit_suggestion, mass),
    NUMBER("gravity", ifit_suggestion, loading.acceleration),
    NUMBER("push", ifit_suggestion, loading.force),
    NUMBER("friction", ifit_suggestion, loading.friction),
    {IFIT_ITEMS("suggestions", IS_LIST, ifit_suggestion, impacts, impact_count,
                ifit_suggested_impact), .each = &an_impact},
    {IFIT_FIELD("expected", IS_OBJECT, ifit_suggestion, expected), .members = gain},
    {IFIT_FIELD("evenly_spread", IS_OBJECT, ifit_suggestion, evenly_spread), .members = gain},
    {IFIT_ITEMS("also_measuring", IS_MAP, ifit_suggestion, additions, addition_count,
                ifit_named_value), .each = &a_named_value},
    TEXTS("advice", advice, advice_count),
    {IFIT_ITEMS("warnings", IS_LIST, ifit_suggestion, warnings.items, warnings.count, ifit_warning),
     .each = &ifit_warning_schema})};
/* clang-format on */

void ifit_write_suggestion_json(const ifit_suggestion *suggestion, ifit_text *text) {
  ifit_schema_write(&schema, suggestion, text);
}
