#include "result/residuals.h"

#include <string.h>

const ifit_data_series *ifit_series_named(const ifit_description *description, const char *name) {
  for (size_t i = 0; i < description->series_count; i++)
    if (strcmp(description->series[i].name, name) == 0)
      return &description->series[i];
  return NULL;
}
