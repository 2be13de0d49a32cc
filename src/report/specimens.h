/* A fit's specimens, as text for the terminal. */
#ifndef IFIT_REPORT_SPECIMENS_H
#define IFIT_REPORT_SPECIMENS_H

#include "core/text.h"
#include "result/fit.h"

/* A row for each specimen, with the parameters in which they differ; or nothing. */
void ifit_write_specimens(ifit_text *text, const ifit_fit_result *fit);

#endif
