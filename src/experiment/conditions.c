#include "experiment/conditions.h"

#include "law/link/links.h"
#include "law/material.h"

#include <math.h>
#include <string.h>

/* A record's condition may drift by this share of its mean without a word. */
static const double steady_share = 0.1;

void ifit_join_tallies(ifit_condition_tally *tally, const ifit_condition_tally *other) {
  if (other->count == 0)
    return;
  const ifit_range own = tally->count > 0 ? tally->range : other->range;
  *tally =
      (ifit_condition_tally){{fmin(own.low, other->range.low), fmax(own.high, other->range.high)},
                             tally->count + other->count,
                             tally->sum + other->sum,
                             tally->sum_of_logs + other->sum_of_logs};
}

void ifit_count_condition(ifit_condition_tally *tally, double value) {
  ifit_join_tallies(tally,
                    &(ifit_condition_tally){{value, value}, 1, value, value > 0 ? log(value) : 0});
}

double ifit_typical_condition(const ifit_condition_tally *tally) {
  if (tally->range.low == tally->range.high)
    return tally->range.low;
  return tally->range.low > 0 ? exp(tally->sum_of_logs / tally->count) : tally->sum / tally->count;
}

bool ifit_size_source(const ifit_table *table, const ifit_setup *setup, ifit_arena *arena,
                      ifit_condition_source *source, ifit_error *error) {
  const ifit_column column =
      ifit_table_has(table, IFIT_COL_RADIUS) ? IFIT_COL_RADIUS : IFIT_COL_DIAMETER;
  const double *cells = NULL;
  *source =
      (ifit_condition_source){ifit_column_name(IFIT_COL_RADIUS), "m", NULL, setup->radius1, column};
  if (!ifit_table_get(table, column, &cells, error))
    return false;
  double *radii = cells ? IFIT_NEW(arena, double, ifit_table_rows(table)) : NULL;
  for (size_t row = 0; radii && row < ifit_table_rows(table); row++) {
    if (cells[row] <= 0)
      return ifit_reject(error, "%s is %.9g in SI, but must be above 0", ifit_column_name(column),
                         cells[row]) ||
             ifit_table_blame(table, row, column, error);
    radii[row] = column == IFIT_COL_RADIUS ? cells[row] : cells[row] / 2;
  }
  source->column = radii;
  return radii || !cells || ifit_no_memory(error);
}

static bool add_radius(ifit_condition_source *source, const ifit_table *table,
                       const ifit_setup *setup, ifit_arena *arena, ifit_error *error) {
  if (!ifit_size_source(table, setup, arena, source, error))
    return false;
  source->constant = ifit_setup_radius(setup, source->constant);
  double *effective = source->column ? IFIT_NEW(arena, double, ifit_table_rows(table)) : NULL;
  for (size_t row = 0; effective && row < ifit_table_rows(table); row++)
    effective[row] = ifit_setup_radius(setup, source->column[row]);
  source->column = effective;
  source->name = effective || source->constant > 0 ? source->name : NULL;
  return !arena->failed || ifit_no_memory(error);
}

/* In a table of impacts, a time or a force is no measurement, and a T is rather a temperature. */
static bool check_meaning(const ifit_condition_source *source, const ifit_table *table, bool by_row,
                          ifit_error *error) {
  const ifit_column meaning = source->meaning;
  if (!source->column || (meaning >= IFIT_COL_MASS && meaning <= IFIT_COL_SPECIMEN) ||
      meaning == IFIT_COL_COUNT)
    return true;
  if (meaning >= IFIT_COL_SPEED && meaning <= IFIT_COL_DROP_HEIGHT_SD)
    return ifit_reject(
        error,
        "%s: a link cannot hold %s, since the contact would then change from one "
        "bounce to the next; write a law with --law, in which the impact speed is v0",
        ifit_table_name(table), source->name);
  return (by_row && (meaning < IFIT_COL_SPEED || meaning > IFIT_COL_SPECIMEN)) ||
         ifit_reject(error,
                     "%s: a link to %s is circular, since that column is the measured %s; if a new "
                     "name was meant, choose another",
                     ifit_table_name(table), source->name, ifit_column_name(meaning));
}

static bool average_record(ifit_experiment_conditions *conditions, int place,
                           const ifit_table *table, ifit_warnings *warnings, ifit_error *error) {
  ifit_condition_source *source = &conditions->sources.of[place];
  ifit_condition_tally seen = {0};
  for (size_t row = 0; source->column && row < ifit_table_rows(table); row++)
    if (!isnan(source->column[row]))
      ifit_count_condition(&seen, source->column[row]);
  if (source->column && seen.count == 0)
    return ifit_reject(error, "%s: the column %s is empty", ifit_table_name(table), source->name);
  source->constant = source->column ? ifit_typical_condition(&seen) : source->constant;
  source->column = NULL;
  if (seen.range.high - seen.range.low > steady_share * fabs(source->constant))
    ifit_warn(warnings, "unsteady-condition",
              "%s: %s runs from %.4g to %.4g within the record, and was taken as its mean, %.4g.",
              ifit_table_name(table), source->name, seen.range.low, seen.range.high,
              source->constant);
  return true;
}

bool ifit_conditions_open(ifit_experiment_conditions *conditions,
                          const ifit_condition_sources *named, const ifit_table *table,
                          const ifit_setup *setup, bool by_row, ifit_arena *arena,
                          ifit_warnings *warnings, ifit_error *error) {
  *conditions = (ifit_experiment_conditions){0};
  if (named)
    conditions->sources = *named;
  if (!add_radius(&conditions->sources.of[IFIT_AT_RADIUS], table, setup, arena, error))
    return false;
  for (int place = 0; place < IFIT_CONDITION_PLACES; place++)
    if (!check_meaning(&conditions->sources.of[place], table, by_row, error) ||
        (!by_row && !average_record(conditions, place, table, warnings, error)))
      return false;
  return by_row || ifit_conditions_take(conditions, table, 0, &conditions->typical, error);
}

bool ifit_conditions_take(ifit_experiment_conditions *conditions, const ifit_table *table,
                          size_t row, ifit_conditions *taken, ifit_error *error) {
  for (int place = 0; place < IFIT_CONDITION_PLACES; place++) {
    const ifit_condition_source *source = &conditions->sources.of[place];
    taken->of[place] = source->column ? source->column[row] : source->constant;
    if (isnan(taken->of[place]))
      return ifit_reject(error, "the cell is empty, and this impact needs its %s", source->name) ||
             ifit_table_blame(table, row, source->meaning, error);
    if (source->name)
      ifit_count_condition(&conditions->tally[place], taken->of[place]);
  }
  return true;
}

bool ifit_conditions_by_row(const ifit_experiment_conditions *conditions) {
  bool by_row = false;
  for (int place = 0; place < IFIT_CONDITION_PLACES; place++)
    by_row |= conditions->sources.of[place].column != NULL;
  return by_row;
}

void ifit_list_conditions(const ifit_experiment_conditions *conditions,
                          const ifit_conditions *const *rows, ifit_data_series *series,
                          ifit_arena *arena) {
  for (int place = 0; place < IFIT_CONDITION_PLACES; place++) {
    const char *name = conditions->sources.of[place].name;
    if (!name)
      continue;
    /* The effective radius must not hide the first body's, where a link names that. */
    for (size_t c = 0; c < series->condition_count; c++)
      name = strcmp(series->conditions[c].name, name) == 0 ? "effective radius" : name;
    const ifit_range range = conditions->tally[place].range;
    const bool varies = rows && range.low < range.high;
    const size_t count = varies ? series->count : 1;
    double *values = IFIT_NEW(arena, double, count);
    if (!series->conditions)
      series->conditions = IFIT_NEW(arena, ifit_condition_values, IFIT_CONDITION_PLACES);
    if (!values || !series->conditions)
      return;
    for (size_t i = 0; i < count; i++)
      values[i] = varies ? rows[i]->of[place] : range.low;
    series->conditions[series->condition_count++] =
        (ifit_condition_values){ifit_arena_printf(arena, "%s", name), count, values};
  }
}

ifit_contact ifit_contact_for(const ifit_contact *contact, const ifit_conditions *conditions,
                              double mass) {
  const ifit_contact plain = ifit_contact_under(contact, conditions->of);
  const double radius = conditions->of[IFIT_AT_RADIUS];
  if (plain.radius == 0 || radius == 0 || radius == plain.radius)
    return plain;
  if (mass > 0)
    return ifit_contact_resized(&plain, mass, radius);
  ifit_contact scaled =
      ifit_contact_resized(&plain, plain.mass * pow(radius / plain.radius, 3), radius);
  scaled.mass = plain.mass;
  return scaled;
}
