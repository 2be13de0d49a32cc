/* Format 1, as docs/results.md describes it. */
#include "io/result_rules.h"

#define LAW IFIT_LAW_ALONE
#define WHOLE IFIT_WHOLE_RESULT

static const rule a_text = {.type = IS_TEXT}, a_number = {.type = IS_NUMBER},
                  a_setting = {.type = IS_SETTING, .each = &a_text};
static const rule a_gap_or_number = {.type = IS_NUMBER, .nullable = true};
static const rule a_size = {.type = IS_NOT_NEGATIVE, .nullable = true};
static const rule a_row = {.type = IS_LIST, .each = &a_gap_or_number};

static const rule a_measurement = {.type = IS_MODERATE, .nullable = true};

/* clang-format off */
#define COLUMN(key, needed, beside) \
  {key, IS_LIST, needed, .each = &a_gap_or_number, .as_long_as = (beside)}
#define MEMBERS(...) .members = (const rule[]){__VA_ARGS__, {0}}
#define AN_OBJECT(...) (&(const rule){.type = IS_OBJECT, MEMBERS(__VA_ARGS__)})
/* clang-format on */

static const rule a_parameter = {.type = IS_OBJECT,
                                 MEMBERS({"value", IS_NUMBER, LAW}, {"unit", IS_TEXT, WHOLE},
                                         {"status", IS_TEXT, WHOLE},
                                         {"interval", IS_INTERVAL, WHOLE}, {"method", IS_TEXT})};
static const rule a_message = {.type = IS_OBJECT,
                               MEMBERS({"message", IS_TEXT, WHOLE}, {"code", IS_TEXT},
                                       {"determined", IS_FLAG}, {"label", IS_TEXT},
                                       {"model", IS_TEXT})};

static const rule quantity[] = {
    {"name", IS_TEXT, WHOLE},
    {"unit", IS_TEXT, WHOLE},
    {"axis", IS_TEXT, WHOLE},
    {"axis_unit", IS_TEXT, WHOLE},
    {"at", IS_LIST, WHOLE, .each = &a_measurement},
    {"measured", IS_LIST, WHOLE, .each = &a_measurement, .as_long_as = "at"},
    COLUMN("fitted", WHOLE, "at"),
    COLUMN("line", WHOLE, "at"),
    COLUMN("mass", 0, "at"),
    COLUMN("gravity", 0, "at"),
    COLUMN("fitted_at", 0, "at"),
    {"sd", IS_LIST, .each = &a_size, .as_long_as = "at"},
    {"at_sd", IS_LIST, .each = &a_size, .as_long_as = "at"},
    COLUMN("distance", 0, "at"),
    {"curve", IS_OBJECT, WHOLE,
     MEMBERS(COLUMN("at", WHOLE, NULL), COLUMN("value", WHOLE, "at"), COLUMN("low", 0, "at"),
             COLUMN("high", 0, "at"))},
    {"set_aside", IS_OBJECT,
     MEMBERS(COLUMN("at", WHOLE, NULL), COLUMN("measured", WHOLE, "at"),
             COLUMN("line", WHOLE, "at"))},
    {0}};

static const rule experiment[] = {
    {"file", IS_TEXT, WHOLE},
    {"sha256", IS_TEXT, .nullable = true},
    {"kind", IS_TEXT, WHOLE},
    {"role", IS_TEXT, WHOLE},
    {"points", IS_COUNT, WHOLE},
    {"weight", IS_NOT_NEGATIVE},
    {"mass", IS_POSITIVE},
    {"speed", IS_POSITIVE},
    {"gravity", IS_NUMBER},
    {"push", IS_NUMBER},
    {"friction", IS_NOT_NEGATIVE},
    {"settings", IS_OBJECT, .each = &a_setting},
    {"push_table", IS_OBJECT,
     MEMBERS({"time", IS_LIST, WHOLE, .each = &a_number, .ascending = true},
             {"u", IS_LIST, WHOLE, .each = &a_number, .as_long_as = "time"})},
    {"impacts", IS_LIST, .each = AN_OBJECT({"speed", IS_POSITIVE})},
    {"rmse", IS_OBJECT, WHOLE, .each = &a_size},
    {"quantities", IS_LIST, WHOLE, .each = &(const rule){.type = IS_OBJECT, .members = quantity},
     .filled = true},
    {0}};

static const rule inference[] = {
    {"threshold", IS_POSITIVE, .nullable = true},
    {"profiles", IS_OBJECT,
     .each = AN_OBJECT(COLUMN("value", WHOLE, NULL), COLUMN("rise", WHOLE, "value"))},
    {"correlation", IS_OBJECT,
     MEMBERS({"names", IS_LIST, WHOLE, .each = &a_text},
             {"matrix", IS_LIST, WHOLE, .each = &a_row, .as_long_as = "names"})},
    {"combinations", IS_OBJECT, .each = &a_parameter},
    {"findings", IS_LIST, .each = &a_message},
    {"optima", IS_LIST,
     .each = AN_OBJECT({"rise", IS_NUMBER, .nullable = true},
                       {"parameters", IS_OBJECT, WHOLE, .each = &a_gap_or_number})},
    {"speeds", IS_INTERVAL, .nullable = true},
    {"edge", IS_LIST, .each = &a_row},
    {"local", IS_OBJECT,
     MEMBERS(COLUMN("steps", WHOLE, NULL), COLUMN("room", 0, "steps"),
             {"laws", IS_LIST, WHOLE, .each = &a_row, .as_long_as = "steps"},
             {"information", IS_LIST, WHOLE, .each = &a_row, .as_long_as = "steps"})},
    {0}};

const rule ifit_fit_rule = {
    .type = IS_OBJECT,
    MEMBERS({"model", IS_TEXT, LAW}, {"mass", IS_POSITIVE, WHOLE}, {"mass2", IS_POSITIVE},
            {"per_kilogram", IS_FLAG},
            {"parameters", IS_OBJECT, WHOLE, .each = &a_parameter, .filled = true},
            {"base", IS_OBJECT, WHOLE, .each = &a_parameter}, {"title", IS_TEXT, WHOLE},
            {"impactfit", IS_TEXT, WHOLE}, {"unfinished", IS_FLAG}, {"uncertainty", IS_TEXT, WHOLE},
            {"seed", IS_COUNT, WHOLE}, {"settings", IS_OBJECT, WHOLE, .each = &a_setting},
            {"warnings", IS_LIST, WHOLE, .each = &a_message},
            {"solver", IS_OBJECT, WHOLE,
             MEMBERS({"name", IS_TEXT, WHOLE}, {"loss", IS_TEXT, WHOLE},
                     {"evaluations", IS_COUNT, WHOLE}, {"starts", IS_COUNT, WHOLE},
                     {"reached", IS_COUNT}, {"converged", IS_FLAG, WHOLE})},
            {"experiments", IS_LIST, WHOLE,
             .each = &(const rule){.type = IS_OBJECT, .members = experiment}, .filled = true},
            {"inference", IS_OBJECT, .members = inference})};

const rule ifit_comparison_rule = {
    .type = IS_OBJECT,
    MEMBERS({"ranking", IS_LIST, LAW, .each = &ifit_fit_rule, .filled = true},
            {"ranking", IS_LIST,
             .each = AN_OBJECT({"label", IS_TEXT, WHOLE}, {"aicc", IS_NUMBER, WHOLE},
                               {"bic", IS_NUMBER, WHOLE}, {"delta_aicc", IS_NUMBER, WHOLE},
                               {"cv_error", IS_NOT_NEGATIVE, .nullable = true},
                               {"free_parameters", IS_COUNT, WHOLE}, {"tied", IS_FLAG})},
            {"title", IS_TEXT, WHOLE}, {"impactfit", IS_TEXT, WHOLE}, {"unfinished", IS_FLAG},
            {"verdict", IS_LIST, .each = &a_text}, {"warnings", IS_LIST, .each = &a_message},
            {"failures", IS_LIST, .each = &a_message})};
