#include "report/figure/series.h"

#include <math.h>

static double item(const double *values, size_t index) {
  return values ? values[index] : NAN;
}

ifit_datum ifit_datum_of(const ifit_series *s, size_t i) {
  ifit_datum datum = {item(s->x, i), item(s->y, i), item(s->low, i), item(s->high, i)};
  if (s->mark == IFIT_STEPS)
    datum.x = (datum.x + item(s->x, i + 1)) / 2;
  if (s->spread) {
    datum.low = datum.y - s->spread[i];
    datum.high = datum.y + s->spread[i];
  }
  return datum;
}

bool ifit_has_markers(const ifit_series *series) {
  return series->mark == IFIT_POINTS || series->mark == IFIT_JOINED_POINTS;
}
