#include "infer/hysteresis.h"

#include "core/algebra.h"

#include <math.h>

enum { ROUNDS = 15, STIFFNESSES = 4 };

/* The elastic share that is tried, and the stiffness of the penalty that holds it. */
static const double small_share = 0.2, holding = 30;

/* Hysteresis that saturates at once adds no force, and leaves only the stiffness times its share.
 * This is the coordinate of a dimensionless amount of 200. */
static const double saturating = 9.9;

/* The most by which the stiffness's coordinate must then fall: 2 log(T) for a linear spring. */
static const double stiffening = 1.6;

/* Hysteresis that never nears saturation shows only as its amount times its share, so a faint one
 * with a large share can stand in for a strong one with a small. Its descent starts without any,
 * and with the exponent at this share of its range. */
static const double faint_exponent = 0.25;

static const ifit_profile *share_of(const ifit_region *region) {
  const ifit_law *law = ifit_map_law(region->map);
  for (int slot = 0; slot < law->parameter_count && !law->in_si && !law->typed; slot++)
    if (law->parameters[slot].nature == IFIT_SHARE)
      return ifit_region_profile(region, (ifit_parameter_id){slot, IFIT_BASE});
  return NULL;
}

static void set_coordinate(const ifit_map *map, int slot, double value, double *point) {
  const int j = ifit_map_coordinate(map, slot);
  if (j >= 0)
    point[j] = fmin(map->upper[j], value);
}

static void set_within_range(const ifit_map *map, int slot, double share, double *point) {
  const int j = ifit_map_coordinate(map, slot);
  if (j >= 0)
    point[j] = share * map->upper[j];
}

/* The optimum with a small share, and with this coordinate for the amounts of hysteresis. */
static void place(const ifit_region *region, int share_slot, double amount, double exponent,
                  ifit_spot *spot) {
  const ifit_map *map = region->map;
  const ifit_law *law = ifit_map_law(map);
  spot->rise = INFINITY;
  ifit_copy(spot->point, region->likelihood->optimum, map->shared);
  set_within_range(map, share_slot, small_share, spot->point);
  for (int slot = 0; slot < law->parameter_count; slot++) {
    if (law->parameters[slot].nature != IFIT_BALANCE)
      continue;
    set_coordinate(map, slot - 1, amount, spot->point);
    set_coordinate(map, slot, amount, spot->point);
    set_within_range(map, law->parameters[slot].unit.over, exponent, spot->point);
  }
}

/* Moves a saturated spot to the best of a few stiffnesses, since each round of a descent through
 * such laws is dear. */
static void make_up_for_share(const ifit_region *region, ifit_probe *probe, ifit_spot *spot) {
  const ifit_map *map = region->map;
  const int time = ifit_map_coordinate(map, ifit_stiffness_slot(ifit_map_law(map)));
  if (time < 0)
    return;
  ifit_spot *starts = region->trials;
  for (int i = 0; i < STIFFNESSES; i++) {
    ifit_copy(starts[i].point, spot->point, map->shared);
    starts[i].point[time] -= stiffening * i / (STIFFNESSES - 1);
  }
  ifit_probe_spots(probe, starts, STIFFNESSES);
  for (int i = 0; i < STIFFNESSES; i++)
    if (starts[i].rise < spot->rise)
      ifit_spot_copy(spot, &starts[i], map->shared);
}

int ifit_hysteresis_starts(const ifit_region *region, ifit_probe *probe, ifit_spot *spots,
                           ifit_descent *descents) {
  const ifit_profile *share = share_of(region);
  if (!share)
    return 0;
  const ifit_quantity *quantity = &share->quantity;
  place(region, quantity->id.slot, saturating, 0, &spots[0]);
  make_up_for_share(region, probe, &spots[0]);
  place(region, quantity->id.slot, 0, faint_exponent, &spots[1]);
  const ifit_penalty penalty = {ifit_quantity_measure, quantity,
                                ifit_quantity_scaled(quantity, small_share), holding};
  for (int i = 0; i < IFIT_FAR_STARTS; i++)
    descents[i] = (ifit_descent){&spots[i], penalty, ROUNDS, region->likelihood->threshold / 2};
  return IFIT_FAR_STARTS;
}
