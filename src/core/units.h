/* Units and quantities, to SI. */
#ifndef IFIT_CORE_UNITS_H
#define IFIT_CORE_UNITS_H

#include "core/error.h"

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

/* The factor that takes a value in `unit` to SI. An empty unit is SI. `wanted` settles what `g`
 * is. An unknown unit, or one of another dimension, is an error that quotes it. */
bool ifit_unit_factor(const char *unit, ifit_dimension wanted, double *factor, ifit_error *error);

/* A number with an optional unit, such as "146g", "57.09 km/h" or "2 kN/mm^1.5", in SI. */
bool ifit_quantity_parse(const char *text, ifit_dimension wanted, double *value, ifit_error *error);

#endif
