/* Each parameter's mean and spread over a batch. Both add nothing for fewer than two inputs. */
#ifndef IFIT_REPORT_BATCH_SPREAD_H
#define IFIT_REPORT_BATCH_SPREAD_H

#include "report/page.h"
#include "result/batch_summary.h"

void ifit_write_batch_spread(ifit_text *text, const ifit_batch_summary *summary);
void ifit_add_batch_spread(ifit_page *page, const ifit_batch_summary *summary);

#endif
