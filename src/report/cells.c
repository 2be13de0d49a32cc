/* The phrases and numbers that the summary and the page share. */
#include "report/report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void add_end(ifit_text *text, double value, int digits) {
  if (isnan(value))
    ifit_text_add(text, "open");
  else
    ifit_text_printf(text, "%.*g", digits, value);
}

ifit_cells ifit_cells_of(const json_t *parameter) {
  ifit_cells cells = {.unit = ifit_json_text(parameter, "unit"),
                      .status = ifit_json_text(parameter, "status")};
  const json_t *interval = json_object_get(parameter, "interval");
  const double value = ifit_json_value(json_object_get(parameter, "value"));
  const double low = ifit_json_value(json_array_get(interval, 0));
  const double high = ifit_json_value(json_array_get(interval, 1));
  /* Enough digits to show two of the interval's width. */
  const double needed = 2 + ceil(log10(fabs(value) / (high - low)));
  const int digits = (int)fmin(7, fmax(4, needed));
  ifit_text text = {0};
  add_end(&text, value, digits);
  snprintf(cells.value, sizeof cells.value, "%s", ifit_text_view(&text));
  ifit_text_free(&text);
  if (strcmp(cells.status, "fixed") == 0)
    return cells;
  add_end(&text, low, digits);
  if (!isnan(low) || !isnan(high)) {
    ifit_text_add(&text, " to ");
    add_end(&text, high, digits);
  }
  snprintf(cells.interval, sizeof cells.interval, "%s", ifit_text_view(&text));
  ifit_text_free(&text);
  return cells;
}

static const char *unit_of(const json_t *experiment, const char *name) {
  const json_t *quantities = json_object_get(experiment, "quantities");
  for (size_t i = 0; i < json_array_size(quantities); i++)
    if (strcmp(ifit_json_text(json_array_get(quantities, i), "name"), name) == 0)
      return ifit_json_text(json_array_get(quantities, i), "unit");
  return "";
}

void ifit_write_errors(ifit_text *text, json_t *experiment) {
  const char *name = NULL, *separator = "";
  json_t *error = NULL;
  json_object_foreach(json_object_get(experiment, "rmse"), name, error) {
    const char *unit = unit_of(experiment, name);
    if (json_is_number(error))
      ifit_text_printf(text, "%s%s %.3g%s%s", separator, name, json_number_value(error),
                       *unit ? " " : "", unit);
    else
      ifit_text_printf(text, "%s%s not predicted", separator, name);
    separator = ", ";
  }
}

void ifit_write_search(ifit_text *text, const json_t *result) {
  const json_t *solver = json_object_get(result, "solver");
  ifit_text_printf(text, "%s, %.0f evaluations, %s", ifit_json_text(solver, "name"),
                   ifit_json_value(json_object_get(solver, "evaluations")),
                   json_is_true(json_object_get(result, "unfinished"))  ? "unfinished"
                   : json_is_true(json_object_get(solver, "converged")) ? "converged"
                                                                        : "not converged");
}

void ifit_write_mass(ifit_text *text, const json_t *result) {
  const double mass = ifit_json_value(json_object_get(result, "mass"));
  const double mass2 = ifit_json_value(json_object_get(result, "mass2"));
  if (json_is_true(json_object_get(result, "per_kilogram")))
    ifit_text_add(text, "per kilogram, as no mass was given");
  else if (isnan(mass2))
    ifit_text_printf(text, "mass %.6g kg", mass);
  else
    ifit_text_printf(text, "masses %.6g kg and %.6g kg", mass, mass2);
}
