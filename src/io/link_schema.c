#include "io/link_schema.h"

#include "result/links.h"

#define ALWAYS IFIT_NEEDED_ALWAYS

/* clang-format off */
const ifit_rule ifit_link_members[] = {
    {IFIT_ITEMS("links", IS_MAP, ifit_links_result, items, count, ifit_link_result), .sparse = true,
     .each = &(const ifit_rule){IFIT_FIELD(NULL, IS_TEXT, ifit_link_result, text)}},
    {IFIT_ITEMS("conditions", IS_MAP, ifit_links_result, conditions, condition_count, ifit_condition),
     .sparse = true, IFIT_EACH_OBJECT(
        {IFIT_FIELD("value", IS_NUMBER, ifit_condition, central), ALWAYS},
        {IFIT_FIELD("unit", IS_TEXT, ifit_condition, unit), ALWAYS},
        {IFIT_FIELD("range", IS_INTERVAL, ifit_condition, range), ALWAYS})},
    {.last = true}};
/* clang-format on */
