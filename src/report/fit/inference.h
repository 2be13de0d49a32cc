/* The section on how sure the fit is: the search, profiles, correlations and other optima. */
#ifndef IFIT_REPORT_FIT_INFERENCE_H
#define IFIT_REPORT_FIT_INFERENCE_H

#include "report/fit/writer.h"

void ifit_add_inference(const ifit_report_writer *w);

#endif
