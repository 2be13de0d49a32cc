/* The units of expressions, whose powers may depend on parameters, as in N/m^p.
 *
 * A power is not held as a formula. It is worked out at several samples of the parameters that may
 * be exponents, so (F/k)^(1/p) is a length like any other. */
#ifndef IFIT_EXPR_MEASURE_H
#define IFIT_EXPR_MEASURE_H

#include "core/text.h"
#include "expr/expr.h"

typedef enum { IFIT_NEWTONS, IFIT_SECONDS, IFIT_METRES, IFIT_BASE_UNITS } ifit_base_unit;

/* Sample 0 has ordinary values. Sample 1 + i raises exponent i by 1, and the last moves them all.
 */
enum { IFIT_MOST_EXPONENTS = 24, IFIT_SAMPLES = IFIT_MOST_EXPONENTS + 2 };

typedef struct {
  double power[IFIT_BASE_UNITS];
  double value; /* NaN unless it follows from numbers and exponents alone */
} ifit_measure_sample;

typedef struct {
  ifit_measure_sample at[IFIT_SAMPLES];
  bool any; /* a written 0, which has every unit */
} ifit_measure;

/* A unit whose powers are linear: those at exponents of 1, and their slopes. */
typedef struct {
  double power[IFIT_BASE_UNITS], slope[IFIT_MOST_EXPONENTS][IFIT_BASE_UNITS];
} ifit_linear_unit;

/* Of a quantity in that unit; and of the exponent with that index itself. */
ifit_measure ifit_measure_of_unit(const ifit_linear_unit *unit);
ifit_measure ifit_measure_of_exponent(int index);

/* False if the powers are not linear in the exponents. */
bool ifit_measure_as_linear(const ifit_measure *measure, ifit_linear_unit *unit);

bool ifit_measures_agree(const ifit_measure *a, const ifit_measure *b);

/* Such as "N s/m^(p+1)", or "" for a pure number. `exponents` gives their names by index. */
void ifit_measure_describe(const ifit_measure *measure, const char *const *exponents,
                           ifit_text *text);

typedef struct {
  const ifit_measure *names; /* by place in the scope */
  const char *const *exponents;
  ifit_error *error;
} ifit_measuring;

/* Finds the unit. Where units clash, the error gives the terms and both units. */
bool ifit_expr_measure(const ifit_expr *expr, const ifit_measuring *with, ifit_measure *measure);

/* The same, where it must be `wanted`. */
bool ifit_expr_check_unit(const ifit_expr *expr, const ifit_measuring *with,
                          const ifit_measure *wanted);

#endif
