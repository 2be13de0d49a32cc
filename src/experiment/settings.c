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
