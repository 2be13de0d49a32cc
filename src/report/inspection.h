/* What `inspect` shows: text for a terminal, and a page with the record drawn. */
#ifndef IFIT_REPORT_INSPECTION_H
#define IFIT_REPORT_INSPECTION_H

#include "result/destination.h"
#include "result/inspection.h"

void ifit_write_inspection(const ifit_inspection *inspection, ifit_text *text);

bool ifit_publish_inspection(const ifit_inspection *inspection, const ifit_destination *to,
                             ifit_error *error);

#endif
