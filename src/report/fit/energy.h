/* The section on where the energy goes in one impact of the fitted law. */
#ifndef IFIT_REPORT_FIT_ENERGY_H
#define IFIT_REPORT_FIT_ENERGY_H

#include "report/fit/writer.h"

void ifit_add_energy(const ifit_report_writer *w);

#endif
