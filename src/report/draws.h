/* draws.csv: one row a draw and one column a parameter, in SI, after the draw's number. */
#ifndef IFIT_REPORT_DRAWS_H
#define IFIT_REPORT_DRAWS_H

#include "result/draws.h"

void ifit_write_draws(ifit_text *text, const ifit_draws *draws);

#endif
