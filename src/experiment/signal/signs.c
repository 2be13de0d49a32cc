#include "experiment/signal/signs.h"

void ifit_warn_of_signs(const char *name, double displacement_sign, double force_sign,
                        ifit_warnings *warnings) {
  if (displacement_sign > 0 && force_sign > 0)
    return;
  const char *columns = "displacement and the force";
  if (displacement_sign > 0)
    columns = "force";
  else if (force_sign > 0)
    columns = "displacement";
  ifit_warn(warnings, "sign-flipped",
            "%s: compression is negative in this file, so the sign of the %s was changed.", name,
            columns);
}
