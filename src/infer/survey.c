#include "infer/survey.h"

#include "core/algebra.h"
#include "infer/hysteresis.h"
#include "infer/stand_in.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_POLISHED = 4, RIVAL_ROUNDS = 10, MOST_DESCENTS = MOST_POLISHED + IFIT_FAR_STARTS };

/* A rival may still descend into the region from this many times the threshold. */
static const double hopeful_rise = 30;

/* A descent that ended within so many times the threshold goes on, once the likelihood has learnt
 * from the data. */
static const double near_miss = 3;

/* The linear view holds if chi-squared at the ends of its intervals is this near to its promise. */
static const double linear_slack = 0.15;

/* The coordinate of a stiffness that the data do not see at all, or -1. It spoils nothing else. */
static int unseen_stiffness(const ifit_region *region) {
  const int j = ifit_map_coordinate(region->map, ifit_stiffness_slot(ifit_map_law(region->map)));
  return j >= 0 && region->information[(size_t)j * (region->map->shared + 1)] < 1e-9 ? j : -1;
}

static bool keeps_its_promise(const ifit_region *region, const ifit_profile *profile, int side) {
  const ifit_flank *flank = &profile->flanks[side];
  const double change = flank->end - profile->scaled;
  if (change == 0)
    return true;
  const double made = ifit_quantity_measure(&profile->quantity, flank->farthest.point);
  return flank->stop == IFIT_DATA_STOP &&
         fabs(made - flank->end) < linear_slack / 2 * fabs(change) &&
         fabs(flank->farthest.rise / region->likelihood->threshold - 1) < linear_slack;
}

static bool test_linear_view(ifit_region *region, ifit_probe *probe) {
  const int unseen = unseen_stiffness(region);
  ifit_spot spots[IFIT_MAX_QUANTITIES * IFIT_SIDES];
  for (int i = 0; i < IFIT_SIDES * region->profile_count; i++)
    spots[i] = region->profiles[i / IFIT_SIDES].flanks[i % IFIT_SIDES].farthest;
  ifit_probe_spots(probe, spots, IFIT_SIDES * (size_t)region->profile_count);
  bool holds = true;
  for (int i = 0; i < IFIT_SIDES * region->profile_count; i++) {
    ifit_profile *profile = &region->profiles[i / IFIT_SIDES];
    profile->flanks[i % IFIT_SIDES].farthest = spots[i];
    ifit_region_admit(region, &spots[i]);
    if (profile->quantity.role == IFIT_ITSELF && (unseen < 0 || profile->slope[unseen] == 0))
      holds &= keeps_its_promise(region, profile, i % IFIT_SIDES);
  }
  return holds;
}

/* Whether two spots differ by much, in a way that the data would see between them. */
static bool are_apart(ifit_probe *probe, const ifit_spot *a, const ifit_spot *b) {
  ifit_spot middle = {probe->spare[0], a->rise};
  double distance = 0;
  for (size_t j = 0; j < probe->problem.dimension; j++) {
    middle.point[j] = (a->point[j] + b->point[j]) / 2;
    distance = fmax(distance, fabs(a->point[j] - b->point[j]));
  }
  if (distance > 0.5)
    ifit_probe_spots(probe, &middle, 1);
  return middle.rise > fmax(a->rise, b->rise) + 1;
}

static bool is_new(const ifit_region *region, ifit_probe *probe, const ifit_spot *spot) {
  bool apart = are_apart(probe, spot, region->members);
  for (int i = 0; i < region->optimum_count && apart; i++)
    apart = are_apart(probe, spot, &region->optima[i]);
  return apart;
}

static int by_rise(const void *left, const void *right) {
  const double a = ((const ifit_spot *)left)->rise, b = ((const ifit_spot *)right)->rise;
  return (a > b) - (a < b);
}

/* The descents into other valleys: from the starts that a law's hysteresis calls for, and then from
 * the search's rivals. */
typedef struct {
  int count, far_count;
  ifit_descent items[MOST_DESCENTS];
} descents;

/* The best few of the spots, which are in order, that lie apart from the optimum and each other. */
static void add_hopeful(const ifit_region *region, ifit_probe *probe, ifit_spot *spots,
                        size_t count, descents *all) {
  for (ifit_spot *spot = spots; spot < spots + count && all->count < all->far_count + MOST_POLISHED;
       spot++) {
    bool apart = spot->rise < hopeful_rise * region->likelihood->threshold &&
                 are_apart(probe, spot, region->members);
    for (int i = all->far_count; i < all->count && apart; i++)
      apart = are_apart(probe, spot, all->items[i].spot);
    if (apart)
      all->items[all->count++] = (ifit_descent){spot, .rounds = RIVAL_ROUNDS, .enough = -INFINITY};
  }
}

static void descend_one(ifit_probe *probe, void *items, int index) {
  const ifit_descent *descent = (const ifit_descent *)items + index;
  probe->penalty = descent->penalty;
  ifit_probe_descend(probe, descent->spot, descent->rounds, descent->enough);
}

static bool descend(const ifit_region *region, descents *all, double until) {
  ifit_progress_stage(region->progress, "intervals", until, all->count);
  return ifit_probe_each(region->likelihood, region->threads, region->progress, descend_one,
                         all->items, all->count);
}

/* Lets a likelihood that stands in for the data learn what they say of the valleys that were
 * reached. That changes the rise of all `count` spots, which include the descents' own. */
static bool consult_data(const ifit_region *region, ifit_probe *probe, const descents *all,
                         ifit_spot *spots, size_t count) {
  const double threshold = region->likelihood->threshold;
  ifit_spot ends[MOST_DESCENTS];
  size_t reached = 0;
  for (const ifit_descent *d = all->items; d < all->items + all->count; d++)
    if (d->spot->rise < hopeful_rise * threshold)
      ends[reached++] = *d->spot;
  const ifit_likelihood *fitted = region->likelihood->fitted;
  if (!fitted || !fitted->inner || reached == 0)
    return true;
  if (!ifit_stand_in_learn(region->likelihood, probe, ends, reached))
    return false;
  for (ifit_spot *spot = spots; spot < spots + count; spot++)
    if (spot->rise < hopeful_rise * threshold)
      ifit_probe_spots(probe, spot, 1);
  descents again = {0};
  for (const ifit_descent *d = all->items; d < all->items + all->count; d++)
    if (d->spot->rise > threshold && d->spot->rise < near_miss * threshold)
      again.items[again.count++] = *d;
  return descend(region, &again, 0.927);
}

/* The search dropped its other starts before they had converged, so the best of them go on here.
 * Sets `elsewhere` if the region has more valleys than the optimum's. */
static bool visit_valleys(ifit_region *region, ifit_probe *probe, const ifit_rivals *rivals,
                          bool *elsewhere) {
  const double threshold = region->likelihood->threshold;
  const size_t n = region->map->shared;
  ifit_spot *spots = ifit_spots_new(rivals->count + IFIT_FAR_STARTS, n, region->arena);
  if (!spots)
    return false;
  for (size_t r = 0; r < rivals->count; r++)
    ifit_copy(spots[r].point, rivals->points + r * n, n);
  ifit_probe_spots(probe, spots, rivals->count);
  qsort(spots, rivals->count, sizeof *spots, by_rise);
  descents all = {0};
  all.count = all.far_count =
      ifit_hysteresis_starts(region, probe, spots + rivals->count, all.items);
  add_hopeful(region, probe, spots, rivals->count, &all);
  const size_t count = rivals->count + (size_t)all.far_count;
  if (!descend(region, &all, 0.925) || !consult_data(region, probe, &all, spots, count))
    return false;
  for (const ifit_descent *d = all.items + all.far_count; d < all.items + all.count; d++)
    if (d->spot->rise <= threshold && region->optimum_count < IFIT_MOST_OPTIMA &&
        is_new(region, probe, d->spot))
      ifit_spot_copy(&region->optima[region->optimum_count++], d->spot, n);
  *elsewhere = region->optimum_count > 0;
  region->reached = 1;
  for (size_t i = 0; i < count; i++) {
    const bool within = spots[i].rise <= threshold;
    region->reached += within && i < rivals->count;
    if (within && i >= rivals->count)
      *elsewhere = *elsewhere || are_apart(probe, &spots[i], region->members);
    ifit_region_admit(region, &spots[i]);
  }
  return true;
}

bool ifit_region_survey(ifit_region *region, const ifit_rivals *rivals) {
  if (!ifit_region_open(region))
    return false;
  ifit_probe probe;
  bool elsewhere = false;
  const bool done = ifit_probe_open(&probe, region->likelihood, region->progress) &&
                    visit_valleys(region, &probe, rivals, &elsewhere);
  if (done) {
    ifit_region_try_bounds(region, &probe, region->likelihood->optimum);
    region->is_ellipse = test_linear_view(region, &probe) && !elsewhere;
    ifit_region_hold_members(region);
  }
  ifit_evaluator_close(&probe.evaluator);
  return done;
}
