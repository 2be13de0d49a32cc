/* Typesets the symbols, numbers and units in a result's plain sentences. */
#ifndef IFIT_REPORT_FIT_STATEMENT_H
#define IFIT_REPORT_FIT_STATEMENT_H

#include "report/fit/writer.h"

/* A paragraph, in which `code` gets its own type. A leading one stands out. */
void ifit_add_statement(const ifit_report_writer *w, const char *text, bool leading);

#endif
