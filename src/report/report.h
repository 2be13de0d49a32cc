/* The outputs of a fit or a comparison. Each is made from the result's JSON alone. */
#ifndef IFIT_REPORT_REPORT_H
#define IFIT_REPORT_REPORT_H

#include "core/escape.h"
#include "io/json.h"
#include "report/page.h"
#include "result/json_result.h"

void ifit_write_summary(ifit_text *text, json_t *result);
void ifit_write_curves(ifit_text *text, const json_t *result);

/* fit/document.c. The report, with its figures and tables as files. `page` starts empty. */
ifit_page *ifit_report_begin(const json_t *result);
void ifit_report_fill(ifit_page *page, json_t *result);

/* cells.c. A parameter's row of a table, with numbers rounded to their uncertainty. */
typedef struct {
  char value[32], interval[72];
  const char *unit, *status;
} ifit_cells;

/* TRANSITIONAL: use ifit_round_estimate (report/rounding.h), with ifit_standing_names. */
ifit_cells ifit_cells_of(const json_t *parameter);

/* The name of a fit in a ranking, such as "bw-shc, n = 1", or else that of its law. */
const char *ifit_fit_label(const json_t *fit);

/* TRANSITIONAL: use ifit_series_named (result/residuals.h). */
const json_t *ifit_quantity_named(const json_t *experiment, const char *name);

/* Such as "cor 0.0054, duration 0.00012 s". */
void ifit_write_errors(ifit_text *text, json_t *experiment);

/* Such as "auto, 5120 evaluations, converged". */
void ifit_write_search(ifit_text *text, const json_t *result);

/* Such as "mass 0.146 kg". */
void ifit_write_mass(ifit_text *text, const json_t *result);

#endif
