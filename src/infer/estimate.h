/* A fitted value, and how far the data vouch for it. */
#ifndef IFIT_INFER_ESTIMATE_H
#define IFIT_INFER_ESTIMATE_H

#include "law/law.h"

/* The share of repeated studies in which an interval holds the truth, unless --level says
 * otherwise. */
#define IFIT_DEFAULT_LEVEL 0.95

typedef enum {
  IFIT_IS_FIXED,
  IFIT_IS_DETERMINED,
  IFIT_IS_AT_BOUND,
  IFIT_IS_UNDETERMINED,
  IFIT_IS_UNSTATED, /* in a stored result that was trimmed */
} ifit_standing;

/* How an interval was found. */
typedef enum {
  IFIT_BY_NONE,
  IFIT_BY_LINEAR,
  IFIT_BY_PROFILE,
  IFIT_BY_BOOTSTRAP,
  IFIT_BY_POSTERIOR
} ifit_method;

/* The names that users see, up to a NULL. */
extern const char *const ifit_standing_names[], *const ifit_method_names[];

typedef struct {
  double value;
  ifit_range interval; /* an open end is infinite */
  ifit_standing standing;
  ifit_method method;
} ifit_estimate;

#endif
