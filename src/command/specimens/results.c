#include "command/specimens/results.h"

#include "core/algebra.h"
#include "core/escape.h"
#include "io/typed_settings.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { MOST = IFIT_MAX_DEVIATIONS };

static const double difference_step = 1e-5;

/* A slope below this is rounding. */
static const double least_slope = 1e-6;

/* A specimen's value is undetermined if its interval reaches further than this factor. */
static const double widest_factor = 3;

typedef struct {
  ifit_fit_result *fit;
  const ifit_map *map;
  const ifit_specimen_trial *trial;
  const ifit_solution *solution;
  ifit_arena *arena;
  double *moved, *slopes; /* room for the shared coordinates */
} builder;

static ifit_contact contact_at(const builder *b, const double *point, const double *u) {
  ifit_contact contact;
  ifit_map_shared_contact(b->map, point, &contact);
  ifit_deviate(b->map->source.population, &b->map->law, u, &contact);
  return contact;
}

static bool is_relative(const builder *b, ifit_parameter_id id) {
  const ifit_law *law = ifit_map_law(b->map);
  return law->parameters[id.slot].nature >= IFIT_COEFFICIENT;
}

/* The change in a parameter from one law to another, over a step; as a logarithm where it can. */
static double slope_of(const builder *b, ifit_parameter_id id, const ifit_contact *from,
                       const ifit_contact *to, double step) {
  const double before = ifit_contact_value(from, id.slot, id.form);
  const double change = ifit_contact_value(to, id.slot, id.form) - before;
  const double slope = change / step / (is_relative(b, id) ? fabs(before) : 1);
  return isfinite(slope) && fabs(slope) > least_slope ? slope : 0;
}

/* Returns whether the parameter follows any of the first `count` deviations. */
static bool deviation_slopes(const builder *b, ifit_parameter_id id, const double *u, size_t count,
                             double *slopes) {
  const double *point = b->solution->found.best.point;
  double other[MOST];
  bool follows = false;
  for (size_t j = 0; j < count; j++) {
    ifit_copy(other, u, MOST);
    other[j] -= difference_step;
    const ifit_contact below = contact_at(b, point, other);
    other[j] += 2 * difference_step;
    const ifit_contact above = contact_at(b, point, other);
    slopes[j] = slope_of(b, id, &below, &above, 2 * difference_step);
    follows |= slopes[j] != 0;
  }
  return follows;
}

/* False for what is no parameter or constant of the law, such as its gauge. */
static bool find_id(const builder *b, const ifit_parameter_result *item, ifit_parameter_id *id) {
  return item->estimate.standing != IFIT_IS_FIXED &&
         ifit_parameter_find(ifit_map_law(b->map), item->name, id, NULL);
}

static void add_spread(const builder *b, ifit_parameter_result *item) {
  const double typical[MOST] = {0};
  ifit_parameter_id id;
  const size_t count = (size_t)b->map->source.population->scattered;
  double slopes[MOST];
  if (!find_id(b, item, &id) || !deviation_slopes(b, id, typical, count, slopes))
    return;
  ifit_parameter_spread *spread = IFIT_NEW(b->arena, ifit_parameter_spread, 1);
  if (!spread)
    return;
  spread->relative = is_relative(b, id);
  spread->value =
      ifit_spread_along(&b->trial->spread, count, slopes, b->fit->level, &spread->interval);
  item->spread = spread;
}

static double quadratic(const double *matrix, const double *vector, size_t size) {
  double sum = 0;
  for (size_t i = 0; i < size; i++)
    sum += vector[i] * ifit_dot(matrix + i * size, vector, size);
  return sum;
}

/* In the mixed model, a specimen's parameter errs with its deviations given the shared coordinates,
 * and with those, both by itself and as its deviations respond to them. */
static double deviation_of(const builder *b, size_t specimen, ifit_parameter_id id, const double *u,
                           const double *along) {
  const ifit_mixed *mixed = &b->trial->mixed;
  const ifit_mixed_specimen *own = &mixed->specimens[specimen];
  const double *point = b->solution->found.best.point;
  const ifit_contact here = contact_at(b, point, u);
  const size_t p = mixed->shared;
  for (size_t k = 0; k < p; k++) {
    const double step = (2 * point[k] < b->map->upper[k] ? 1 : -1) * difference_step;
    ifit_copy(b->moved, point, p);
    b->moved[k] += step;
    const ifit_contact there = contact_at(b, b->moved, u);
    b->slopes[k] = slope_of(b, id, &here, &there, step);
    for (size_t j = 0; j < mixed->deviation_count; j++)
      b->slopes[k] -= along[j] * own->response[j * p + k];
  }
  ifit_solve_lower(mixed->covariance, p, b->slopes);
  return sqrt(fmax(0, quadratic(own->covariance, along, mixed->deviation_count)) +
              ifit_dot(b->slopes, b->slopes, p));
}

static ifit_estimate own_estimate(const builder *b, size_t specimen, ifit_parameter_id id,
                                  const double *u, ifit_estimate typical) {
  const size_t count = (size_t)ifit_deviation_count(b->map->source.population, specimen);
  const ifit_contact contact = contact_at(b, b->solution->found.best.point, u);
  const double value = ifit_space_value(&b->map->law, &contact, id);
  double along[MOST] = {0};
  if (!deviation_slopes(b, id, u, count, along) &&
      fabs(value - typical.value) <= least_slope * fabs(value))
    return typical;
  ifit_estimate own = {value, {-INFINITY, INFINITY}, IFIT_IS_UNDETERMINED, IFIT_BY_NONE};
  if (!b->solution->region || b->trial->mixed.count == 0)
    return own;
  const ifit_range limits = ifit_space_limits(&b->map->law, id);
  const double reach = b->solution->linear.quantile * deviation_of(b, specimen, id, u, along);
  own.method = IFIT_BY_LINEAR;
  own.interval = limits;
  if (!(reach < log(widest_factor)))
    return own;
  const ifit_range ends = is_relative(b, id)
                              ? (ifit_range){fmin(value * exp(-reach), value * exp(reach)),
                                             fmax(value * exp(-reach), value * exp(reach))}
                              : (ifit_range){value - reach, value + reach};
  /* Where the linear view failed for the population, it cannot be trusted for one of them. */
  if (typical.standing == IFIT_IS_UNDETERMINED && typical.method != IFIT_BY_LINEAR &&
      !(isfinite(typical.interval.high) && typical.interval.low > limits.low))
    return own;
  own.interval = (ifit_range){fmax(limits.low, ends.low), fmin(limits.high, ends.high)};
  own.standing =
      value == limits.low || value == limits.high ? IFIT_IS_AT_BOUND : IFIT_IS_DETERMINED;
  return own;
}

static ifit_parameter_list own_parameters(const builder *b, size_t specimen, size_t experiment,
                                          const ifit_parameter_list *typical) {
  if (typical->count == 0)
    return *typical;
  const ifit_parameter_list list = {typical->count,
                                    IFIT_NEW(b->arena, ifit_parameter_result, typical->count)};
  const double *point = b->solution->found.best.point;
  for (size_t i = 0; i < list.count && list.items; i++) {
    const ifit_parameter_result *item = &typical->items[i];
    list.items[i] = (ifit_parameter_result){item->name, item->unit, item->estimate};
    ifit_parameter_id id;
    if (!b->trial || !find_id(b, item, &id))
      continue;
    double u[MOST] = {0};
    ifit_map_deviations(b->map, experiment, point, u);
    list.items[i].estimate = own_estimate(b, specimen, id, u, item->estimate);
    const ifit_contact contact = contact_at(b, point, u);
    if (contact.law->parameters[id.slot].nature == IFIT_COEFFICIENT)
      continue;
    ifit_text unit = {0};
    ifit_slot_unit(contact.law, contact.base, id.slot, id.form, &unit);
    list.items[i].unit = ifit_keep(b->arena, &unit);
  }
  return list;
}

/* Each column of the covariance's factor is one independent way in which specimens differ. */
static void add_axis_ends(const builder *b, ifit_population_result *result) {
  const ifit_population *population = b->map->source.population;
  const size_t n = (size_t)population->scattered;
  const size_t slots = (size_t)ifit_map_law(b->map)->parameter_count;
  const double quantile = gsl_cdf_tdist_Pinv((1 + b->fit->level) / 2, result->freedom);
  result->axis_ends = IFIT_NEW(b->arena, ifit_list, 2 * n);
  for (size_t end = 0; end < 2 * n && result->axis_ends; end++) {
    double u[MOST] = {0}, *base = IFIT_NEW(b->arena, double, slots);
    for (size_t j = end / 2; j < n; j++) {
      const double reach = quantile * population->factor[j * n + end / 2];
      u[j] = fmax(-IFIT_DEVIATION_REACH, fmin(IFIT_DEVIATION_REACH, end % 2 ? reach : -reach));
    }
    const ifit_contact contact = contact_at(b, b->solution->found.best.point, u);
    if (!base)
      return;
    ifit_copy(base, contact.base, slots);
    result->axis_ends[result->axis_end_count++] = (ifit_list){.count = slots, .values = base};
  }
}

static void describe_population(const builder *b, ifit_population_result *result) {
  const ifit_population *population = b->map->source.population;
  const ifit_law *law = ifit_map_law(b->map);
  for (int slot = 0; slot < law->parameter_count; slot++) {
    int j = 0;
    while (j < population->deviation_count && population->slot[j] != slot)
      j++;
    const bool follows =
        ifit_follows_leader(population, &b->map->law, slot) && b->solution->contact.base[slot] > 0;
    if (follows || j < population->deviation_count)
      ifit_say(follows || j < population->scattered ? &result->varied : &result->separate,
               law->parameters[slot].physical, b->arena);
  }
  if (population->scattered == 0)
    return;
  result->freedom = b->trial->spread.freedom;
  add_axis_ends(b, result);
  const ifit_parameter_list lists[] = {b->fit->parameters[IFIT_PHYSICAL],
                                       b->fit->parameters[IFIT_BASE], b->fit->material};
  for (const ifit_parameter_list *list = lists; list < lists + IFIT_COUNT(lists); list++)
    for (size_t i = 0; i < list->count; i++)
      add_spread(b, &list->items[i]);
}

/* The mixed model about the final optimum, where `covariance` gives way to the Cholesky factor of
 * the information that intervals rest on. It is left without specimens if that cannot be had. False
 * if memory runs out. */
static bool find_errors(ifit_specimen_trial *last, const ifit_solution *solution, double *room) {
  last->map = last->plan->map;
  last->point = solution->found.best.point;
  if (!ifit_trial_linearise(last))
    return false;
  ifit_mixed *mixed = &last->mixed;
  const bool solved = mixed->count > 0 && ifit_mixed_solve(mixed, last->working);
  if (solved) {
    ifit_map_room(&last->map, last->point, room);
    ifit_linear_information(&solution->linear, room, mixed->covariance);
  }
  if (!solved || !ifit_cholesky(mixed->covariance, mixed->shared))
    mixed->count = 0;
  return true;
}

/* A table of several specimens became several experiments. */
static void label_experiments(ifit_fit_result *fit, const ifit_plan *plan, ifit_arena *arena) {
  const char **paths = IFIT_NEW(arena, const char *, plan->part_count);
  for (size_t i = 0; paths && i < plan->part_count; i++) {
    const ifit_part *part = &plan->parts[i];
    paths[i] = ifit_path_as_text(part->entry->path, arena);
    fit->experiments[i].specimen = part->label ? ifit_arena_valid_text(arena, part->label) : NULL;
    for (size_t other = 0; other < i && !fit->experiments[i].continues; other++)
      fit->experiments[i].continues = plan->parts[other].entry == part->entry;
  }
  if (fit->paths.count > 0)
    fit->paths = (ifit_typed_paths){plan->part_count, paths};
}

static void describe_specimens(const builder *b, const ifit_plan *plan) {
  const ifit_specimens *specimens = plan->parts->specimens;
  for (size_t i = 0; i < plan->part_count; i++) {
    const size_t g = specimens->of_part[i];
    ifit_specimen_result *own = g == IFIT_NO_SPECIMEN ? NULL : &b->fit->specimens.items[g];
    if (!own || own->experiment_count++ > 0)
      continue;
    own->name = ifit_arena_valid_text(b->arena, specimens->names[g]);
    own->first_experiment = i;
    for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
      own->parameters[form] = own_parameters(b, g, i, &b->fit->parameters[form]);
    own->material = own_parameters(b, g, i, &b->fit->material);
  }
}

bool ifit_add_specimens(ifit_fit_result *fit, const ifit_specimen_trial *trial,
                        const ifit_solution *solution, ifit_arena *arena) {
  ifit_plan *plan = trial->plan;
  const ifit_specimens *specimens = plan->parts->specimens;
  if (!specimens->declared)
    return true;
  ifit_specimen_trial last = *trial;
  const bool differ = plan->population && plan->population->deviation_count > 0;
  const builder b = {fit,
                     &plan->map,
                     differ ? &last : NULL,
                     solution,
                     arena,
                     IFIT_NEW(&plan->arena, double, plan->map.shared + 1),
                     IFIT_NEW(&plan->arena, double, plan->map.shared + 1)};
  ifit_specimens_result *result = &fit->specimens;
  *result = (ifit_specimens_result){specimens->count,
                                    IFIT_NEW(arena, ifit_specimen_result, specimens->count),
                                    IFIT_NEW(arena, ifit_population_result, 1)};
  if (arena->failed || plan->arena.failed ||
      (differ && solution->region && !find_errors(&last, solution, b.moved)))
    return false;
  *result->population = (ifit_population_result){
      .chance = specimens->chance < 1 ? specimens->chance : NAN, .freedom = NAN};
  if (differ)
    describe_population(&b, result->population);
  describe_specimens(&b, plan);
  label_experiments(fit, plan, arena);
  return !arena->failed;
}
