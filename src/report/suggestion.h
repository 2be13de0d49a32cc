/* What `suggest` prints. */
#ifndef IFIT_REPORT_SUGGESTION_H
#define IFIT_REPORT_SUGGESTION_H

#include "core/text.h"
#include "result/suggestion.h"

void ifit_write_suggestion(const ifit_suggestion *suggestion, ifit_text *text);

#endif
