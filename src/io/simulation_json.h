/* What `simulate --json` prints: the law in both its forms, and its impacts or one trace. */
#ifndef IFIT_IO_SIMULATION_JSON_H
#define IFIT_IO_SIMULATION_JSON_H

#include "result/forecast.h"
#include "result/trace.h"

void ifit_write_impacts_json(const ifit_impact_table *table, const ifit_warnings *warnings,
                             ifit_text *text);
void ifit_write_trace_json(const ifit_model *model, const ifit_impact_trace *trace,
                           const ifit_warnings *warnings, ifit_text *text);

#endif
