#include "sim/output.h"

#include <math.h>
#include <string.h>

const char *ifit_output_name(ifit_output output) {
  static const char *const names[] = {"cor", "duration", "max_compression", "peak_force"};
  return names[output];
}

ifit_output ifit_output_named(const char *name) {
  ifit_output output = 0;
  while (output < IFIT_OUTPUT_COUNT && strcmp(name, ifit_output_name(output)) != 0)
    output++;
  return output;
}

const char *ifit_output_unit(ifit_output output) {
  static const char *const units[] = {"", "s", "m", "N"};
  return units[output];
}

ifit_dimension ifit_output_dimension(ifit_output output) {
  const ifit_dimension dimensions[] = {IFIT_PURE, IFIT_TIME, IFIT_LENGTH, IFIT_FORCE};
  return dimensions[output];
}

double ifit_output_value(const ifit_outcome *outcome, ifit_output output) {
  const double values[] = {outcome->cor, outcome->duration, outcome->max_compression,
                           outcome->peak_force};
  return outcome->ending == IFIT_GAVE_UP ? NAN : values[output];
}
