/* What each key of a result must hold. Only the checker includes this. */
#ifndef IFIT_IO_RESULT_RULES_H
#define IFIT_IO_RESULT_RULES_H

#include "io/result_check.h"

typedef enum {
  IS_TEXT,
  IS_FLAG,
  IS_NUMBER,
  IS_MODERATE,
  IS_POSITIVE,
  IS_NOT_NEGATIVE,
  IS_COUNT,
  IS_OBJECT,
  IS_LIST,
  IS_INTERVAL,
  IS_SETTING
} value_type;

typedef struct rule {
  const char *key; /* NULL ends a list of rules, and is unused in `each` */
  value_type type;
  ifit_completeness needed;   /* 0 for a key that may always be absent */
  const struct rule *members; /* of an object, by key */
  const struct rule *each;    /* item of a list, or value of an object */
  const char *as_long_as;     /* the key of a list beside this one */
  bool nullable, filled, ascending;
} rule;

extern const rule ifit_fit_rule, ifit_comparison_rule;

#endif
