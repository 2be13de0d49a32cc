/* The report of a fit or a comparison, with its figures and tables as files. */
#ifndef IFIT_REPORT_FIT_DOCUMENT_H
#define IFIT_REPORT_FIT_DOCUMENT_H

#include "report/page.h"
#include "result/result.h"

/* An empty page with the result's title, or NULL if memory runs out. */
ifit_page *ifit_report_begin(const ifit_result *result);

/* The result must be whole (io/result_json.h). */
void ifit_report_fill(ifit_page *page, const ifit_result *result);

#endif
