/* What the summary and the report call a fit. */
#ifndef IFIT_REPORT_LABELS_H
#define IFIT_REPORT_LABELS_H

#include "core/text.h"
#include "result/fit.h"

/* Its name in a ranking, such as "bw-shc, n = 1", or else that of its law. */
const char *ifit_fit_label(const ifit_fit_result *fit);

/* A parameter's status in a table, where a poor fit qualifies "determined". */
const char *ifit_status_words(ifit_standing standing, ifit_grade quality);

/* Such as "mass 0.146 kg". */
void ifit_write_mass(ifit_text *text, const ifit_fit_result *fit);

#endif
