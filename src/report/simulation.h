/* The tables that `simulate` prints. */
#ifndef IFIT_REPORT_SIMULATION_H
#define IFIT_REPORT_SIMULATION_H

#include "result/forecast.h"
#include "result/trace.h"

void ifit_write_impacts_csv(const ifit_impact_table *table, ifit_text *text);
void ifit_write_trace_csv(const ifit_impact_trace *trace, ifit_text *text);

#endif
