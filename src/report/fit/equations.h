/* Typesets a law's own text of its equations as HTML, which needs no script and no special font. */
#ifndef IFIT_REPORT_FIT_EQUATIONS_H
#define IFIT_REPORT_FIT_EQUATIONS_H

#include "report/fit/writer.h"

void ifit_add_equations(const ifit_report_writer *w);

#endif
