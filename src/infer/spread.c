/* Picks the laws that stand for a region in bands. */
#include "infer/region.h"

#include <math.h>

enum { MOST_HALVINGS = 5 };

/* A curved valley soon leaves a straight axis. So the move is halved until the residuals follow it,
 * and the scale makes up for that. */
static void add_axis_end(const ifit_region *region, ifit_probe *probe, const ifit_point *move,
                         ifit_spread *spread) {
  const ifit_space *space = region->space;
  const double threshold = region->likelihood->threshold;
  ifit_point point;
  double factor = 0.5, distance = INFINITY;
  for (int i = 0; i <= MOST_HALVINGS && distance * factor * factor > 1.3 * threshold; i++) {
    factor *= 2;
    point = region->likelihood->optimum;
    for (int j = 0; j < space->dimension; j++)
      point.at[j] = fmax(0, fmin(space->upper.at[j], point.at[j] + move->at[j] / factor));
    distance = ifit_probe_distance(probe, &point);
  }
  ifit_space_contact(space, isfinite(distance) ? &point : &region->likelihood->optimum,
                     &spread->laws[spread->count]);
  spread->scale[spread->count++] = fmin(factor, sqrt(threshold / distance));
}

static void add_edge(const ifit_region *region, ifit_spread *spread) {
  bool taken[IFIT_MOST_MEMBERS] = {true};
  for (int i = 0; i < IFIT_SIDES * region->profile_count && spread->count < IFIT_MOST_SPREAD; i++) {
    double scaled = 0;
    const ifit_spot *extreme =
        ifit_region_extreme(region, &region->profiles[i / IFIT_SIDES], i % IFIT_SIDES, &scaled);
    if (taken[extreme - region->members])
      continue;
    taken[extreme - region->members] = true;
    ifit_space_contact(region->space, &extreme->point, &spread->laws[spread->count++]);
  }
}

bool ifit_region_spread(const ifit_region *region, ifit_spread *spread) {
  const int n = region->space->dimension;
  const ifit_square information = ifit_linear_information(region->linear, &region->room);
  double values[IFIT_MAX_DIMENSION];
  const ifit_square vectors = ifit_eigenvectors(&information, n, values);
  ifit_point axes[IFIT_MAX_DIMENSION] = {0};
  ifit_reach reach[IFIT_MAX_DIMENSION];
  for (int k = 0; k < n; k++)
    for (int j = 0; j < n; j++)
      axes[k].at[j] = vectors.at[k][j];
  ifit_linear_reach(region->linear, &region->room, axes, n, reach);
  *spread = (ifit_spread){n};
  ifit_probe probe;
  const bool opened = ifit_probe_open(&probe, region->likelihood, NULL);
  for (int i = 0; i < IFIT_SIDES * n && opened; i++)
    add_axis_end(region, &probe, &reach[i / IFIT_SIDES].move[i % IFIT_SIDES], spread);
  ifit_evaluator_close(&probe.evaluator);
  add_edge(region, spread);
  return opened;
}
