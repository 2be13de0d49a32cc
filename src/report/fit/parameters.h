/* The section with the tables of parameters, and the law that they belong to. */
#ifndef IFIT_REPORT_FIT_PARAMETERS_H
#define IFIT_REPORT_FIT_PARAMETERS_H

#include "report/fit/writer.h"

void ifit_add_parameters(const ifit_report_writer *w);

#endif
