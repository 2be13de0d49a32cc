/* The outputs of a fit. Each is made from the result's JSON alone. */
#ifndef IFIT_REPORT_REPORT_H
#define IFIT_REPORT_REPORT_H

#include "core/escape.h"
#include "core/json.h"

void ifit_write_summary(ifit_text *text, json_t *result);
void ifit_write_curves(ifit_text *text, const json_t *result);
void ifit_write_page(ifit_text *text, json_t *result);

/* figures.c. One quantity of an experiment: the data, the fit and the residuals, as SVG. */
void ifit_write_figure(ifit_text *text, const json_t *quantity, bool validates);

/* cells.c. A parameter's row of a table, with numbers rounded to suit its interval. */
typedef struct {
  char value[32], interval[72];
  const char *unit, *status;
} ifit_cells;

ifit_cells ifit_cells_of(const json_t *parameter);

/* Such as "cor 0.0054, duration 0.00012 s". */
void ifit_write_errors(ifit_text *text, json_t *experiment);

/* Such as "auto, 5120 evaluations, converged". */
void ifit_write_search(ifit_text *text, const json_t *result);

/* Such as "mass 0.146 kg". */
void ifit_write_mass(ifit_text *text, const json_t *result);

#endif
