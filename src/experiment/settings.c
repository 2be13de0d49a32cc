#include "experiment/settings.h"

bool ifit_use_setting(const ifit_kind_setting *setting, double *value, ifit_error *error) {
  if (setting->fault.status != IFIT_OK) {
    if (error)
      *error = setting->fault;
    return false;
  }
  *value = setting->value;
  return true;
}

bool ifit_pick_impact(const ifit_kind_setting *impact, size_t count, const char *record,
                      size_t *number, ifit_error *error) {
  double value = 0;
  if (!ifit_use_setting(impact, &value, error))
    return false;
  *number = (size_t)value;
  return *number <= count ||
         ifit_reject(error, "%s: %s holds %zu impact%s, which `impactfit inspect` lists",
                     impact->setting->origin, record, count, count == 1 ? "" : "s");
}
