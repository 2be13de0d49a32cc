#include "infer/spread.h"

#include "core/algebra.h"

#include <math.h>

enum { MOST_HALVINGS = 5 };

typedef struct {
  const ifit_region *region;
  const ifit_reach *reach;
  const ifit_spot *ends;
  ifit_spread *spread;
} axis_ends;

/* A curved valley soon leaves a straight axis. So the move is halved until the residuals follow it,
 * and the scale makes up for that. */
static void find_axis_end(ifit_probe *probe, void *context, int index) {
  const axis_ends *all = context;
  const ifit_region *region = all->region;
  const double *move = all->reach[index / IFIT_SIDES].move[index % IFIT_SIDES];
  double *point = all->ends[index].point;
  const ifit_map *map = region->map;
  const double threshold = region->likelihood->threshold, *optimum = region->likelihood->optimum;
  double factor = 0.5, distance = INFINITY;
  for (int i = 0; i <= MOST_HALVINGS && distance * factor * factor > 1.3 * threshold; i++) {
    factor *= 2;
    for (size_t j = 0; j < map->shared; j++)
      point[j] = fmax(0, fmin(map->upper[j], optimum[j] + move[j] / factor));
    distance = ifit_probe_distance(probe, point);
  }
  if (!isfinite(distance))
    ifit_copy(point, optimum, map->shared);
  ifit_map_shared_contact(map, point, &all->spread->laws[index]);
  all->spread->scale[index] = fmin(factor, sqrt(threshold / distance));
}

static void add_edge(const ifit_region *region, ifit_spread *spread) {
  bool taken[IFIT_MOST_MEMBERS] = {true};
  for (int i = 0; i < IFIT_SIDES * region->profile_count && spread->count < IFIT_MOST_ON_EDGE;
       i++) {
    double scaled = 0;
    const ifit_spot *extreme =
        ifit_region_extreme(region, &region->profiles[i / IFIT_SIDES], i % IFIT_SIDES, &scaled);
    if (taken[extreme - region->members])
      continue;
    taken[extreme - region->members] = true;
    ifit_map_shared_contact(region->map, extreme->point, &spread->laws[spread->count++]);
  }
}

const ifit_spot *ifit_region_spread(const ifit_region *region, ifit_spread *spread) {
  const size_t n = region->map->shared, most = IFIT_MOST_ON_EDGE / IFIT_SIDES;
  const size_t count = n < most ? n : most;
  const ifit_reach *reach = ifit_linear_reach(region->linear, region->room,
                                              region->axes + (n - count) * n, count, region->arena);
  const ifit_spot *ends = ifit_spots_new(IFIT_SIDES * count, n, region->arena);
  if (!reach || !ends)
    return NULL;
  *spread = (ifit_spread){(int)count};
  spread->count = IFIT_SIDES * (int)count;
  const bool opened = ifit_probe_each(region->likelihood, region->threads, NULL, find_axis_end,
                                      &(axis_ends){region, reach, ends, spread}, spread->count);
  add_edge(region, spread);
  return opened ? ends : NULL;
}
