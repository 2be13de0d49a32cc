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

ifit_draws_worth ifit_worth_of(const ifit_draws *draws) {
  ifit_draws_worth worth = {0};
  for (const ifit_draw_column *c = draws->columns; c < draws->columns + draws->column_count; c++) {
    if (!(c->effective >= 0 && c->r_hat >= 0))
      continue;
    if (!worth.fewest || c->effective < worth.fewest->effective)
      worth.fewest = c;
    if (!worth.least_agreed || c->r_hat > worth.least_agreed->r_hat)
      worth.least_agreed = c;
  }
  return worth;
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
