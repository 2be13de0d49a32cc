#include "infer/region.h"

#include "core/algebra.h"

#include <math.h>

/* The share of a variance beyond which it is the bounds' doing, and a change that matters then. */
static const double mostly = 0.5, large_change = 0.2;

static void add_member(ifit_region *region, const ifit_spot *spot) {
  double *measures = region->measures + (ptrdiff_t)region->member_count * region->profile_count;
  for (int q = 0; q < region->profile_count; q++)
    measures[q] = ifit_quantity_measure(&region->profiles[q].quantity, spot->point);
  ifit_spot_copy(&region->members[region->member_count++], spot, region->map->shared);
}

void ifit_region_admit(ifit_region *region, const ifit_spot *spot) {
  if (spot->rise <= region->likelihood->threshold && region->member_count < IFIT_MOST_MEMBERS)
    add_member(region, spot);
}

double ifit_region_measure(const ifit_region *region, const ifit_profile *profile,
                           const ifit_spot *member) {
  return region
      ->measures[(member - region->members) * region->profile_count + (profile - region->profiles)];
}

void ifit_region_try_bounds(ifit_region *region, ifit_probe *probe, const double *point) {
  ifit_spot *spots = region->trials;
  size_t count = 0;
  for (size_t j = 0; j < region->map->shared; j++)
    for (int side = 0; side < IFIT_SIDES; side++) {
      ifit_copy(spots[count].point, point, region->map->shared);
      spots[count].point[j] = side == IFIT_UP ? region->map->upper[j] : 0;
      count += spots[count].point[j] != point[j];
    }
  ifit_probe_spots(probe, spots, count);
  for (size_t i = 0; i < count; i++)
    ifit_region_admit(region, &spots[i]);
}

const ifit_spot *ifit_region_extreme(const ifit_region *region, const ifit_profile *profile,
                                     int side, double *scaled) {
  const ifit_spot *extreme = region->members;
  *scaled = profile->scaled;
  for (const ifit_spot *m = region->members; m < region->members + region->member_count; m++) {
    const double here = ifit_region_measure(region, profile, m);
    if (side == IFIT_UP ? here > *scaled : here < *scaled) {
      *scaled = here;
      extreme = m;
    }
  }
  return extreme;
}

const ifit_profile *ifit_region_profile(const ifit_region *region, ifit_parameter_id id) {
  const ifit_profile *found = NULL;
  const ifit_nature nature = ifit_map_law(region->map)->parameters[id.slot].nature;
  for (const ifit_profile *p = region->profiles; p < region->profiles + region->profile_count; p++)
    if (p->quantity.role == IFIT_ITSELF && p->quantity.id.slot == id.slot &&
        (p->quantity.id.form == id.form || (nature < IFIT_STIFFNESS && !found)))
      found = p;
  return found;
}

/* A scale that is clearly above 0 errs by a factor. One that may be 0 errs by an amount. */
static bool errs_by_a_factor(const ifit_region *region, const ifit_profile *profile) {
  const ifit_quantity *quantity = &profile->quantity;
  const ifit_nature nature = ifit_map_law(region->map)->parameters[quantity->id.slot].nature;
  if (nature == IFIT_BALANCE || (nature < IFIT_COEFFICIENT && quantity->role == IFIT_ITSELF))
    return false;
  const ifit_profile *base =
      nature == IFIT_AMOUNT && quantity->role == IFIT_ITSELF
          ? ifit_region_profile(region, (ifit_parameter_id){quantity->id.slot, IFIT_BASE})
          : NULL;
  const ifit_profile *judge = base ? base : profile;
  return quantity->knee == 0 ||
         fmax(judge->reach.change.high, -judge->reach.change.low) < 0.7 * fabs(tanh(judge->scaled));
}

/* Sets the linear view's flank. It is open where the bounds, more than the data, end a large
 * change.
 */
static void set_linear_flank(const ifit_region *region, ifit_profile *profile, int side) {
  const ifit_linear *linear = region->linear;
  const double *move = profile->reach.move[side];
  const double change = side == IFIT_UP ? profile->reach.change.high : profile->reach.change.low;
  const double from = profile->scaled;
  ifit_flank *flank = &profile->flanks[side];
  flank->stop = IFIT_DATA_STOP;
  flank->end = from + change;
  if (change != 0 && !errs_by_a_factor(region, profile))
    flank->end = asinh(sinh(from) + change * cosh(from));
  double from_bounds = 0;
  for (size_t j = 0; j < linear->dimension; j++) {
    from_bounds += pow(move[j] / region->room[j] / linear->quantile, 2);
    flank->farthest.point[j] = region->likelihood->optimum[j] + move[j];
  }
  if ((from_bounds > mostly && fabs(change) > large_change) ||
      fabs(flank->end - from) > IFIT_BOUNDLESS) {
    flank->stop = IFIT_NONE_STOPS;
    flank->end = copysign(INFINITY, change);
  }
}

/* False if memory runs out. */
static bool take_linear_view(ifit_region *region) {
  const double *optimum = region->likelihood->optimum;
  const size_t n = region->map->shared;
  ifit_map_room(region->map, optimum, region->room);
  ifit_linear_information(region->linear, NULL, region->information);
  ifit_linear_information(region->linear, region->room, region->axes);
  ifit_symmetric_eigen(region->axes, n, region->curvatures, region->axes);

  ifit_quantity quantities[IFIT_MAX_QUANTITIES + 1];
  region->profile_count = ifit_quantities_of(region->map, optimum, quantities);
  const size_t count = (size_t)region->profile_count;
  double *slopes = IFIT_NEW(region->arena, double, count *n);
  const ifit_spot *ends = ifit_spots_new(IFIT_SIDES * count, n, region->arena);
  region->measures = IFIT_NEW(region->arena, double, IFIT_MOST_MEMBERS *count);
  if (!slopes || !ends || !region->measures)
    return false;
  for (size_t q = 0; q < count; q++)
    ifit_quantity_slope(&quantities[q], optimum, slopes + q * n);
  const ifit_reach *reach =
      ifit_linear_reach(region->linear, region->room, slopes, count, region->arena);
  if (!reach)
    return false;
  for (size_t q = 0; q < count; q++) {
    const double value = ifit_quantity_at(&quantities[q], optimum);
    region->profiles[q] =
        (ifit_profile){quantities[q],  value,    ifit_quantity_scaled(&quantities[q], value),
                       slopes + q * n, reach[q], IFIT_BY_LINEAR};
  }
  for (int i = 0; i < IFIT_SIDES * region->profile_count; i++) {
    region->profiles[i / IFIT_SIDES].flanks[i % IFIT_SIDES].farthest = ends[i];
    set_linear_flank(region, &region->profiles[i / IFIT_SIDES], i % IFIT_SIDES);
  }
  return true;
}

void ifit_region_hold_members(ifit_region *region) {
  for (int i = 0; i < IFIT_SIDES * region->profile_count; i++) {
    ifit_profile *profile = &region->profiles[i / IFIT_SIDES];
    const int side = i % IFIT_SIDES;
    double scaled = 0, *end = &profile->flanks[side].end;
    const ifit_spot *extreme = ifit_region_extreme(region, profile, side, &scaled);
    if (extreme != region->members && ifit_profile_runs_out(profile, side, scaled))
      ifit_profile_leave(profile, side, extreme->point);
    else
      *end = side == IFIT_UP ? fmax(*end, scaled) : fmin(*end, scaled);
  }
}

static bool allocate(ifit_region *region) {
  const size_t n = region->map->shared;
  ifit_arena *arena = region->arena;
  region->room = IFIT_NEW(arena, double, n);
  region->information = IFIT_NEW(arena, double, n *n);
  region->curvatures = IFIT_NEW(arena, double, n);
  region->axes = IFIT_NEW(arena, double, n *n);
  region->members = ifit_spots_new(IFIT_MOST_MEMBERS, n, arena);
  region->optima = ifit_spots_new(IFIT_MOST_OPTIMA, n, arena);
  region->trials = ifit_spots_new(IFIT_SIDES * (n + 1), n, arena);
  return !arena->failed;
}

bool ifit_region_open(ifit_region *region) {
  if (!allocate(region) || !take_linear_view(region))
    return false;
  ifit_copy(region->members->point, region->likelihood->optimum, region->map->shared);
  add_member(region, region->members);
  return true;
}

double ifit_slope_covariance(const ifit_region *region, const double *a, const double *b) {
  const size_t n = region->map->shared;
  double sum = 0;
  for (size_t k = 0; k < n; k++) {
    const double *axis = region->axes + k * n;
    sum += ifit_dot(axis, a, n) * ifit_dot(axis, b, n) / region->curvatures[k];
  }
  return sum;
}

double ifit_region_correlation(const ifit_region *region, const ifit_profile *a,
                               const ifit_profile *b) {
  return ifit_slope_covariance(region, a->slope, b->slope) /
         sqrt(ifit_slope_covariance(region, a->slope, a->slope) *
              ifit_slope_covariance(region, b->slope, b->slope));
}

/* With m = C slope, the variance is m'(information + 1/room^2)m. The second term is the bounds'. */
static bool is_held_by_data(const ifit_region *region, const ifit_profile *profile) {
  const size_t n = region->map->shared;
  double from_bounds = 0;
  for (size_t j = 0; j < n; j++) {
    double move = 0;
    for (size_t k = 0; k < n; k++) {
      const double *axis = region->axes + k * n;
      move += axis[j] * ifit_dot(axis, profile->slope, n) / region->curvatures[k];
    }
    from_bounds += pow(move / region->room[j], 2);
  }
  return from_bounds < mostly * ifit_slope_covariance(region, profile->slope, profile->slope);
}

double ifit_region_covariance(const ifit_region *region, const ifit_profile *a,
                              const ifit_profile *b) {
  if (!is_held_by_data(region, a) || !is_held_by_data(region, b))
    return NAN;
  return ifit_slope_covariance(region, a->slope, b->slope) *
         (ifit_quantity_rate(&a->quantity, a->scaled) *
          ifit_quantity_rate(&b->quantity, b->scaled));
}

bool ifit_region_vouches(const ifit_region *region, const ifit_profile *profile) {
  return profile->method != IFIT_BY_LINEAR || region->is_ellipse ||
         region->profiles->method == IFIT_BY_LINEAR;
}
