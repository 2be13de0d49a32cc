/* Format 1 of result.json, as docs/results.md describes it. */
#ifndef IFIT_IO_RESULT_SCHEMA_H
#define IFIT_IO_RESULT_SCHEMA_H

#include "io/schema.h"

enum { IFIT_RESULT_VERSION = 1 };
#define IFIT_RESULT_FORMAT "impactfit-result"

/* For an ifit_fit_result, and for an ifit_result that is a comparison. */
extern const ifit_rule ifit_fit_schema, ifit_comparison_schema;

/* For parts of a fit, which other documents repeat: an ifit_parameter_result, an ifit_warning, an
 * ifit_experiment_result and its ifit_description. */
extern const ifit_rule ifit_parameter_schema, ifit_warning_schema, ifit_experiment_schema,
    ifit_description_schema;

/* The members of an ifit_region_result, an ifit_specimens_result and an ifit_parameter_spread. */
extern const ifit_rule ifit_region_members[], ifit_specimens_members[], ifit_spread_members[];

/* For an ifit_grade. */
extern const ifit_json_custom ifit_quality_json;

/* For a double that may be null, and for a text. */
extern const ifit_rule ifit_number_schema, ifit_text_schema;

/* clang-format off */
/* The start of a rule for an ifit_parameter_list. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `list` is part of a member's name. */
#define IFIT_PARAMETERS(key, owner, list) \
  IFIT_ITEMS(key, IS_MAP, owner, list.items, list.count, ifit_parameter_result), \
  .each = &ifit_parameter_schema
/* NOLINTEND(bugprone-macro-parentheses) */

/* The rule for the spread of an ifit_parameter_result. */
#define IFIT_SPREAD \
  IFIT_FIELD("spread", IS_OBJECT, ifit_parameter_result, spread), \
  .size = sizeof(ifit_parameter_spread), .members = ifit_spread_members
/* clang-format on */

#endif
