#include "result/fit.h"

#include "law/catalogue.h"

#include "law/values.h"

#include <math.h>
#include <string.h>

/* The first release did not mark a program's own law, which may have a later one's name. */
static bool has_foreign_parameter(const ifit_fit_result *fit, const ifit_law *law) {
  const ifit_parameter_list *list = &fit->parameters[IFIT_PHYSICAL];
  ifit_parameter_id id;
  for (size_t i = 0; i < list->count; i++)
    if (!ifit_parameter_find(law, list->items[i].name, &id, NULL))
      return true;
  return false;
}

const ifit_law *ifit_fit_law(const ifit_fit_result *fit) {
  if (fit->typed_law && strcmp(fit->typed_law->name, fit->model) == 0)
    return fit->typed_law;
  const ifit_law *law = fit->own_law ? NULL : ifit_law_find(fit->model);
  return law && (law->released || !has_foreign_parameter(fit, law)) ? law : NULL;
}

const ifit_parameter_result *ifit_parameter_in(const ifit_parameter_list *list, const char *name) {
  for (size_t i = 0; i < list->count; i++)
    if (strcmp(list->items[i].name, name) == 0)
      return &list->items[i];
  return NULL;
}

const ifit_parameter_result *ifit_fit_parameter(const ifit_fit_result *fit, const char *name) {
  const ifit_parameter_result *physical = ifit_parameter_in(&fit->parameters[IFIT_PHYSICAL], name);
  const ifit_parameter_result *base = ifit_parameter_in(&fit->parameters[IFIT_BASE], name);
  if (physical || base)
    return physical ? physical : base;
  return ifit_parameter_in(&fit->material, name);
}

double ifit_fit_value(const ifit_fit_result *fit, const ifit_law *law, int slot, ifit_form form) {
  const char *name = ifit_parameter_name(law, (ifit_parameter_id){slot, form});
  const ifit_parameter_result *found = ifit_parameter_in(&fit->parameters[form], name);
  return found ? found->estimate.value : NAN;
}

ifit_range ifit_fit_speeds(const ifit_fit_result *fit) {
  ifit_range all = {INFINITY, 0};
  for (size_t i = 0; i < fit->experiment_count; i++) {
    if (fit->experiments[i].validates)
      continue;
    const ifit_range own = ifit_description_speeds(&fit->experiments[i].description);
    all = (ifit_range){fmin(all.low, own.low), fmax(all.high, own.high)};
  }
  return all;
}
