/* The tables that `fit` and `compare` print. */
#ifndef IFIT_REPORT_SUMMARY_H
#define IFIT_REPORT_SUMMARY_H

#include "core/text.h"
#include "result/result.h"

/* The result may have been trimmed. */
void ifit_write_summary(ifit_text *text, const ifit_result *result);

#endif
