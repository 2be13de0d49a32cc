/* The keys of a fit's confidence region. */
#include "io/result_schema.h"
#include "result/region.h"

#define WHOLE IFIT_NEEDED_WHOLE

/* clang-format off */
#define NUMBERS(key, owner, member, count) \
  IFIT_ITEMS(key, IS_LIST, owner, member, count, double), .each = &ifit_number_schema
#define ROWS(key, owner, member, count) \
  IFIT_ITEMS(key, IS_LIST, owner, member, count, ifit_list), .each = &a_row

static const ifit_rule a_row = {NUMBERS(NULL, ifit_list, values, count)};

static const ifit_rule matrix[] = {
    {IFIT_ITEMS("names", IS_LIST, ifit_parameter_matrix, names, count, const char *), .need = WHOLE,
     .each = &ifit_text_schema},
    {ROWS("matrix", ifit_parameter_matrix, rows, count), .need = WHOLE, .as_long_as = "names"},
    {.last = true}};

static const ifit_rule local[] = {
    {NUMBERS("steps", ifit_local_result, steps, count), .need = WHOLE},
    {NUMBERS("room", ifit_local_result, room, count), .sparse = true, .as_long_as = "steps"},
    {ROWS("laws", ifit_local_result, laws, count), .need = WHOLE, .as_long_as = "steps"},
    {ROWS("information", ifit_local_result, information, count), .need = WHOLE,
     .as_long_as = "steps"},
    {.last = true}};

static const ifit_rule draws[] = {
    {IFIT_FIELD("evaluations", IS_COUNT, ifit_draws, evaluations), .sparse = true},
    {IFIT_ITEMS("parameters", IS_MAP, ifit_draws, columns, column_count, ifit_draw_column),
     .need = WHOLE,
     IFIT_EACH_OBJECT(
        {IFIT_FIELD("unit", IS_TEXT, ifit_draw_column, unit)},
        {IFIT_FIELD("effective", IS_NUMBER, ifit_draw_column, effective), .sparse = true},
        {IFIT_FIELD("r_hat", IS_NUMBER, ifit_draw_column, r_hat), .sparse = true},
        {NUMBERS("values", ifit_draw_column, values.values, values.count), .need = WHOLE})},
    {.last = true}};

const ifit_rule ifit_region_members[] = {
    {IFIT_FIELD("threshold", IS_POSITIVE, ifit_region_result, threshold), .nullable = true},
    {IFIT_ITEMS("findings", IS_LIST, ifit_region_result, findings, finding_count, ifit_finding),
     IFIT_EACH_OBJECT(
        {IFIT_FIELD("determined", IS_FLAG, ifit_finding, determined)},
        {IFIT_FIELD("message", IS_TEXT, ifit_finding, message), WHOLE})},
    {IFIT_PARAMETERS("combinations", ifit_region_result, combinations)},
    {IFIT_ITEMS("optima", IS_LIST, ifit_region_result, optima, optimum_count, ifit_other_optimum),
     IFIT_EACH_OBJECT(
        {IFIT_FIELD("rise", IS_NUMBER, ifit_other_optimum, rise), .nullable = true},
        {IFIT_ITEMS("parameters", IS_MAP, ifit_other_optimum, parameters, count, ifit_named_value),
         .need = WHOLE,
         .each = &(const ifit_rule){IFIT_FIELD(NULL, IS_NUMBER, ifit_named_value, value),
                                    .nullable = true}})},
    {IFIT_ITEMS("profiles", IS_MAP, ifit_region_result, profiles, profile_count, ifit_profile_result),
     IFIT_EACH_OBJECT(
        {NUMBERS("value", ifit_profile_result, value, count), .need = WHOLE},
        {NUMBERS("rise", ifit_profile_result, rise, count), .need = WHOLE, .as_long_as = "value"})},
    {IFIT_FIELD("correlation", IS_OBJECT, ifit_region_result, correlation),
     .size = sizeof(ifit_parameter_matrix), .members = matrix},
    {IFIT_FIELD("covariance", IS_OBJECT, ifit_region_result, covariance),
     .size = sizeof(ifit_parameter_matrix), .members = matrix},
    {IFIT_FIELD("local", IS_OBJECT, ifit_region_result, local), .size = sizeof(ifit_local_result),
     .members = local},
    {NUMBERS("centre", ifit_region_result, centre.values, centre.count), .sparse = true},
    {IFIT_ITEMS("axes", IS_LIST, ifit_region_result, axis_ends, axis_end_count, ifit_axis_end),
     IFIT_EACH_OBJECT(
        {IFIT_FIELD("scale", IS_NUMBER, ifit_axis_end, scale), .nullable = true},
        {NUMBERS("law", ifit_axis_end, law.values, law.count)})},
    {IFIT_ITEMS("budget", IS_LIST, ifit_region_result, budget, budget_count, ifit_budget_line),
     IFIT_EACH_OBJECT(
        {IFIT_FIELD("name", IS_TEXT, ifit_budget_line, name), WHOLE},
        {IFIT_FIELD("cause", IS_TEXT, ifit_budget_line, cause), WHOLE},
        {IFIT_FIELD("flag", IS_TEXT, ifit_budget_line, flag), .sparse = true},
        {IFIT_ITEMS("parameters", IS_MAP, ifit_budget_line, shifts, count, ifit_budget_shift),
         IFIT_EACH_OBJECT(
            {IFIT_FIELD("shift", IS_NUMBER, ifit_budget_shift, shift), .nullable = true},
            {IFIT_FIELD("relative", IS_NUMBER, ifit_budget_shift, relative), .nullable = true},
            {IFIT_FIELD("ratio", IS_NUMBER, ifit_budget_shift, ratio), .nullable = true})})},
    {ROWS("edge", ifit_region_result, edge, edge_count)},
    {IFIT_ITEMS("from_prior", IS_LIST, ifit_region_result, from_prior, from_prior_count, const char *),
     .sparse = true, .each = &ifit_text_schema},
    {IFIT_FIELD("draws", IS_OBJECT, ifit_region_result, draws), .sparse = true,
     .size = sizeof(ifit_draws), .members = draws},
    {.last = true}};
/* clang-format on */
