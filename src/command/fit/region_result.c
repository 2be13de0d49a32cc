#include "command/fit/region_result.h"

#include "command/fit/findings.h"
#include "core/algebra.h"
#include "core/escape.h"

#include <math.h>

enum { LINEAR_STEPS = 6, MOST_POINTS = IFIT_SIDES * IFIT_MOST_STEPS + 1 };

/* Along each coordinate, for the local view. */
static const double local_step = 1e-3;

/* A result holds NaN for a number that is not finite, as it does once it is stored and read. */
static double known(double value) {
  return isfinite(value) ? value : NAN;
}

static ifit_list list_of(const double *values, size_t count, ifit_arena *arena) {
  const ifit_list list = {count, IFIT_NEW(arena, double, count)};
  for (size_t i = 0; list.values && i < count; i++)
    list.values[i] = known(values[i]);
  return list;
}

static ifit_list base_of(const ifit_contact *contact, ifit_arena *arena) {
  return list_of(contact->base, (size_t)contact->law->parameter_count, arena);
}

/* It frees the text. */
static const char *keep_text(ifit_text *text, ifit_arena *arena) {
  const char *kept = ifit_arena_valid_text(arena, ifit_text_view(text));
  ifit_text_free(text);
  return kept;
}

static const char *name_of(const ifit_quantity *quantity, ifit_arena *arena) {
  ifit_text name = {0};
  ifit_quantity_name(quantity, &name);
  return keep_text(&name, arena);
}

typedef struct {
  size_t count;
  double value[MOST_POINTS], rise[MOST_POINTS];
} curve;

/* Keeps the values in order. */
static void add_point(curve *c, const ifit_quantity *quantity, double scaled, double rise) {
  const double value = fmax(quantity->allowed.low,
                            fmin(quantity->allowed.high, ifit_quantity_unscaled(quantity, scaled)));
  size_t at = 0;
  while (at < c->count && c->value[at] < value)
    at++;
  if (!isfinite(value) || (at < c->count && c->value[at] == value))
    return;
  memmove(c->value + at + 1, c->value + at, (c->count - at) * sizeof(double));
  memmove(c->rise + at + 1, c->rise + at, (c->count++ - at) * sizeof(double));
  c->value[at] = value;
  c->rise[at] = rise;
}

/* Where no walk was needed, the profile is the linear view's parabola. */
static curve curve_of(const ifit_profile *profile, double threshold, bool walked) {
  const ifit_quantity *quantity = &profile->quantity;
  curve c = {1, {profile->value}};
  for (const ifit_flank *flank = profile->flanks; flank < profile->flanks + IFIT_SIDES; flank++) {
    for (int i = 0; i < flank->count; i++)
      add_point(&c, quantity, flank->steps[i].scaled, flank->steps[i].rise);
    const double change = flank->end - profile->scaled;
    for (int i = 1; !walked && flank->stop == IFIT_DATA_STOP && change != 0 && i <= LINEAR_STEPS;
         i++)
      add_point(&c, quantity, profile->scaled + change * i / (LINEAR_STEPS - 1),
                threshold * pow((double)i / (LINEAR_STEPS - 1), 2));
  }
  return c;
}

static void add_profiles(ifit_region_result *result, const ifit_region *region, ifit_arena *arena) {
  result->profiles = IFIT_NEW(arena, ifit_profile_result, (size_t)region->profile_count);
  for (int q = 0; result->profiles && q < region->profile_count; q++) {
    const ifit_profile *p = &region->profiles[q];
    const bool walked = p->flanks[IFIT_DOWN].count + p->flanks[IFIT_UP].count > 0;
    if (p->quantity.role != IFIT_ITSELF || (!walked && p->method == IFIT_BY_PROFILE))
      continue;
    const curve c = curve_of(p, region->likelihood->threshold, walked);
    if (c.count >= 2)
      result->profiles[result->profile_count++] = (ifit_profile_result){
          name_of(&p->quantity, arena), c.count, list_of(c.value, c.count, arena).values,
          list_of(c.rise, c.count, arena).values};
  }
}

static ifit_parameter_list combinations_of(const ifit_solution *solution, ifit_arena *arena) {
  const ifit_region *region = solution->region;
  ifit_parameter_list list = {
      0, IFIT_NEW(arena, ifit_parameter_result, (size_t)region->profile_count)};
  for (int q = 0; list.items && q < region->profile_count; q++) {
    const ifit_profile *p = &region->profiles[q];
    if (p->quantity.role == IFIT_ITSELF || !ifit_region_vouches(region, p))
      continue;
    ifit_text unit = {0};
    ifit_quantity_unit(&p->quantity, &solution->contact, &unit);
    list.items[list.count++] =
        (ifit_parameter_result){name_of(&p->quantity, arena), keep_text(&unit, arena),
                                ifit_estimate_combination(region, p)};
  }
  return list;
}

static bool is_physical(const ifit_profile *profile) {
  return profile->quantity.role == IFIT_ITSELF && profile->quantity.id.form == IFIT_PHYSICAL;
}

typedef double matrix_entry(const ifit_region *region, const ifit_profile *a,
                            const ifit_profile *b);

static double rounded_correlation(const ifit_region *region, const ifit_profile *a,
                                  const ifit_profile *b) {
  return round(1e4 * ifit_region_correlation(region, a, b)) / 1e4;
}

/* Over the free physical parameters, with which the profiles begin. */
static ifit_parameter_matrix *matrix_of(const ifit_region *region, matrix_entry *entry,
                                        ifit_arena *arena) {
  size_t count = 0;
  while (count < (size_t)region->profile_count && is_physical(&region->profiles[count]))
    count++;
  ifit_parameter_matrix *matrix = IFIT_NEW(arena, ifit_parameter_matrix, 1);
  const char **names = IFIT_NEW(arena, const char *, count);
  ifit_list *rows = IFIT_NEW(arena, ifit_list, count);
  if (arena->failed)
    return NULL;
  for (size_t a = 0; a < count; a++) {
    double row[IFIT_MAX_QUANTITIES];
    for (size_t b = 0; b < count; b++)
      row[b] = entry(region, &region->profiles[a], &region->profiles[b]);
    names[a] = name_of(&region->profiles[a].quantity, arena);
    rows[a] = list_of(row, count, arena);
  }
  *matrix = (ifit_parameter_matrix){count, names, rows};
  return matrix;
}

static ifit_other_optimum optimum_at(const ifit_map *map, const ifit_spot *spot,
                                     ifit_arena *arena) {
  const ifit_law *law = ifit_map_law(map);
  const size_t count = (size_t)law->parameter_count;
  const ifit_other_optimum optimum = {spot->rise, count, IFIT_NEW(arena, ifit_named_value, count)};
  ifit_contact contact;
  ifit_map_shared_contact(map, spot->point, &contact);
  for (int slot = 0; optimum.parameters && slot < law->parameter_count; slot++)
    optimum.parameters[slot] = (ifit_named_value){
        ifit_arena_valid_text(arena, law->parameters[slot].physical),
        known(ifit_space_value(&map->law, &contact, (ifit_parameter_id){slot, IFIT_PHYSICAL}))};
  return optimum;
}

static ifit_local_result *local_view(const ifit_region *region, ifit_arena *arena) {
  const ifit_map *map = region->map;
  const size_t n = map->shared;
  ifit_local_result *local = IFIT_NEW(arena, ifit_local_result, 1);
  double *point = IFIT_NEW(arena, double, n);
  if (arena->failed)
    return NULL;
  *local =
      (ifit_local_result){n, IFIT_NEW(arena, double, n), list_of(region->room, n, arena).values,
                          IFIT_NEW(arena, ifit_list, n), IFIT_NEW(arena, ifit_list, n)};
  for (size_t j = 0; j < n && !arena->failed; j++) {
    ifit_copy(point, region->likelihood->optimum, n);
    local->steps[j] = point[j] + local_step > map->upper[j] ? -local_step : local_step;
    point[j] += local->steps[j];
    ifit_contact contact;
    ifit_map_shared_contact(map, point, &contact);
    local->laws[j] = base_of(&contact, arena);
    local->information[j] = list_of(region->information + j * n, n, arena);
  }
  return local;
}

static void add_spread(ifit_region_result *result, const ifit_spread *spread, ifit_arena *arena) {
  const size_t ends = result->axis_end_count = IFIT_SIDES * (size_t)spread->axis_count;
  result->edge_count = (size_t)spread->count - ends;
  result->axis_ends = IFIT_NEW(arena, ifit_axis_end, ends);
  result->edge = IFIT_NEW(arena, ifit_list, result->edge_count);
  for (size_t i = 0; i < (size_t)spread->count && !arena->failed; i++) {
    const ifit_list law = base_of(&spread->laws[i], arena);
    if (i < ends)
      result->axis_ends[i] = (ifit_axis_end){spread->scale[i], law};
    else
      result->edge[i - ends] = law;
  }
}

ifit_region_result *ifit_region_result_new(const ifit_plan *plan, const ifit_solution *solution,
                                           ifit_arena *arena) {
  const ifit_region *region = solution->region;
  ifit_region_result *result = IFIT_NEW(arena, ifit_region_result, 1);
  if (!result)
    return NULL;
  result->threshold = region->likelihood->threshold;
  ifit_add_findings(plan, solution, result, arena);
  result->combinations = combinations_of(solution, arena);
  result->optima = IFIT_NEW(arena, ifit_other_optimum, (size_t)region->optimum_count);
  for (int i = 0; result->optima && i < region->optimum_count; i++)
    result->optima[result->optimum_count++] = optimum_at(region->map, &region->optima[i], arena);
  add_profiles(result, region, arena);
  result->correlation = matrix_of(region, rounded_correlation, arena);
  result->covariance = matrix_of(region, ifit_region_covariance, arena);
  result->local = local_view(region, arena);
  result->centre = base_of(&solution->contact, arena);
  add_spread(result, solution->spread, arena);
  return result;
}
