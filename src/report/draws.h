/* Draws as text. */
#ifndef IFIT_REPORT_DRAWS_H
#define IFIT_REPORT_DRAWS_H

#include "result/draws.h"

/* draws.csv: one row a draw and one column a parameter, in SI, after the draw's number. */
void ifit_write_draws(ifit_text *text, const ifit_draws *draws);

/* Such as "200 draws from the bootstrap". Of a posterior, it adds what they are worth. */
void ifit_describe_draws(ifit_text *text, const ifit_draws *draws, bool posterior);

#endif
