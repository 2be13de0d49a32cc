/* Fitted values by name. */
#ifndef IFIT_RESULT_PARAMETERS_H
#define IFIT_RESULT_PARAMETERS_H

#include "infer/estimate.h"

/* A parameter, or a combination of parameters. */
typedef struct {
  const char *name, *unit;
  ifit_estimate estimate;
} ifit_parameter_result;

typedef struct {
  size_t count;
  ifit_parameter_result *items;
} ifit_parameter_list;

#endif
