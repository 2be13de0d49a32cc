/* The phrases and numbers that the summary and the page share. */
#include "io/json.h"
#include "report/report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static int decade_of(double value) {
  return value == 0 ? 0 : (int)floor(log10(fabs(value)));
}

/* Rounds to a multiple of 10^place. Numbers of about the size `leading` share its power of ten. */
static void add_rounded(ifit_text *text, double value, int place, double leading) {
  const int own = decade_of(value), shared = decade_of(leading);
  const int power = own >= shared - 1 && own <= shared + 1 ? shared : own;
  place = (int)fmax(own - 11, fmin(own, place));
  const double rounded = round(value / pow(10, place)) * pow(10, place);
  if (value == 0 || !isfinite(rounded))
    ifit_text_printf(text, "%.3g", value + 0.0);
  else if (power >= -3 && power <= 4)
    ifit_text_printf(text, "%.*f", place < 0 ? -place : 0, rounded);
  else
    ifit_text_printf(text, "%.*fe%+03d", power > place ? power - place : 0,
                     rounded / pow(10, power), power);
}

/* The place of the second digit of the distance to the nearer end, unless the value rests on it. */
static int place_of(double value, double low, double high) {
  const double nearer = fmin(value - low, high - value), farther = fmax(value - low, high - value);
  const double doubt = nearer > 0.02 * farther ? nearer : farther;
  return doubt > 0 && isfinite(doubt) ? decade_of(doubt) - 1 : decade_of(value) - 3;
}

ifit_cells ifit_cells_of(const json_t *parameter) {
  ifit_cells cells = {.unit = ifit_json_text(parameter, "unit"),
                      .status = ifit_json_text(parameter, "status")};
  const json_t *interval = json_object_get(parameter, "interval");
  const double value = json_number_value(json_object_get(parameter, "value"));
  const double ends[] = {ifit_json_value(json_array_get(interval, 0)),
                         ifit_json_value(json_array_get(interval, 1))};
  const bool fixed = strcmp(cells.status, "fixed") == 0, closed = !isnan(ends[0] + ends[1]);
  const bool known = closed && strcmp(cells.status, "undetermined") != 0;
  const int place = known ? place_of(value, ends[0], ends[1]) : decade_of(value) - 2;
  ifit_text text = {0};
  if (fixed)
    ifit_text_printf(&text, "%.6g", value + 0.0);
  else
    add_rounded(&text, value, place, value);
  snprintf(cells.value, sizeof cells.value, "%s", ifit_text_view(&text));
  ifit_text_free(&text);
  for (int i = 0; i < 2 && !fixed; i++) {
    if (isnan(ends[i]))
      continue;
    ifit_text_add(&text, closed ? (i == 0 ? "" : " to ") : i == 0 ? "at least " : "at most ");
    add_rounded(&text, ends[i], known ? place : decade_of(ends[i]) - 1,
                known && value != 0 ? value : ends[i]);
  }
  snprintf(cells.interval, sizeof cells.interval, "%s",
           fixed || text.length > 0                                   ? ifit_text_view(&text)
           : strcmp(ifit_json_text(parameter, "method"), "none") == 0 ? "not computed"
                                                                      : "open");
  ifit_text_free(&text);
  return cells;
}

const char *ifit_fit_label(const json_t *fit) {
  return ifit_json_text(fit, *ifit_json_text(fit, "label") ? "label" : "model");
}

const json_t *ifit_quantity_named(const json_t *experiment, const char *name) {
  const json_t *quantities = json_object_get(experiment, "quantities");
  for (size_t i = 0; i < json_array_size(quantities); i++)
    if (strcmp(ifit_json_text(json_array_get(quantities, i), "name"), name) == 0)
      return json_array_get(quantities, i);
  return NULL;
}

void ifit_write_errors(ifit_text *text, json_t *experiment) {
  const char *name = NULL, *separator = "";
  json_t *error = NULL;
  json_object_foreach(json_object_get(experiment, "rmse"), name, error) {
    const char *unit = ifit_json_text(ifit_quantity_named(experiment, name), "unit");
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
