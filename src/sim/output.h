/* The quantities of an impact that can be measured. */
#ifndef IFIT_SIM_OUTPUT_H
#define IFIT_SIM_OUTPUT_H

#include "sim/job.h"

typedef enum {
  IFIT_COR,
  IFIT_DURATION,
  IFIT_MAX_COMPRESSION,
  IFIT_PEAK_FORCE,
  IFIT_OUTPUT_COUNT
} ifit_output;

const char *ifit_output_name(ifit_output output);
/* IFIT_OUTPUT_COUNT if there is none of that name. */
ifit_output ifit_output_named(const char *name);
const char *ifit_output_unit(ifit_output output);
ifit_dimension ifit_output_dimension(ifit_output output);

/* NaN if the integration gave up. */
double ifit_output_value(const ifit_outcome *outcome, ifit_output output);

#endif
