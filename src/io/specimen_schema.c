/* The keys of a fit's specimens, and of a parameter's spread. */
#include "io/result_schema.h"
#include "result/specimens.h"

#define ALWAYS IFIT_NEEDED_ALWAYS

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in them. */
#define NAMES(key, member) \
  IFIT_ITEMS(key, IS_LIST, ifit_population_result, member.items, member.count, const char *), \
  .each = &ifit_text_schema
/* NOLINTEND(bugprone-macro-parentheses) */

const ifit_rule ifit_spread_members[] = {
    {IFIT_FIELD("value", IS_NOT_NEGATIVE, ifit_parameter_spread, value), ALWAYS},
    {IFIT_FIELD("interval", IS_INTERVAL, ifit_parameter_spread, interval), ALWAYS},
    {IFIT_FIELD("relative", IS_FLAG, ifit_parameter_spread, relative)},
    {.last = true}};

static const ifit_rule law = {IFIT_ITEMS(NULL, IS_LIST, ifit_list, values, count, double),
                              .each = &ifit_number_schema};

const ifit_rule ifit_specimens_members[] = {
    {IFIT_FIELD("population", IS_OBJECT, ifit_specimens_result, population),
     .size = sizeof(ifit_population_result), IFIT_MEMBERS(
        {NAMES("vary", varied)},
        {NAMES("separate", separate)},
        {IFIT_FIELD("chance", IS_NUMBER, ifit_population_result, chance), .nullable = true},
        {IFIT_FIELD("freedom", IS_NUMBER, ifit_population_result, freedom), .nullable = true},
        {IFIT_ITEMS("axis_ends", IS_LIST, ifit_population_result, axis_ends, axis_end_count, ifit_list),
         .each = &law, .sparse = true})},
    {IFIT_ITEMS("groups", IS_LIST, ifit_specimens_result, items, count, ifit_specimen_result),
     .sparse = true, IFIT_EACH_OBJECT(
        {IFIT_FIELD("name", IS_TEXT, ifit_specimen_result, name), ALWAYS},
        {IFIT_FIELD("first_experiment", IS_COUNT, ifit_specimen_result, first_experiment)},
        {IFIT_FIELD("experiment_count", IS_COUNT, ifit_specimen_result, experiment_count)},
        {IFIT_PARAMETERS("parameters", ifit_specimen_result, parameters[IFIT_PHYSICAL])},
        {IFIT_PARAMETERS("base", ifit_specimen_result, parameters[IFIT_BASE])},
        {IFIT_PARAMETERS("material", ifit_specimen_result, material), .sparse = true})},
    {.last = true}};
/* clang-format on */
