/* curves.csv: one row a measured value. */
#ifndef IFIT_REPORT_CURVES_H
#define IFIT_REPORT_CURVES_H

#include "core/text.h"
#include "result/result.h"

/* A comparison has every law's rows, and a last column that names the law. The result may have been
 * trimmed. */
void ifit_write_curves(ifit_text *text, const ifit_result *result);

#endif
