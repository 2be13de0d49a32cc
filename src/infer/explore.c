/* Walks the profiles in waves. What one walk finds helps the next, since every spot within the
 * region counts for every interval. A wave sees only earlier ones, so threads change nothing. */
#include "infer/explore.h"

#include <math.h>

/* An end this far out on its scale matters less, so its walk starts from the furthest known spot.
 */
static const double far_out = 1.5;

enum { NO_WAVE, BASE_WAVE, PHYSICAL_WAVE, COMBINATION_WAVE };

typedef struct {
  int count;
  struct {
    ifit_profile *profile;
    int side;
    const ifit_spot *from;
  } walks[IFIT_MAX_QUANTITIES * IFIT_SIDES];
} wave;

static void add_walk(wave *w, ifit_profile *profile, int side, const ifit_spot *from) {
  w->walks[w->count].profile = profile;
  w->walks[w->count].side = side;
  w->walks[w->count++].from = from;
  profile->method = IFIT_BY_PROFILE;
}

/* The last begin first. They lead into saturated hysteresis, take longest, and would otherwise
 * leave the other threads waiting. */
static void walk_one(ifit_probe *probe, void *context, int turn) {
  const wave *w = context;
  const int index = w->count - 1 - turn;
  ifit_profile_walk(probe, w->walks[index].profile, w->walks[index].side, w->walks[index].from);
}

static bool run_wave(ifit_region *region, wave *w, double until) {
  ifit_progress_stage(region->progress, "intervals", until, w->count);
  if (!ifit_probe_each(region->likelihood, region->threads, region->progress, walk_one, w,
                       w->count))
    return false;
  for (int i = 0; i < w->count; i++)
    ifit_region_admit(region, &w->walks[i].profile->flanks[w->walks[i].side].farthest);
  return true;
}

/* Of the members that leave a flank open, the one that fits best shows how flat the profile is. */
static const ifit_spot *best_run_out(const ifit_region *region, const ifit_profile *profile,
                                     int side) {
  const ifit_spot *best = NULL;
  if (ifit_profile_runs_out(profile, side, ifit_region_measure(region, profile, region->members)))
    return NULL;
  for (const ifit_spot *m = region->members + 1; m < region->members + region->member_count; m++)
    if ((!best || m->rise < best->rise) &&
        ifit_profile_runs_out(profile, side, ifit_region_measure(region, profile, m)))
      best = m;
  return best;
}

static void add_profile(const ifit_region *region, wave *w, ifit_profile *profile) {
  for (int side = 0; side < IFIT_SIDES; side++) {
    double scaled = 0;
    const ifit_spot *extreme = ifit_region_extreme(region, profile, side, &scaled);
    const ifit_spot *from = best_run_out(region, profile, side);
    if (!from && fabs(scaled - profile->scaled) > far_out)
      from = extreme;
    add_walk(w, profile, side, from);
  }
}

/* Where one parameter is at its limit, another may lose all effect: no hysteresis, no exponent. */
static bool try_corners(ifit_region *region) {
  ifit_probe probe;
  const bool opened = ifit_probe_open(&probe, region->likelihood, region->progress);
  const ifit_law *law = ifit_map_law(region->map);
  for (int i = 0; i < IFIT_SIDES * region->profile_count && opened; i++) {
    const ifit_profile *profile = &region->profiles[i / IFIT_SIDES];
    const ifit_flank *flank = &profile->flanks[i % IFIT_SIDES];
    if (profile->method == IFIT_BY_PROFILE && flank->stop == IFIT_LIMIT_STOPS && flank->count > 0 &&
        law->parameters[profile->quantity.id.slot].nature != IFIT_EXPONENT)
      ifit_region_try_bounds(region, &probe, flank->farthest.point);
  }
  ifit_evaluator_close(&probe.evaluator);
  return opened;
}

/* The flanks that some other walk has passed. */
static wave passed_flanks(ifit_region *region) {
  wave w = {0};
  for (int i = 0; i < IFIT_SIDES * region->profile_count; i++) {
    ifit_profile *profile = &region->profiles[i / IFIT_SIDES];
    const int side = i % IFIT_SIDES;
    double scaled = 0;
    const ifit_spot *extreme = ifit_region_extreme(region, profile, side, &scaled);
    if (profile->method == IFIT_BY_PROFILE &&
        fabs(scaled - profile->scaled) > 1.02 * fabs(profile->flanks[side].end - profile->scaled))
      add_walk(&w, profile, side, extreme);
  }
  return w;
}

static bool is_wide(const ifit_profile *profile) {
  const ifit_range interval = profile ? ifit_profile_interval(profile) : (ifit_range){1, 1};
  return !(interval.low > 0 && interval.high < 10 * interval.low);
}

/* A combination is of interest if the parameter in it is poorly known, and it may be known better.
 */
static bool is_of_interest(const ifit_region *region, const ifit_profile *combination) {
  const ifit_quantity *quantity = &combination->quantity;
  const ifit_parameter_id stiffness = {ifit_stiffness_slot(ifit_map_law(region->map)),
                                       IFIT_PHYSICAL};
  double low = 0, high = 0;
  ifit_region_extreme(region, combination, IFIT_DOWN, &low);
  ifit_region_extreme(region, combination, IFIT_UP, &high);
  return is_wide(ifit_region_profile(region, quantity->role >= IFIT_PLUS_BALANCE ? quantity->id
                                                                                 : stiffness)) &&
         ifit_quantity_unscaled(quantity, high) < 10 * ifit_quantity_unscaled(quantity, low);
}

static int wave_of(const ifit_region *region, const ifit_profile *profile) {
  const ifit_quantity *quantity = &profile->quantity;
  const ifit_nature nature = ifit_map_law(region->map)->parameters[quantity->id.slot].nature;
  if (quantity->role != IFIT_ITSELF)
    return is_of_interest(region, profile) ? COMBINATION_WAVE : NO_WAVE;
  return nature >= IFIT_STIFFNESS && quantity->id.form != IFIT_BASE ? PHYSICAL_WAVE : BASE_WAVE;
}

static bool run_profiles(ifit_region *region, int number, double until) {
  wave w = {0};
  for (int q = 0; q < region->profile_count; q++)
    if (wave_of(region, &region->profiles[q]) == number)
      add_profile(region, &w, &region->profiles[q]);
  return run_wave(region, &w, until);
}

static bool run_checks(ifit_region *region, double until) {
  wave w = passed_flanks(region);
  return run_wave(region, &w, until);
}

bool ifit_region_explore(ifit_region *region) {
  if (!run_profiles(region, BASE_WAVE, 0.94))
    return false;
  if (!try_corners(region) || !run_profiles(region, PHYSICAL_WAVE, 0.96) ||
      !run_checks(region, 0.97))
    return false;
  if (!run_profiles(region, COMBINATION_WAVE, 0.98) || !run_checks(region, 0.99))
    return false;
  ifit_region_hold_members(region);
  return true;
}
