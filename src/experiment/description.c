#include "experiment/description.h"

#include <math.h>
#include <string.h>

double ifit_description_rmse(const ifit_description *description, const char *quantity) {
  for (size_t i = 0; i < description->rmse_count; i++)
    if (strcmp(description->rmse[i].name, quantity) == 0)
      return description->rmse[i].value;
  return NAN;
}

bool ifit_is_against_speed(const ifit_data_series *series) {
  return strcmp(series->axis, "speed") == 0;
}

bool ifit_is_lost_in_noise(const ifit_data_series *series) {
  const double most_negative_share = 0.1; /* a stray flight may give a few, even so */
  size_t negative = 0;
  for (size_t i = 0; i < series->count; i++)
    negative += series->measured[i] < 0;
  return strcmp(series->name, ifit_output_name(IFIT_DURATION)) == 0 &&
         (double)negative > most_negative_share * (double)series->count;
}

static void include_speed(ifit_range *range, double speed) {
  if (speed > 0)
    *range = (ifit_range){fmin(range->low, speed), fmax(range->high, speed)};
}

ifit_range ifit_description_speeds(const ifit_description *description) {
  ifit_range range = {INFINITY, 0};
  include_speed(&range, description->speed);
  for (size_t i = 0; description->pulse && i < description->pulse->count; i++)
    include_speed(&range, description->pulse->impacts[i].speed);
  for (size_t s = 0; s < description->series_count; s++) {
    const ifit_data_series *series = &description->series[s];
    if (!ifit_is_against_speed(series))
      continue;
    for (size_t i = 0; i < series->count; i++)
      include_speed(&range, series->at[i]);
  }
  return range;
}

bool ifit_rows_differ(const ifit_data_series *series) {
  bool differ = series->mass || series->gravity;
  for (size_t c = 0; c < series->condition_count; c++)
    differ |= series->conditions[c].count > 1;
  return differ;
}
