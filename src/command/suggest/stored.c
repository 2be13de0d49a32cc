#include "command/suggest/stored.h"

#include <math.h>

bool ifit_are_numbers(const double *values, size_t count) {
  if (!values)
    return false;
  for (size_t i = 0; i < count; i++)
    if (isnan(values[i]))
      return false;
  return true;
}

ifit_standing ifit_stored_standing(const ifit_fit_result *fit, ifit_form form, const char *name) {
  const ifit_parameter_result *parameter = ifit_parameter_in(&fit->parameters[form], name);
  return parameter ? parameter->estimate.standing : IFIT_IS_UNSTATED;
}

bool ifit_reject_stored(const char *key, ifit_error *error) {
  return ifit_reject(error, "the result is damaged: \"%s\" cannot be used; fit again", key);
}
