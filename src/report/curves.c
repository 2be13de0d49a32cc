/* curves.csv: one row a measured value. */
#include "core/number.h"
#include "io/json.h"
#include "report/report.h"

#include <math.h>

static double item(const json_t *quantity, const char *key, size_t index) {
  return ifit_json_value(json_array_get(json_object_get(quantity, key), index));
}

static void add_quantity(ifit_text *text, const json_t *experiment, const json_t *quantity,
                         const char *end) {
  ifit_text start = {0};
  const char *words[] = {ifit_json_text(experiment, "file"), ifit_json_text(experiment, "role"),
                         ifit_json_text(quantity, "name"), ifit_json_text(quantity, "axis")};
  for (size_t i = 0; i < IFIT_COUNT(words); i++) {
    ifit_text_add(&start, i > 0 ? "," : "");
    ifit_text_csv(&start, words[i]);
  }
  text->failed |= start.failed;
  for (size_t i = 0; i < json_array_size(json_object_get(quantity, "at")); i++) {
    const double measured = item(quantity, "measured", i), fitted = item(quantity, "fitted", i);
    const double numbers[] = {item(quantity, "at", i),
                              measured,
                              fitted,
                              measured - fitted,
                              item(quantity, "sd", i),
                              item(quantity, "fitted_at", i),
                              item(quantity, "distance", i),
                              item(quantity, "line", i)};
    ifit_text_add(text, ifit_text_view(&start));
    for (size_t n = 0; n < IFIT_COUNT(numbers); n++) {
      ifit_text_add(text, ",");
      if (!isnan(numbers[n]))
        ifit_text_number(text, numbers[n]);
    }
    ifit_text_add(text, end);
  }
  ifit_text_free(&start);
}

static void add_fit(ifit_text *text, const json_t *fit, const char *end) {
  const json_t *experiments = json_object_get(fit, "experiments");
  for (size_t e = 0; e < json_array_size(experiments); e++) {
    const json_t *experiment = json_array_get(experiments, e);
    const json_t *quantities = json_object_get(experiment, "quantities");
    for (size_t q = 0; q < json_array_size(quantities); q++)
      add_quantity(text, experiment, json_array_get(quantities, q), end);
  }
}

void ifit_write_curves(ifit_text *text, const json_t *result) {
  const json_t *ranking = json_object_get(result, "ranking");
  ifit_text_printf(
      text, "file,role,quantity,axis,at,measured,fitted,residual,sd,fitted_at,distance,line%s\n",
      ranking ? ",model" : "");
  if (!ranking)
    add_fit(text, result, "\n");
  for (size_t i = 0; i < json_array_size(ranking); i++) {
    ifit_text end = {0};
    ifit_text_add(&end, ",");
    ifit_text_csv(&end, ifit_fit_label(json_array_get(ranking, i)));
    ifit_text_add(&end, "\n");
    add_fit(text, json_array_get(ranking, i), ifit_text_view(&end));
    text->failed |= end.failed;
    ifit_text_free(&end);
  }
}
