#include "infer/region.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_POLISHED = 4 };

/* The linear view holds if chi-squared at the ends of its intervals is this near to its promise. */
static const double linear_slack = 0.15;

void ifit_region_admit(ifit_region *region, const ifit_spot *spot) {
  if (spot->rise <= region->likelihood->threshold && region->member_count < IFIT_MOST_MEMBERS)
    region->members[region->member_count++] = *spot;
}

void ifit_region_try_bounds(ifit_region *region, ifit_probe *probe, const ifit_point *point) {
  ifit_spot spots[IFIT_SIDES * IFIT_MAX_DIMENSION];
  int count = 0;
  for (int j = 0; j < region->space->dimension; j++)
    for (int side = 0; side < IFIT_SIDES; side++) {
      spots[count].point = *point;
      spots[count].point.at[j] = side == IFIT_UP ? region->space->upper.at[j] : 0;
      count += spots[count].point.at[j] != point->at[j];
    }
  ifit_probe_spots(probe, spots, count);
  for (int i = 0; i < count; i++)
    ifit_region_admit(region, &spots[i]);
}

const ifit_spot *ifit_region_extreme(const ifit_region *region, const ifit_profile *profile,
                                     int side, double *scaled) {
  const ifit_spot *extreme = region->members;
  *scaled = profile->scaled;
  for (const ifit_spot *m = region->members; m < region->members + region->member_count; m++) {
    const double here = ifit_quantity_measure(&profile->quantity, &m->point);
    if (side == IFIT_UP ? here > *scaled : here < *scaled) {
      *scaled = here;
      extreme = m;
    }
  }
  return extreme;
}

const ifit_profile *ifit_region_profile(const ifit_region *region, ifit_parameter_id id) {
  const ifit_profile *found = NULL;
  const ifit_nature nature = region->space->limits->blank.law->parameters[id.slot].nature;
  for (const ifit_profile *p = region->profiles; p < region->profiles + region->profile_count; p++)
    if (p->quantity.role == IFIT_ITSELF && p->quantity.id.slot == id.slot &&
        (p->quantity.id.form == id.form || (nature < IFIT_STIFFNESS && !found)))
      found = p;
  return found;
}

/* A scale that is clearly above 0 errs by a factor. One that may be 0 errs by an amount. */
static bool errs_by_a_factor(const ifit_region *region, const ifit_profile *profile) {
  const ifit_quantity *quantity = &profile->quantity;
  const ifit_nature nature = region->space->limits->blank.law->parameters[quantity->id.slot].nature;
  if (nature == IFIT_BALANCE || (nature < IFIT_STIFFNESS && quantity->role == IFIT_ITSELF))
    return false;
  const ifit_profile *base =
      nature == IFIT_AMOUNT && quantity->role == IFIT_ITSELF
          ? ifit_region_profile(region, (ifit_parameter_id){quantity->id.slot, IFIT_BASE})
          : NULL;
  const ifit_profile *judge = base ? base : profile;
  return quantity->knee == 0 ||
         fmax(judge->reach.change.high, -judge->reach.change.low) < 0.7 * fabs(tanh(judge->scaled));
}

/* The linear view's flank. It is open where the bounds, more than the data, end a large change. */
static ifit_flank linear_flank(const ifit_region *region, const ifit_profile *profile, int side) {
  const ifit_linear *linear = region->linear;
  const ifit_point *move = &profile->reach.move[side];
  const double change = side == IFIT_UP ? profile->reach.change.high : profile->reach.change.low;
  const double from = profile->scaled;
  ifit_flank flank = {IFIT_DATA_STOP, from + change, {region->likelihood->optimum}};
  if (change != 0 && !errs_by_a_factor(region, profile))
    flank.end = asinh(sinh(from) + change * cosh(from));
  double from_bounds = 0;
  for (int j = 0; j < linear->dimension; j++) {
    from_bounds += pow(move->at[j] / region->room.at[j] / linear->quantile, 2);
    flank.farthest.point.at[j] += move->at[j];
  }
  if ((from_bounds > 0.5 && fabs(change) > 0.2) || fabs(flank.end - from) > IFIT_BOUNDLESS) {
    flank.stop = IFIT_NONE_STOPS;
    flank.end = copysign(INFINITY, change);
  }
  return flank;
}

/* To first order, an amount's logarithmic coordinate has exponentially more room. */
static ifit_point room_at(const ifit_space *space, const ifit_point *optimum) {
  const ifit_law *law = space->limits->blank.law;
  ifit_point room = {{0}};
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const int j = space->coordinate[slot];
    if (j >= 0)
      room.at[j] = law->parameters[slot].nature > IFIT_STIFFNESS
                       ? fmin(300, exp(space->upper.at[j] - optimum->at[j]))
                       : space->upper.at[j] / 2;
  }
  return room;
}

static void take_linear_view(ifit_region *region) {
  const ifit_point *optimum = &region->likelihood->optimum;
  ifit_quantity quantities[IFIT_MAX_QUANTITIES + 1];
  ifit_point slopes[IFIT_MAX_QUANTITIES];
  ifit_reach reach[IFIT_MAX_QUANTITIES];
  const int count = region->profile_count = ifit_quantities_of(region->space, optimum, quantities);
  region->room = room_at(region->space, optimum);
  for (int q = 0; q < count; q++)
    slopes[q] = ifit_quantity_slope(&quantities[q], optimum);
  ifit_linear_reach(region->linear, &region->room, slopes, count, reach);
  for (int q = 0; q < count; q++) {
    const double value = ifit_quantity_at(&quantities[q], optimum);
    region->profiles[q] =
        (ifit_profile){quantities[q], value,    ifit_quantity_scaled(&quantities[q], value),
                       slopes[q],     reach[q], IFIT_BY_LINEAR};
  }
  for (int i = 0; i < IFIT_SIDES * count; i++)
    region->profiles[i / IFIT_SIDES].flanks[i % IFIT_SIDES] =
        linear_flank(region, &region->profiles[i / IFIT_SIDES], i % IFIT_SIDES);
}

void ifit_region_hold_members(ifit_region *region) {
  for (int i = 0; i < IFIT_SIDES * region->profile_count; i++) {
    ifit_profile *profile = &region->profiles[i / IFIT_SIDES];
    const int side = i % IFIT_SIDES;
    double scaled = 0, *end = &profile->flanks[side].end;
    const ifit_spot *extreme = ifit_region_extreme(region, profile, side, &scaled);
    if (extreme != region->members && ifit_profile_runs_out(profile, side, &extreme->point))
      ifit_profile_leave(profile, side, &extreme->point);
    else
      *end = side == IFIT_UP ? fmax(*end, scaled) : fmin(*end, scaled);
  }
}

/* The coordinate of a stiffness that the data do not see at all, or -1. It spoils nothing else. */
static int unseen_stiffness(const ifit_region *region) {
  const int j = region->space->coordinate[ifit_stiffness_slot(region->space->limits->blank.law)];
  return j >= 0 && ifit_linear_information(region->linear, NULL).at[j][j] < 1e-9 ? j : -1;
}

static bool keeps_its_promise(const ifit_region *region, const ifit_profile *profile, int side) {
  const ifit_flank *flank = &profile->flanks[side];
  const double change = flank->end - profile->scaled;
  if (change == 0)
    return true;
  const double made = ifit_quantity_measure(&profile->quantity, &flank->farthest.point);
  return flank->stop == IFIT_DATA_STOP &&
         fabs(made - flank->end) < linear_slack / 2 * fabs(change) &&
         fabs(flank->farthest.rise / region->likelihood->threshold - 1) < linear_slack;
}

static bool test_linear_view(ifit_region *region, ifit_probe *probe) {
  const int unseen = unseen_stiffness(region);
  ifit_spot spots[IFIT_MAX_QUANTITIES * IFIT_SIDES];
  for (int i = 0; i < IFIT_SIDES * region->profile_count; i++)
    spots[i] = region->profiles[i / IFIT_SIDES].flanks[i % IFIT_SIDES].farthest;
  ifit_probe_spots(probe, spots, IFIT_SIDES * region->profile_count);
  bool holds = true;
  for (int i = 0; i < IFIT_SIDES * region->profile_count; i++) {
    ifit_profile *profile = &region->profiles[i / IFIT_SIDES];
    profile->flanks[i % IFIT_SIDES].farthest = spots[i];
    ifit_region_admit(region, &spots[i]);
    if (profile->quantity.role == IFIT_ITSELF && (unseen < 0 || profile->slope.at[unseen] == 0))
      holds &= keeps_its_promise(region, profile, i % IFIT_SIDES);
  }
  return holds;
}

/* Whether two spots differ by much, in a way that the data would see between them. */
static bool are_apart(ifit_probe *probe, const ifit_spot *a, const ifit_spot *b) {
  ifit_spot middle = *a;
  double distance = 0;
  for (int j = 0; j < probe->problem.dimension; j++) {
    middle.point.at[j] = (a->point.at[j] + b->point.at[j]) / 2;
    distance = fmax(distance, fabs(a->point.at[j] - b->point.at[j]));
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

/* The search dropped its other starts before they had converged, so the best of them go on here. */
static void visit_rivals(ifit_region *region, ifit_probe *probe, const ifit_rivals *rivals) {
  const double threshold = region->likelihood->threshold;
  ifit_spot spots[IFIT_MAX_RIVALS];
  for (int r = 0; r < rivals->count; r++)
    spots[r].point = rivals->points[r];
  ifit_probe_spots(probe, spots, rivals->count);
  qsort(spots, (size_t)rivals->count, sizeof *spots, by_rise);
  region->reached = 1;
  for (int r = 0, polished = 0; r < rivals->count; r++) {
    ifit_spot *spot = &spots[r];
    if (polished < MOST_POLISHED && spot->rise < 30 * threshold && is_new(region, probe, spot)) {
      polished++;
      ifit_probe_descend(probe, spot, 10, -INFINITY);
      if (spot->rise <= threshold && region->optimum_count < IFIT_MOST_OPTIMA &&
          is_new(region, probe, spot))
        region->optima[region->optimum_count++] = *spot;
    }
    region->reached += spot->rise <= threshold;
    ifit_region_admit(region, spot);
  }
}

bool ifit_region_survey(ifit_region *region, const ifit_rivals *rivals) {
  ifit_probe probe;
  const bool opened = ifit_probe_open(&probe, region->likelihood, region->progress);
  if (opened) {
    ifit_region_admit(region, &(ifit_spot){region->likelihood->optimum});
    take_linear_view(region);
    visit_rivals(region, &probe, rivals);
    ifit_region_try_bounds(region, &probe, &region->likelihood->optimum);
    region->is_ellipse = test_linear_view(region, &probe) && region->optimum_count == 0;
    ifit_region_hold_members(region);
  }
  ifit_evaluator_close(&probe.evaluator);
  return opened;
}

double ifit_region_correlation(const ifit_region *region, const ifit_profile *a,
                               const ifit_profile *b) {
  const size_t n = (size_t)region->space->dimension;
  const ifit_square information = ifit_linear_information(region->linear, &region->room);
  double values[IFIT_MAX_DIMENSION], both = 0, first = 0, second = 0;
  const ifit_square axes = ifit_eigenvectors(&information, (int)n, values);
  for (size_t k = 0; k < n; k++) {
    const double x = ifit_dot(axes.at[k], a->slope.at, n), y = ifit_dot(axes.at[k], b->slope.at, n);
    both += x * y / values[k];
    first += x * x / values[k];
    second += y * y / values[k];
  }
  return both / sqrt(first * second);
}

bool ifit_region_vouches(const ifit_region *region, const ifit_profile *profile) {
  return profile->method != IFIT_BY_LINEAR || region->is_ellipse ||
         region->profiles->method == IFIT_BY_LINEAR;
}
