/* Walks the profiles in waves. What one walk finds helps the next, since every spot within the
 * region counts for every interval. A wave sees only earlier ones, so threads change nothing. */
#include "infer/region.h"

#include <math.h>

/* An end this far out on its scale matters less, so its walk starts from the furthest known spot.
 */
static const double far_out = 1.5;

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

static void walk_one(ifit_probe *probe, void *context, int index) {
  const wave *w = context;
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

static void add_profile(const ifit_region *region, wave *w, ifit_profile *profile) {
  for (int side = 0; side < IFIT_SIDES; side++) {
    double scaled = 0;
    const ifit_spot *extreme = ifit_region_extreme(region, profile, side, &scaled);
    const bool is_far = fabs(scaled - profile->scaled) > far_out ||
                        ifit_profile_runs_out(profile, side, &extreme->point);
    add_walk(w, profile, side, is_far && extreme != region->members ? extreme : NULL);
  }
}

/* Where one parameter is at its limit, another may lose all effect: no hysteresis, no exponent. */
static bool try_corners(ifit_region *region) {
  ifit_probe probe;
  const bool opened = ifit_probe_open(&probe, region->likelihood, region->progress);
  for (int i = 0; opened && i < IFIT_SIDES * region->profile_count; i++) {
    const ifit_profile *profile = &region->profiles[i / IFIT_SIDES];
    const ifit_flank *flank = &profile->flanks[i % IFIT_SIDES];
    const ifit_law *law = region->space->limits->blank.law;
    if (profile->method == IFIT_BY_PROFILE && flank->stop == IFIT_LIMIT_STOPS && flank->count > 0 &&
        law->parameters[profile->quantity.id.slot].nature != IFIT_EXPONENT)
      ifit_region_try_bounds(region, &probe, &flank->farthest.point);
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
  const ifit_parameter_id stiffness = {ifit_stiffness_slot(region->space->limits->blank.law),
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
  const ifit_nature nature = region->space->limits->blank.law->parameters[quantity->id.slot].nature;
  if (quantity->role != IFIT_ITSELF)
    return is_of_interest(region, profile) ? 2 : -1;
  return nature >= IFIT_STIFFNESS && quantity->id.form == IFIT_PHYSICAL;
}

bool ifit_region_explore(ifit_region *region) {
  bool done = true;
  for (int number = 0; number < 3 && done; number++) {
    wave w = {0};
    for (int q = 0; q < region->profile_count; q++)
      if (wave_of(region, &region->profiles[q]) == number)
        add_profile(region, &w, &region->profiles[q]);
    done = run_wave(region, &w, 0.95 + 0.01 * number) && (number > 0 || try_corners(region));
  }
  wave again = passed_flanks(region);
  done = done && run_wave(region, &again, 0.98);
  ifit_region_hold_members(region);
  return done;
}
