#include "command/fit/draws_result.h"

#include "model/density.h"
#include "result/rig.h"
#include "solve/mixing.h"

#include <math.h>
#include <string.h>

/* With fewer, the ends of a 95% interval are uncertain by more than a seventh of a deviation. */
static const double fewest_effective = 400;

/* An interval needs this many independent draws beyond each end. */
static const double fewest_beyond = 2;

typedef struct {
  ifit_fit_result *fit;
  const ifit_plan *plan;
  const ifit_sample *sample;
  bool posterior;
  ifit_draws *draws;
  ifit_contact *contacts; /* room for one a draw */
  double *sorted;         /* and for one number a draw */
  double *whole;          /* a point of the map, of which a draw has the first `copied` */
  size_t copied;
  ifit_arena *arena;
} table;

static const double *point_of(const table *t, size_t draw) {
  return t->sample->points + draw * t->sample->width;
}

/* Its values, which are to be filled in; or NULL. */
static double *add_column(const table *t, const char *name, const char *unit) {
  double *values = IFIT_NEW(t->arena, double, t->sample->count);
  if (t->arena->failed)
    return NULL;
  t->draws->columns[t->draws->column_count++] =
      (ifit_draw_column){name, unit, {t->sample->count, values}, NAN, NAN};
  return values;
}

static void take_interval(const table *t, const double *values, ifit_estimate *estimate) {
  if (!t->posterior || estimate->standing == IFIT_IS_FIXED)
    return;
  memcpy(t->sorted, values, t->sample->count * sizeof *values);
  estimate->interval =
      ifit_credible_range(t->sorted, t->sample->count, t->fit->level, estimate->value);
  estimate->method = t->fit->uncertainty;
}

/* A column for a parameter of `contacts`, unless there is one of that name. */
static void add_parameter(const table *t, ifit_parameter_result *parameter, const char *name) {
  const ifit_map *map = t->sample->map;
  ifit_parameter_id id;
  if (!name || !ifit_parameter_find(ifit_map_law(map), parameter->name, &id, NULL))
    return;
  const ifit_draw_column *known = ifit_draws_named(t->draws, name);
  double *values = known ? known->values.values : add_column(t, name, parameter->unit);
  for (size_t i = 0; values && !known && i < t->sample->count; i++)
    values[i] = parameter->estimate.standing == IFIT_IS_FIXED
                    ? parameter->estimate.value
                    : ifit_space_value(&map->law, &t->contacts[i], id);
  if (values)
    take_interval(t, values, &parameter->estimate);
}

static void add_law(const table *t) {
  for (size_t i = 0; i < t->sample->count; i++)
    ifit_map_shared_contact(t->sample->map, point_of(t, i), &t->contacts[i]);
  const ifit_parameter_list lists[] = {t->fit->parameters[IFIT_PHYSICAL],
                                       t->fit->parameters[IFIT_BASE], t->fit->material};
  for (const ifit_parameter_list *list = lists; list < lists + IFIT_COUNT(lists); list++)
    for (size_t p = 0; p < list->count; p++)
      add_parameter(t, &list->items[p], list->items[p].name);
}

/* Such as "spread.k". The spread of a balance is that of its ratio to its amount. */
static void add_spreads(const table *t) {
  const ifit_map *map = t->sample->map;
  for (size_t j = map->dimension; j < t->sample->width; j++) {
    const int slot = map->source.population->slot[j - map->dimension];
    const ifit_parameter_result *parameter = &t->fit->parameters[IFIT_PHYSICAL].items[slot];
    const bool balance = ifit_map_law(map)->parameters[slot].nature == IFIT_BALANCE;
    const bool relative = balance || ifit_deviates_by_factor(ifit_map_law(map), slot);
    double *values = add_column(t, ifit_arena_printf(t->arena, "spread.%s", parameter->name),
                                relative ? "" : parameter->unit);
    for (size_t i = 0; values && i < t->sample->count; i++)
      t->sorted[i] = values[i] = ifit_spread_at(point_of(t, i)[j]);
    if (values && parameter->spread && !balance)
      parameter->spread->interval =
          ifit_credible_range(t->sorted, t->sample->count, t->fit->level, parameter->spread->value);
  }
}

/* Such as "k[steel 2]", for the parameters that differ between specimens. */
static void add_specimen(const table *t, ifit_specimen_result *specimen) {
  const ifit_map *map = t->sample->map;
  const ifit_population *population = map->source.population;
  for (size_t i = 0; i < t->sample->count; i++) {
    ifit_map_shared_contact(map, point_of(t, i), &t->contacts[i]);
    ifit_map_own_contact(map, specimen->first_experiment, point_of(t, i), &t->contacts[i]);
  }
  for (int j = 0; j < population->deviation_count; j++) {
    ifit_parameter_result *own = &specimen->parameters[IFIT_PHYSICAL].items[population->slot[j]];
    add_parameter(t, own, ifit_arena_printf(t->arena, "%s[%s]", own->name, specimen->name));
  }
}

static bool has_specimens(const ifit_sample *sample) {
  return sample->map->source.population && sample->width >= sample->map->dimension;
}

/* The entry of a rig's quantity that is free. */
static ifit_parameter_result *rig_entry(const table *t, size_t experiment, int index) {
  const ifit_description *description = &t->fit->experiments[experiment].description;
  const ifit_experiment *own = t->plan->experiments[experiment];
  const int first = own->unknown_count - own->rig.unknown_count;
  if (index < first || own->rig.terms[own->rig.unknowns[index - first]].hinted)
    return NULL;
  for (size_t i = 0; i < description->rig_count; i++) {
    ifit_parameter_result *entry = &description->rig[i].parameter;
    const char *name = own->unknowns[index].name;
    if (strncmp(entry->name, name, strlen(name)) == 0 &&
        strcmp(entry->unit, ifit_rig_unit(&own->rig, own->rig.unknowns[index - first])) == 0 &&
        entry->estimate.standing != IFIT_IS_FIXED)
      return entry;
  }
  return NULL;
}

/* Such as "rig.gain" and "record.onset", with the experiment's number if there are several. */
static void add_unknowns(const table *t, size_t experiment) {
  const ifit_map_entry *entry = &t->sample->map->entries[experiment];
  const size_t count = (size_t)entry->experiment->unknown_count;
  double *all = IFIT_NEW(t->arena, double, count);
  for (size_t u = 0; u < count && all; u++) {
    const ifit_unknown *unknown = &entry->experiment->unknowns[u];
    if (!entry->places[u].owner || entry->places[u].coordinate >= t->sample->width)
      continue;
    ifit_parameter_result *shown = rig_entry(t, experiment, (int)u);
    const char *name = ifit_arena_printf(t->arena, "%s.%s", unknown->of_rig ? "rig" : "record",
                                         shown ? shown->name : unknown->name);
    if (name && t->plan->part_count > 1)
      name = ifit_arena_printf(t->arena, "%s[%zu]", name, experiment + 1);
    double *values =
        add_column(t, name, shown ? shown->unit : ifit_arena_printf(t->arena, "%s", unknown->unit));
    for (size_t i = 0; values && i < t->sample->count; i++) {
      memcpy(t->whole, point_of(t, i), t->copied * sizeof(double));
      ifit_map_unknowns(t->sample->map, experiment, t->whole, all);
      values[i] = all[u];
    }
    if (values && shown)
      take_interval(t, values, &shown->estimate);
  }
}

static bool judge_columns(const table *t) {
  for (size_t c = 0; c < t->draws->column_count; c++) {
    ifit_draw_column *column = &t->draws->columns[c];
    ifit_mixing mixing;
    if (!ifit_mixing_of(column->values.values, 1, column->values.count, &mixing))
      return false;
    column->effective = round(mixing.effective);
    column->r_hat = round(1e4 * mixing.r_hat) / 1e4;
  }
  return true;
}

static void warn(const table *t, const char *code, const char *message) {
  if (!message)
    return;
  ifit_warn(&t->fit->warnings, code, "%s", message);
  ifit_warn(t->plan->warnings, code, "%s", message);
}

static void warn_of_mixing(const table *t) {
  const ifit_draws_worth worth = ifit_worth_of(t->draws);
  if (!worth.fewest)
    return;
  const double needed = fmax(fewest_effective, 2 * fewest_beyond / (1 - t->fit->level));
  if (worth.fewest->effective < needed)
    warn(t, "few-draws",
         ifit_arena_printf(t->arena,
                           "The draws of %s are worth only %.0f independent ones, and %.0f are "
                           "needed, so intervals and bands are rough. Raise --draws, or fix or "
                           "give a --prior to what the data leave undetermined.",
                           worth.fewest->name, worth.fewest->effective, needed));
  if (worth.least_agreed->r_hat > IFIT_WORST_R_HAT)
    warn(t, "runs-disagree",
         ifit_arena_printf(t->arena,
                           "The sampler's independent runs disagree on %s (R-hat %.3f, where above "
                           "%g is too high), so do not rely on the draws. Raise --draws, or fix or "
                           "give a --prior to what the data leave undetermined.",
                           worth.least_agreed->name, worth.least_agreed->r_hat, IFIT_WORST_R_HAT));
}

static size_t most_columns(const ifit_fit_result *fit, const ifit_plan *plan) {
  size_t count =
      fit->parameters[IFIT_PHYSICAL].count + fit->parameters[IFIT_BASE].count + fit->material.count;
  count += IFIT_MAX_DEVIATIONS * (1 + fit->specimens.count);
  for (size_t i = 0; i < plan->part_count; i++)
    count += (size_t)plan->experiments[i]->unknown_count;
  return count;
}

bool ifit_add_draws(ifit_fit_result *fit, const ifit_plan *plan, const ifit_solution *solution,
                    ifit_arena *arena) {
  const ifit_sample *sample = &solution->draws;
  if (!fit->inference.region || sample->count == 0)
    return true;
  ifit_arena scratch = {0};
  ifit_draws draws = {0, IFIT_NEW(arena, ifit_draw_column, most_columns(fit, plan)),
                      sample->evaluations};
  const size_t dimension = sample->map->dimension;
  const table t = {fit,
                   plan,
                   sample,
                   sample->evaluations > 0,
                   &draws,
                   IFIT_NEW(&scratch, ifit_contact, sample->count),
                   IFIT_NEW(&scratch, double, sample->count),
                   IFIT_NEW(&scratch, double, dimension),
                   sample->width < dimension ? sample->width : dimension,
                   arena};
  fit->inference.region->draws = IFIT_NEW(arena, ifit_draws, 1);
  bool done = !scratch.failed && !arena->failed;
  if (done) {
    add_law(&t);
    add_spreads(&t);
    for (size_t g = 0; g < fit->specimens.count && has_specimens(sample); g++)
      add_specimen(&t, &fit->specimens.items[g]);
    for (size_t i = 0; i < plan->part_count; i++)
      add_unknowns(&t, i);
    done = !arena->failed && (!t.posterior || judge_columns(&t));
    warn_of_mixing(&t);
    *fit->inference.region->draws = draws;
  }
  ifit_arena_free(&scratch);
  return done && !arena->failed;
}
