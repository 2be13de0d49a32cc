/* Units and quantities, to SI. */
#ifndef IFIT_CORE_UNITS_H
#define IFIT_CORE_UNITS_H

#include "core/text.h"

/* Powers of kg, m, s and rad. They are real because a stiffness can be in N/m^1.5. */
typedef struct {
  double mass, length, time, angle;
} ifit_dimension;

#define IFIT_PURE ((ifit_dimension){0, 0, 0, 0})
#define IFIT_MASS ((ifit_dimension){1, 0, 0, 0})
#define IFIT_LENGTH ((ifit_dimension){0, 1, 0, 0})
#define IFIT_TIME ((ifit_dimension){0, 0, 1, 0})
#define IFIT_ANGLE ((ifit_dimension){0, 0, 0, 1})
#define IFIT_SPEED ((ifit_dimension){0, 1, -1, 0})
#define IFIT_ACCELERATION ((ifit_dimension){0, 1, -2, 0})
#define IFIT_FORCE ((ifit_dimension){1, 1, -2, 0})

#define IFIT_STANDARD_GRAVITY 9.80665

/* A unit is `factor` times the SI unit of its dimension, times volts to the power `volts`. */
typedef struct {
  double factor;
  ifit_dimension dimension;
  double volts;
} ifit_unit;

bool ifit_dimension_equal(ifit_dimension a, ifit_dimension b);

/* Such as "a speed (m/s)", or the bare powers where the dimension has no name. */
void ifit_dimension_describe(ifit_dimension dimension, ifit_text *text);

/* Reads `length` bytes as a unit of any dimension; false if they are none. `g` is a gram, unless
 * standard gravity gives the dimension `hint`. */
bool ifit_unit_parse(const char *bytes, size_t length, ifit_dimension hint, ifit_unit *unit);

bool ifit_unit_measures(const ifit_unit *unit, ifit_dimension dimension);

/* `value` times `factor`, rounded once where the factor is a power of ten such as 1e-3. */
double ifit_unit_apply(double value, double factor);

/* The factor that takes a value in `unit` to SI. An empty unit is SI. `wanted` settles what `g`
 * is. An unknown unit, or one of another dimension, is an error that quotes it. */
bool ifit_unit_factor(const char *unit, ifit_dimension wanted, double *factor, ifit_error *error);

/* A number with an optional unit, such as "146g", "57.09 km/h" or "2 kN/mm^1.5", in SI. */
bool ifit_quantity_parse(const char *text, ifit_dimension wanted, double *value, ifit_error *error);

#endif
