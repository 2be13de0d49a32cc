#include "result/draws.h"

#include "law/values.h"

#include <string.h>

size_t ifit_draw_count(const ifit_draws *draws) {
  size_t count = draws->column_count > 0 ? draws->columns->values.count : 0;
  for (size_t c = 1; c < draws->column_count; c++)
    if (draws->columns[c].values.count < count)
      count = draws->columns[c].values.count;
  return count;
}

const ifit_draw_column *ifit_draws_named(const ifit_draws *draws, const char *name) {
  for (size_t c = 0; c < draws->column_count; c++)
    if (strcmp(draws->columns[c].name, name) == 0)
      return &draws->columns[c];
  return NULL;
}

bool ifit_draw_contact(const ifit_draws *draws, size_t index, ifit_contact *contact) {
  for (int slot = 0; slot < contact->law->parameter_count; slot++) {
    const ifit_parameter *parameter = &contact->law->parameters[slot];
    const ifit_draw_column *column = ifit_draws_named(draws, parameter->base);
    if (!column || index >= column->values.count)
      return false;
    const ifit_range range = ifit_admissible_range(parameter);
    const double value = contact->base[slot] = column->values.values[index];
    if (!(value >= range.low && value <= range.high))
      return false;
  }
  return true;
}
