#include "experiment/rig/effect.h"

#include <math.h>

void ifit_say_quantity(double value, const char *unit, ifit_text *text) {
  static const char *const prefixes[] = {"p", "n", "u", "m", "", "k", "M", "G"};
  enum { PLAIN = 4, LAST = IFIT_COUNT(prefixes) - 1 };
  /* 999.7 is shown with three digits as 1 k. */
  const double thousands = value == 0 ? 0 : floor(log10(fabs(value) / 0.9995) / 3);
  const int prefix = (int)fmax(0, fmin(LAST, PLAIN + thousands));
  ifit_text_printf(text, "%.3g %s%s", value / pow(1000, prefix - PLAIN), prefixes[prefix], unit);
}
