#include "export/c_dialect.h"

static const ifit_function functions[] = {
    {IFIT_SIGNED_POWERS,
     "static double s(double x, double p) { return copysign(pow(fabs(x), p), x); }\n\n"},
    {IFIT_OPERATION(IFIT_OP_SIGN),
     "static double sign(double x) { return (x > 0) - (x < 0); }\n\n"},
    {0},
};

ifit_language ifit_c_language(const ifit_piece *pieces, const char *taken) {
  return (ifit_language){
      "law.",
      "fmax(x, X)",
      "(v >= 0 ? 1.0 : 0.0)",
      {{IFIT_SIGNED_POWER_PATTERNS("s"), [IFIT_OP_WHOLE_POWER] = "pow($0, $1)",
        [IFIT_OP_ABS] = "fabs($0)", [IFIT_OP_LOG] = "log(fabs($0))",
        [IFIT_OP_ACOS] = "acos(fmax(-1, fmin(1, $0)))", [IFIT_OP_MIN] = "fmin($0, $1)",
        [IFIT_OP_MAX] = "fmax($0, $1)", [IFIT_OP_IF] = "($0 ? $1 : $2)"},
       "($0 ? 1.0 : 0.0)",
       "$0 != 0"},
      functions,
      pieces,
      taken};
}
