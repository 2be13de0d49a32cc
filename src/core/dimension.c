#include "core/dimension.h"

#include <math.h>

double ifit_unit_apply(double value, double factor) {
  if (factor >= 1 || factor < 1e-15)
    return value * factor;
  const double divisor = (double)(long long)(1 / factor + 0.5);
  return 1 / divisor == factor ? value / divisor : value * factor;
}
