#include "result/chosen_draw.h"

/* False if the draws lack a parameter that was not fixed. */
static bool take_values(ifit_parameter_list *list, const ifit_draws *draws, size_t index,
                        ifit_arena *arena) {
  ifit_parameter_result *items = IFIT_NEW(arena, ifit_parameter_result, list->count);
  bool whole = true;
  for (size_t i = 0; items && i < list->count; i++) {
    items[i] = list->items[i];
    const ifit_draw_column *column = ifit_draws_named(draws, items[i].name);
    if (column)
      items[i].estimate.value = column->values.values[index];
    whole &= column || items[i].estimate.standing == IFIT_IS_FIXED;
  }
  list->items = items;
  return whole;
}

bool ifit_fit_at_draw(ifit_fit_result *fit, size_t number, const char *origin, ifit_arena *arena,
                      ifit_error *error) {
  const ifit_draws *draws = fit->inference.region ? fit->inference.region->draws : NULL;
  if (!draws)
    return ifit_reject(
        error, "--draw: %s has no draws; fit with --uncertainty posterior or bootstrap", origin);
  if (number < 1 || number > ifit_draw_count(draws))
    return ifit_reject(error, "--draw: %s has draws 1 to %zu, and no draw %zu", origin,
                       ifit_draw_count(draws), number);
  bool whole = true;
  for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
    whole &= take_values(&fit->parameters[form], draws, number - 1, arena);
  whole &= take_values(&fit->material, draws, number - 1, arena);
  const ifit_parameter_list *base = &fit->parameters[IFIT_BASE];
  ifit_region_result *region = IFIT_NEW(arena, ifit_region_result, 1);
  double *centre = IFIT_NEW(arena, double, base->count);
  if (arena->failed)
    return ifit_no_memory(error);
  /* The centre shows edits, and a draw is none. */
  for (size_t i = 0; i < base->count; i++)
    centre[i] = base->items[i].estimate.value;
  *region = *fit->inference.region;
  region->centre = (ifit_list){base->count, centre};
  fit->inference.region = region;
  return whole || ifit_reject(error, "--draw: the draws of %s lack a parameter", origin);
}
