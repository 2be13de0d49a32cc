/* The dimension of a quantity, and the size of a unit. */
#ifndef IFIT_CORE_DIMENSION_H
#define IFIT_CORE_DIMENSION_H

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

/* `value` times `factor`, rounded once where the factor is a power of ten such as 1e-3. */
double ifit_unit_apply(double value, double factor);

#endif
