#include "model/map.h"

#include "core/algebra.h"
#include "model/scales.h"

#include <math.h>

/* An open end of an unknown's range lies this many large changes, or prior deviations, away. */
static const double open_reach = 100;

/* Up to so many unknowns of the rig are cheaper as shared coordinates than as blocks, which every
 * point of a profile would have to fit anew. */
enum { FEW_RIG_UNKNOWNS = 8 };

static bool has_coordinate(const ifit_map *map, const ifit_unknown *unknown) {
  return map->source.all_explicit || !unknown->eliminable || unknown->prior_sd > 0;
}

static ifit_range range_of(const ifit_unknown *unknown) {
  const double reach = open_reach * fmax(unknown->scale, unknown->prior_sd);
  const ifit_range range = unknown->range;
  return (ifit_range){isfinite(range.low) ? range.low : unknown->start - reach,
                      isfinite(range.high) ? range.high : unknown->start + reach};
}

static double coordinate_of(const ifit_unknown *unknown, double value) {
  const ifit_range range = range_of(unknown);
  return (fmax(range.low, fmin(range.high, value)) - range.low) / unknown->scale;
}

static double value_of(const ifit_unknown *unknown, double coordinate) {
  const ifit_range range = range_of(unknown);
  return fmin(range.high, range.low + coordinate * unknown->scale);
}

/* Steps through those of an experiment's unknowns that have a coordinate. */
typedef struct {
  const ifit_map_entry *entry;
  int index;                   /* -1 before the first */
  const ifit_unknown *unknown; /* the owner of its place */
  size_t coordinate;
} cursor;

static cursor unknowns_of(const ifit_map *map, size_t experiment) {
  return (cursor){&map->entries[experiment], -1};
}

static bool next_unknown(cursor *c) {
  while (++c->index < c->entry->experiment->unknown_count) {
    c->unknown = c->entry->places[c->index].owner;
    c->coordinate = c->entry->places[c->index].coordinate;
    if (c->unknown)
      return true;
  }
  return false;
}

static bool bears_prior(const cursor *c) {
  return c->unknown->prior_sd > 0 && c->unknown == &c->entry->experiment->unknowns[c->index];
}

static size_t own_parameter_count(const ifit_map *map) {
  return map->whole_law.dimension - map->law.dimension;
}

const ifit_law *ifit_map_law(const ifit_map *map) {
  return map->source.limits->blank.law;
}

int ifit_map_coordinate(const ifit_map *map, int slot) {
  return map->law.coordinate[slot];
}

/* Spreads a point of `whole_law` over the shared coordinates and each experiment's. */
static void scatter_law(const ifit_map *map, const double *whole, double *point) {
  size_t own = 0;
  for (int slot = 0; slot < ifit_map_law(map)->parameter_count; slot++) {
    if (map->law.coordinate[slot] >= 0)
      point[map->law.coordinate[slot]] = whole[map->whole_law.coordinate[slot]];
    if (!map->law.held[slot])
      continue;
    for (size_t i = 0; i < map->source.experiment_count; i++)
      if (map->entries[i].count > 0)
        point[map->entries[i].first + own] = whole[map->whole_law.coordinate[slot]];
    own++;
  }
}

static void fill_deviations(const ifit_map *map, double coordinate, double *point) {
  for (size_t i = 0; i < map->source.experiment_count; i++)
    for (size_t j = 0; j < map->entries[i].deviation_count; j++)
      point[map->entries[i].first_deviation + j] = coordinate;
}

/* The reverse of scatter_law, for one experiment. */
static void gather_law(const ifit_map *map, const ifit_map_entry *entry, const double *point,
                       double *whole) {
  const double *own = point + entry->first;
  for (int slot = 0; slot < ifit_map_law(map)->parameter_count; slot++) {
    const int j = map->whole_law.coordinate[slot];
    if (j >= 0)
      whole[j] = map->law.held[slot] ? *own++ : point[map->law.coordinate[slot]];
  }
}

/* Outputs and base values depend on every parameter. */
static bool check_constraints(const ifit_map *map, ifit_error *error) {
  const ifit_constraints *constraints = map->source.constraints;
  for (int c = 0; c < constraints->count && own_parameter_count(map) > 0; c++) {
    const ifit_constraint *constraint = &constraints->items[c];
    for (int t = 0; t < constraint->term_count; t++) {
      const ifit_term *term = &constraint->terms[t];
      if (term->speed > 0 || term->parameter.form == IFIT_BASE ||
          map->law.held[term->parameter.slot])
        return ifit_reject(error,
                           "%s: \"%.200s\" depends on a parameter that differs between experiments",
                           constraint->setting->origin, constraint->setting->value);
    }
  }
  return true;
}

static bool has_few_rig_unknowns(const ifit_map_source *source) {
  int count = 0;
  for (size_t i = 0; i < source->experiment_count; i++)
    for (int u = 0; u < source->experiments[i]->unknown_count; u++)
      count += source->experiments[i]->unknowns[u].of_rig &&
               source->experiments[i]->unknowns[u].tag == 0;
  return count <= FEW_RIG_UNKNOWNS;
}

/* The place that a fitted experiment has given to this tag, if any. */
static ifit_place place_of_tag(const ifit_map *map, int tag) {
  for (size_t i = 0; i < map->source.experiment_count && tag > 0; i++)
    for (cursor c = unknowns_of(map, i); next_unknown(&c);)
      if (c.unknown->tag == tag)
        return c.entry->places[c.index];
  return (ifit_place){0};
}

static void place_shared(ifit_map *map, ifit_map_entry *entry, bool few) {
  const ifit_experiment *experiment = entry->experiment;
  for (int u = 0; u < experiment->unknown_count; u++) {
    const ifit_unknown *unknown = &experiment->unknowns[u];
    entry->places[u] = place_of_tag(map, unknown->tag);
    if (!entry->places[u].owner && !experiment->validates &&
        (unknown->tag > 0 || (few && unknown->of_rig)))
      entry->places[u] = (ifit_place){unknown, map->shared++};
  }
}

/* Gives coordinates to the specimen that an experiment leads, and tells all its experiments. */
static void place_deviations(ifit_map *map, size_t index) {
  const ifit_population *population = map->source.population;
  ifit_map_entry *entries = map->entries;
  if (!population || entries[index].experiment->validates || entries[index].deviation_count > 0)
    return;
  const size_t *specimen = population->specimen;
  const size_t count = (size_t)ifit_deviation_count(population, specimen[index]);
  size_t i = index;
  while (i > 0 && specimen[i - 1] == specimen[index])
    i--;
  for (; i < map->source.experiment_count && specimen[i] == specimen[index]; i++) {
    entries[i].first_deviation = map->dimension;
    entries[i].deviation_count = count;
  }
  entries[index].leads = count > 0;
  map->dimension += count;
}

static void place_block(ifit_map *map, size_t index) {
  ifit_map_entry *entry = &map->entries[index];
  const ifit_experiment *experiment = entry->experiment;
  place_deviations(map, index);
  entry->first = map->dimension;
  entry->count = experiment->validates ? 0 : own_parameter_count(map);
  for (int u = 0; u < experiment->unknown_count && !experiment->validates; u++) {
    if (entry->places[u].owner || !has_coordinate(map, &experiment->unknowns[u]))
      continue;
    entry->places[u] = (ifit_place){&experiment->unknowns[u], entry->first + entry->count++};
    entry->unknown_count++;
  }
  map->dimension += entry->count;
  for (cursor c = unknowns_of(map, index); next_unknown(&c);) {
    entry->placed++;
    entry->prior_count += bears_prior(&c);
  }
}

/* False if memory runs out. */
static bool lay_out(ifit_map *map, ifit_arena *arena) {
  const size_t count = map->source.experiment_count;
  for (size_t i = 0; i < count; i++) {
    const ifit_experiment *experiment = map->source.experiments[i];
    map->entries[i] = (ifit_map_entry){
        experiment, .places = IFIT_NEW(arena, ifit_place, (size_t)experiment->unknown_count + 1)};
  }
  if (arena->failed)
    return false;
  map->shared = map->law.dimension;
  const bool few = has_few_rig_unknowns(&map->source);
  /* Those that only validate come last, and take what the others have placed. */
  for (int validates = 0; validates <= 1; validates++)
    for (size_t i = 0; i < count; i++)
      if (map->entries[i].experiment->validates == validates)
        place_shared(map, &map->entries[i], few);
  map->dimension = map->shared;
  for (size_t i = 0; i < count; i++)
    place_block(map, i);
  return true;
}

bool ifit_map_init(ifit_map *map, const ifit_map_source *source, ifit_arena *arena,
                   ifit_error *error) {
  const size_t count = source->experiment_count;
  *map = (ifit_map){*source, .entries = IFIT_NEW(arena, ifit_map_entry, count)};
  if (!map->entries)
    return ifit_no_memory(error);
  ifit_space_init(&map->whole_law, source->limits,
                  ifit_scales_of(source->experiments, count, source->limits, source->constraints));
  map->law = ifit_space_holding(&map->whole_law, source->per_experiment);
  if (!lay_out(map, arena))
    return ifit_no_memory(error);
  map->upper = IFIT_NEW(arena, double, map->dimension);
  if (!map->upper)
    return ifit_no_memory(error);
  scatter_law(map, map->whole_law.upper, map->upper);
  fill_deviations(map, 2 * IFIT_DEVIATION_REACH, map->upper);
  for (size_t i = 0; i < count; i++)
    for (cursor c = unknowns_of(map, i); next_unknown(&c);)
      map->upper[c.coordinate] = coordinate_of(c.unknown, INFINITY);
  return check_constraints(map, error);
}

bool ifit_map_shared_contact(const ifit_map *map, const double *point, ifit_contact *contact) {
  return ifit_space_contact(&map->law, point, contact);
}

void ifit_map_deviations(const ifit_map *map, size_t experiment, const double *point, double *u) {
  const ifit_map_entry *entry = &map->entries[experiment];
  for (size_t j = 0; j < (size_t)map->source.population->deviation_count; j++)
    u[j] =
        j < entry->deviation_count ? point[entry->first_deviation + j] - IFIT_DEVIATION_REACH : 0;
}

size_t ifit_map_scatter_count(const ifit_map *map, size_t experiment) {
  return map->entries[experiment].leads ? (size_t)map->source.population->scattered : 0;
}

double ifit_map_log_scatter(const ifit_map *map, const double *point, const double *spreads) {
  const ifit_population *population = map->source.population;
  double sum = 0, u[IFIT_MAX_DEVIATIONS] = {0};
  for (size_t i = 0; i < map->source.experiment_count; i++) {
    const size_t n = ifit_map_scatter_count(map, i);
    if (n == 0)
      continue;
    ifit_map_deviations(map, i, point, u);
    for (size_t j = 0; j < n; j++) {
      const double ratio = spreads[j] / population->spread[j];
      u[j] /= ratio;
      sum -= log(sqrt(2 * M_PI) * ratio * population->factor[j * (n + 1)]);
    }
    ifit_whiten_deviations(population, u);
    sum -= ifit_dot(u, u, n) / 2;
  }
  return sum;
}

bool ifit_map_own_contact(const ifit_map *map, size_t experiment, const double *point,
                          ifit_contact *contact) {
  const ifit_map_entry *entry = &map->entries[experiment];
  if (entry->deviation_count > 0) {
    double u[IFIT_MAX_DEVIATIONS];
    ifit_map_deviations(map, experiment, point, u);
    ifit_deviate(map->source.population, &map->law, u, contact);
  }
  if (entry->count == entry->unknown_count)
    return true;
  double whole[IFIT_MAX_PARAMETERS];
  gather_law(map, entry, point, whole);
  const ifit_contact shared = *contact;
  ifit_contact own;
  bool admissible = ifit_space_contact(&map->whole_law, whole, &own);
  for (int i = 0; i < shared.law->parameter_count; i++) {
    const int slot = map->law.order[i];
    const double value =
        ifit_contact_value(map->law.held[slot] ? &own : &shared, slot, IFIT_PHYSICAL);
    contact->base[slot] = ifit_to_base(contact, slot, IFIT_PHYSICAL, value);
    if (shared.law->parameters[slot].nature == IFIT_BALANCE)
      admissible &= fabs(contact->base[slot]) <= (1 + 1e-12) * contact->base[slot - 1];
  }
  return admissible;
}

void ifit_map_unknowns(const ifit_map *map, size_t experiment, const double *point,
                       double *values) {
  const ifit_experiment *own = map->entries[experiment].experiment;
  for (int u = 0; u < own->unknown_count; u++)
    values[u] = NAN;
  for (cursor c = unknowns_of(map, experiment); next_unknown(&c);)
    values[c.index] = value_of(c.unknown, point[c.coordinate]);
}

void ifit_map_set_rig(const ifit_map *map, size_t experiment, const ifit_rig_values *values,
                      double *point) {
  const ifit_experiment *own = map->entries[experiment].experiment;
  const int first = own->unknown_count - own->rig.unknown_count;
  for (cursor c = unknowns_of(map, experiment); next_unknown(&c);)
    if (c.index >= first)
      point[c.coordinate] =
          coordinate_of(c.unknown, values->of[own->rig.unknowns[c.index - first]]);
}

static double deviations_of(const ifit_unknown *unknown, double value) {
  return (value - unknown->start) / unknown->prior_sd;
}

void ifit_map_prior_residuals(const ifit_map *map, size_t experiment, const double *point,
                              double *residuals) {
  for (cursor c = unknowns_of(map, experiment); next_unknown(&c);)
    if (bears_prior(&c))
      *residuals++ = deviations_of(c.unknown, value_of(c.unknown, point[c.coordinate]));
}

/* The density of the unknown's coordinate, under its normal prior cut off at its range. */
static double log_normal_prior(const ifit_unknown *unknown, double coordinate) {
  const ifit_range range = range_of(unknown);
  const double z = deviations_of(unknown, value_of(unknown, coordinate));
  const double mass = (erf(deviations_of(unknown, range.high) / M_SQRT2) -
                       erf(deviations_of(unknown, range.low) / M_SQRT2)) /
                      2;
  return -z * z / 2 + log(unknown->scale / (unknown->prior_sd * sqrt(2 * M_PI) * mass));
}

double ifit_map_log_prior(const ifit_map *map, const double *point) {
  double sum = 0;
  for (size_t j = 0; j < map->dimension; j++)
    sum -= log(map->upper[j]);
  for (size_t i = 0; i < map->source.experiment_count; i++)
    for (cursor c = unknowns_of(map, i); next_unknown(&c);)
      if (bears_prior(&c))
        sum += log(map->upper[c.coordinate]) + log_normal_prior(c.unknown, point[c.coordinate]);
  return sum;
}

bool ifit_map_experiment_at(const ifit_map *map, size_t index, const double *point,
                            ifit_experiment *experiment, ifit_contact *contact, ifit_arena *arena) {
  const ifit_experiment *original = map->entries[index].experiment;
  *experiment = *original;
  ifit_map_shared_contact(map, point, contact);
  ifit_map_own_contact(map, index, point, contact);
  if (map->entries[index].placed == 0)
    return true;
  ifit_unknown *unknowns = IFIT_NEW(arena, ifit_unknown, (size_t)original->unknown_count);
  if (!unknowns)
    return false;
  memcpy(unknowns, original->unknowns, (size_t)original->unknown_count * sizeof *unknowns);
  for (cursor c = unknowns_of(map, index); next_unknown(&c);)
    unknowns[c.index].start = value_of(c.unknown, point[c.coordinate]);
  experiment->unknowns = unknowns;
  return true;
}

void ifit_map_room(const ifit_map *map, const double *point, double *room) {
  ifit_space_room(&map->law, point, room);
  ifit_copy(room + map->law.dimension, map->upper + map->law.dimension,
            map->shared - map->law.dimension);
}

static void start_from_law(const ifit_map *map, const double *whole, double *point) {
  scatter_law(map, whole, point);
  fill_deviations(map, IFIT_DEVIATION_REACH, point);
  for (size_t i = 0; i < map->source.experiment_count; i++)
    for (cursor c = unknowns_of(map, i); next_unknown(&c);)
      point[c.coordinate] = coordinate_of(c.unknown, c.unknown->start);
}

void ifit_map_place(const void *map, const double *unit, double *point) {
  double whole[IFIT_MAX_PARAMETERS];
  ifit_space_place(&((const ifit_map *)map)->whole_law, unit, whole);
  start_from_law(map, whole, point);
}

void ifit_map_locate(const ifit_map *map, const double *base, double *point) {
  double whole[IFIT_MAX_PARAMETERS];
  ifit_space_locate(&map->whole_law, base, whole);
  start_from_law(map, whole, point);
}

bool ifit_map_start(const ifit_map *map, double *point) {
  ifit_map_locate(map, NULL, point);
  bool given = false;
  for (int slot = 0; slot < ifit_map_law(map)->parameter_count; slot++)
    given |= map->source.limits->start[slot].setting != NULL;
  return given;
}

static const char *deviating(const ifit_map *map, size_t j) {
  return ifit_map_law(map)->parameters[map->source.population->slot[j]].physical;
}

static void copy_deviations(const ifit_map *map, size_t index, double *point, const ifit_map *other,
                            const double *other_point) {
  const ifit_map_entry *to = &map->entries[index], *from = &other->entries[index];
  for (size_t j = 0; j < to->deviation_count; j++)
    for (size_t k = 0; k < from->deviation_count; k++)
      if (strcmp(deviating(map, j), deviating(other, k)) == 0)
        point[to->first_deviation + j] = other_point[from->first_deviation + k];
}

void ifit_map_copy_unknowns(const ifit_map *map, double *point, const ifit_map *other,
                            const double *other_point) {
  for (size_t i = 0; i < map->source.experiment_count; i++)
    copy_deviations(map, i, point, other, other_point);
  for (size_t i = 0; i < map->source.experiment_count; i++)
    for (cursor c = unknowns_of(map, i); next_unknown(&c);)
      point[c.coordinate] = other_point[other->entries[i].places[c.index].coordinate];
}
