/* A quantity with one standard deviation: "58g+-1g", "4+-2%" or "4±0.1". */
#ifndef IFIT_IO_TOLERANCE_H
#define IFIT_IO_TOLERANCE_H

#include "core/units.h"

typedef struct {
  double value, sd; /* in SI; `sd` is 0 without a tolerance */
} ifit_toleranced;

bool ifit_has_tolerance(const char *text);

/* A unit that follows only the deviation holds for both numbers, as in "58+-1 g". */
bool ifit_toleranced_parse(const char *text, ifit_dimension dimension, ifit_toleranced *read,
                           ifit_error *error);

#endif
