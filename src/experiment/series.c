#include "experiment/series.h"

bool ifit_reserve_series(ifit_description *description, size_t most, ifit_arena *arena) {
  description->series = IFIT_NEW(arena, ifit_data_series, most);
  description->rmse = IFIT_NEW(arena, ifit_named_value, most);
  return !arena->failed;
}

ifit_data_series *ifit_add_series(ifit_description *description, ifit_data_series heading,
                                  ifit_arena *arena) {
  heading.line = IFIT_NEW(arena, size_t, heading.count);
  heading.at = IFIT_NEW(arena, double, heading.count);
  heading.measured = IFIT_NEW(arena, double, heading.count);
  heading.fitted = IFIT_NEW(arena, double, heading.count);
  if (arena->failed)
    return NULL;
  ifit_data_series *series = &description->series[description->series_count++];
  *series = heading;
  return series;
}

ifit_data_series ifit_output_heading(ifit_output output, size_t count) {
  return (ifit_data_series){ifit_output_name(output), ifit_output_unit(output), "speed", "m/s",
                            count};
}

void ifit_add_rmse(ifit_description *description, const char *quantity, double value) {
  description->rmse[description->rmse_count++] = (ifit_named_value){quantity, value};
}

bool ifit_reserve_curve(ifit_law_curve *curve, size_t count, ifit_arena *arena) {
  *curve = (ifit_law_curve){count, IFIT_NEW(arena, double, count), IFIT_NEW(arena, double, count)};
  return !arena->failed;
}

ifit_law_curve *ifit_add_true_curve(ifit_data_series *series, size_t count, ifit_arena *arena) {
  ifit_law_curve *curve = series->true_curve = IFIT_NEW(arena, ifit_law_curve, 1);
  return curve && ifit_reserve_curve(curve, count, arena) ? curve : NULL;
}
