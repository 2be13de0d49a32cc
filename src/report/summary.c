/* The table that `fit` prints. */
#include "report/report.h"

#include <string.h>

#define ROW "%-9s %-13s %-12s %-27s %s\n"

static void add_parameters(ifit_text *text, const char *heading, json_t *parameters,
                           const json_t *shown) {
  ifit_text_printf(text, "\n" ROW, heading, "value", "unit", "95% interval", "status");
  const char *name = NULL;
  json_t *parameter = NULL;
  json_object_foreach(parameters, name, parameter) {
    const ifit_cells cells = ifit_cells_of(parameter);
    if (!json_object_get(shown, name))
      ifit_text_printf(text, ROW, name, cells.value, cells.unit, cells.interval, cells.status);
  }
}

void ifit_write_summary(ifit_text *text, json_t *result) {
  json_t *physical = json_object_get(result, "parameters");
  ifit_text_plain(text, ifit_json_text(result, "title"));
  ifit_text_printf(text, "\n%s, ", ifit_json_text(result, "model"));
  ifit_write_mass(text, result);
  ifit_text_add(text, "\n");
  add_parameters(text, "physical", physical, NULL);
  add_parameters(text, "base", json_object_get(result, "base"), physical);
  ifit_text_add(text, "\n");
  const json_t *experiments = json_object_get(result, "experiments");
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    json_t *experiment = json_array_get(experiments, i);
    const bool validates = strcmp(ifit_json_text(experiment, "role"), "validate") == 0;
    ifit_text_plain(text, ifit_json_text(experiment, "file"));
    ifit_text_printf(
        text, " (%s, %.0f points%s): rms error of ", ifit_json_text(experiment, "kind"),
        ifit_json_value(json_object_get(experiment, "points")), validates ? ", validation" : "");
    ifit_write_errors(text, experiment);
    ifit_text_add(text, "\n");
  }
  ifit_text_add(text, "search: ");
  ifit_write_search(text, result);
  ifit_text_add(text, "\n");
}
