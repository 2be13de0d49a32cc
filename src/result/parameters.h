/* Fitted values by name. */
#ifndef IFIT_RESULT_PARAMETERS_H
#define IFIT_RESULT_PARAMETERS_H

#include "infer/estimate.h"

/* The standard deviation of a parameter between specimens. */
typedef struct {
  double value;
  ifit_range interval;
  bool relative; /* it is that of the logarithm, so 0.05 is 5%; else it has the parameter's unit */
} ifit_parameter_spread;

/* A parameter, or a combination of parameters. */
typedef struct {
  const char *name, *unit;
  ifit_estimate estimate;
  ifit_parameter_spread *spread; /* NULL unless it is a population's typical value */
} ifit_parameter_result;

typedef struct {
  size_t count;
  ifit_parameter_result *items;
} ifit_parameter_list;

#endif
