/* Reading the points of a series. */
#ifndef IFIT_REPORT_FIGURE_SERIES_H
#define IFIT_REPORT_FIGURE_SERIES_H

#include "report/figure.h"

/* The numbers of one point; those that the series lacks are NaN. A step's x is its middle. */
typedef struct {
  double x, y, low, high;
} ifit_datum;

ifit_datum ifit_datum_of(const ifit_series *series, size_t index);
bool ifit_has_markers(const ifit_series *series);

#endif
