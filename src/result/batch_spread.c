#include "result/batch_spread.h"

#include "core/statistics.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

/* The list is short, so each addition copies the whole. */
static ifit_parameter_tally *tally_of(ifit_batch_spread *spread, const char *model,
                                      const ifit_parameter_result *parameter, ifit_arena *arena) {
  for (size_t i = 0; i < spread->count; i++)
    if (strcmp(spread->items[i].name, parameter->name) == 0 &&
        strcmp(spread->items[i].model, model) == 0)
      return &spread->items[i];
  const ifit_parameter_tally fresh = {ifit_arena_printf(arena, "%s", model),
                                      ifit_arena_printf(arena, "%s", parameter->name),
                                      ifit_arena_printf(arena, "%s", parameter->unit)};
  ifit_parameter_tally *items = IFIT_NEW(arena, ifit_parameter_tally, spread->count + 1);
  if (arena->failed)
    return NULL;
  for (size_t i = 0; i < spread->count; i++)
    items[i] = spread->items[i];
  spread->items = items;
  items[spread->count] = fresh;
  return &items[spread->count++];
}

/* By Welford's update. */
void ifit_tally_parameter(ifit_batch_spread *spread, const char *model,
                          const ifit_parameter_result *parameter, ifit_arena *arena) {
  const ifit_estimate *estimate = &parameter->estimate;
  if (estimate->standing == IFIT_IS_FIXED || estimate->standing == IFIT_IS_UNDETERMINED ||
      !isfinite(estimate->value))
    return;
  ifit_parameter_tally *tally = tally_of(spread, model, parameter, arena);
  if (!tally)
    return;
  tally->units_differ |= strcmp(tally->unit, parameter->unit) != 0;
  tally->unit = tally->units_differ ? "" : tally->unit;
  tally->is_signed |=
      estimate->value < 0 || (isfinite(estimate->interval.low) && estimate->interval.low < 0);
  const double departure = estimate->value - tally->mean;
  tally->mean += departure / (double)++tally->count;
  tally->squares += departure * (estimate->value - tally->mean);
}

bool ifit_tally_result(const ifit_parameter_tally *tally, double level,
                       ifit_tally_outcome *outcome) {
  if (tally->count < 2 || !isfinite(tally->squares))
    return false;
  const double freedom = (double)tally->count - 1;
  const double tail = (1 - (level > 0 && level < 1 ? level : IFIT_DEFAULT_LEVEL)) / 2;
  const double deviation = sqrt(tally->squares / freedom);
  const double reach = gsl_cdf_tdist_Qinv(tail, freedom) * deviation / sqrt((double)tally->count);
  *outcome = (ifit_tally_outcome){
      {tally->mean,
       {fmax(tally->is_signed ? -INFINITY : 0, tally->mean - reach), tally->mean + reach},
       IFIT_IS_DETERMINED},
      {deviation,
       {sqrt(tally->squares / ifit_chi_squared_quantile(1 - tail, freedom)),
        sqrt(tally->squares / ifit_chi_squared_quantile(tail, freedom))}}};
  return true;
}
