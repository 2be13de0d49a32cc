/* Each experiment: its errors, its conditions and its figures. */
#ifndef IFIT_REPORT_FIT_EXPERIMENTS_H
#define IFIT_REPORT_FIT_EXPERIMENTS_H

#include "report/fit/writer.h"

/* For the writer's fit. */
void ifit_add_experiments(const ifit_report_writer *w, const ifit_fit_verdict *verdict);

/* For all the laws of a comparison, drawn over one another. */
void ifit_add_compared_experiments(const ifit_report_writer *w);

#endif
