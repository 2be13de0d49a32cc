/* What a report shows of a fit's draws: their corner plot, and what they are worth. */
#ifndef IFIT_REPORT_FIT_DRAWS_H
#define IFIT_REPORT_FIT_DRAWS_H

#include "report/fit/writer.h"

void ifit_add_draws_section(const ifit_report_writer *w);

#endif
