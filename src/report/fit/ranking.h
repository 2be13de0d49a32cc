/* The opening of a comparison: the ranking, and the laws drawn over one another. */
#ifndef IFIT_REPORT_FIT_RANKING_H
#define IFIT_REPORT_FIT_RANKING_H

#include "report/fit/writer.h"

void ifit_add_ranking(const ifit_report_writer *w);

#endif
