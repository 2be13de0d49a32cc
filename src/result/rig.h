/* What a result says of the rig. */
#ifndef IFIT_RESULT_RIG_H
#define IFIT_RESULT_RIG_H

#include "result/parameters.h"

typedef enum {
  IFIT_WAS_STATED,
  IFIT_WAS_STATED_ROUGHLY,
  IFIT_WAS_FITTED,
  IFIT_WAS_FOUND
} ifit_rig_source;

/* The names that users see, up to a NULL. */
extern const char *const ifit_rig_source_names[];

/* One number of an experiment's rig, or a condition that has a tolerance. */
typedef struct ifit_rig_entry {
  ifit_parameter_result parameter;
  ifit_rig_source source;
  const char *finding; /* a clause for the verdict, with the first number of an effect that was
                          found; or NULL */
} ifit_rig_entry;

#endif
