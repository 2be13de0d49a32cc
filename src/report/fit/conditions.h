/* The section on a fit's conditions: each linked parameter against them, and the data by them. */
#ifndef IFIT_REPORT_FIT_CONDITIONS_H
#define IFIT_REPORT_FIT_CONDITIONS_H

#include "report/fit/writer.h"

/* It adds nothing for a fit that has no links, and one size. */
void ifit_add_conditions(const ifit_report_writer *w);

#endif
