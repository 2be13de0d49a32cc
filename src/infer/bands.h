/* Bands on any prediction, at the fit's level, from a few laws around the fitted one. */
#ifndef IFIT_INFER_BANDS_H
#define IFIT_INFER_BANDS_H

#include "sim/impact.h"

/* The laws in any spread, and in one that is not made of draws. */
enum { IFIT_MOST_SPREAD = 1000, IFIT_MOST_ON_EDGE = 128 };

/* The laws come first in pairs, one pair along each principal axis of the region. Their departures
 * from the fit, times `scale`, add in quadrature. The rest lie on its edge, for where it is no
 * ellipsoid, and a band holds each of them too.
 *
 * With a `level` above 0 the laws are draws instead, and a band holds that share of their
 * departures times `scale`. */
typedef struct {
  int axis_count, count;
  ifit_contact laws[IFIT_MOST_SPREAD];
  double scale[IFIT_MOST_SPREAD];
  double level;
} ifit_spread;

/* The central range that holds the share `level` of some draws, which it sorts. If `held` lies
 * beyond one end, that is the range which ends there and holds as many. */
ifit_range ifit_credible_range(double *draws, size_t count, double level, double held);

/* How far a band reaches below and above a prediction, given each law's departure from it. */
ifit_range ifit_band_reach(const ifit_spread *spread, const double *departures);

/* The band of an output of an impact, from each law's outcome. An open end is infinite. */
ifit_range ifit_band_of_output(const ifit_spread *spread, const ifit_outcome *outcomes,
                               ifit_output output, double value);

/* The band about `value` for two independent causes, each of which has its own. */
ifit_range ifit_bands_in_quadrature(ifit_range a, ifit_range b, ifit_output output, double value);

extern const ifit_accuracy ifit_band_accuracy;

/* Integrates one impact of each law. */
void ifit_spread_integrate(const ifit_spread *spread, const ifit_loading *loading, double speed,
                           ifit_outcome *outcomes);

#endif
