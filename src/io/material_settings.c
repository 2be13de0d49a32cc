#include "io/material_settings.h"

#include <math.h>
#include <string.h>

bool ifit_read_radii(ifit_setup *setup, const ifit_options *options, ifit_error *error) {
  const ifit_setting *second = ifit_options_get(options, "radius2");
  if (!ifit_options_quantity(options, "radius", IFIT_LENGTH, IFIT_POSITIVE, &setup->radius1, error))
    return false;
  if (!second || strcmp(second->value, "flat") != 0)
    return ifit_options_quantity(options, "radius2", IFIT_LENGTH, IFIT_POSITIVE, &setup->radius2,
                                 error);
  setup->radius2 = INFINITY;
  return true;
}
