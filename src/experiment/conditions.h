/* What the contact depends on besides the law: the bodies' size, and the conditions that links
 * name. Each is a column of the data, or a constant of the experiment. */
#ifndef IFIT_EXPERIMENT_CONDITIONS_H
#define IFIT_EXPERIMENT_CONDITIONS_H

#include "core/warnings.h"
#include "experiment/description.h"
#include "experiment/setup.h"
#include "law/link/set.h"
#include "table/table.h"

/* The radius comes after the links' conditions. It is the effective one, or 0 if none is known. */
enum { IFIT_AT_RADIUS = IFIT_MAX_CONDITIONS, IFIT_CONDITION_PLACES };

typedef struct {
  double of[IFIT_CONDITION_PLACES];
} ifit_conditions;

/* Where one of them comes from. */
typedef struct {
  const char *name, *unit; /* the name is NULL for a place that is not in use */
  const double *column;    /* a value for each row of the table; or NULL, and then the constant */
  double constant;
  ifit_column meaning; /* of the column; IFIT_COL_COUNT if it has none */
} ifit_condition_source;

/* It lasts as long as the experiment. */
typedef struct {
  ifit_condition_source of[IFIT_CONDITION_PLACES];
  const char *columns; /* the names of the table's, for messages; or NULL */
} ifit_condition_sources;

/* The values that one of them took. Starts as {0}. */
typedef struct {
  ifit_range range;
  double count, sum, sum_of_logs;
} ifit_condition_tally;

typedef struct {
  ifit_condition_sources sources;
  ifit_condition_tally tally[IFIT_CONDITION_PLACES];
  ifit_conditions typical; /* each one's mean, by ifit_typical_condition */
} ifit_experiment_conditions;

void ifit_count_condition(ifit_condition_tally *tally, double value);
void ifit_join_tallies(ifit_condition_tally *tally, const ifit_condition_tally *other);

/* The geometric mean of values that are all above 0, and else the arithmetic one. */
double ifit_typical_condition(const ifit_condition_tally *tally);

/* The first body's radius in each row, from a column of radii or of diameters, or else the setup's.
 */
bool ifit_size_source(const ifit_table *table, const ifit_setup *setup, ifit_arena *arena,
                      ifit_condition_source *source, ifit_error *error);

/* Starts from what the links name, which may be NULL, and adds the radius. With `by_row`, each row
 * is an impact, which ifit_conditions_take must then be given. Otherwise the table is one record,
 * whose conditions are the means of its columns. */
bool ifit_conditions_open(ifit_experiment_conditions *conditions,
                          const ifit_condition_sources *named, const ifit_table *table,
                          const ifit_setup *setup, bool by_row, ifit_arena *arena,
                          ifit_warnings *warnings, ifit_error *error);

/* Counts a row that is used, and gives its conditions. It rejects an empty cell. */
bool ifit_conditions_take(ifit_experiment_conditions *conditions, const ifit_table *table,
                          size_t row, ifit_conditions *taken, ifit_error *error);

/* Whether any is a column, so that rows may differ. */
bool ifit_conditions_by_row(const ifit_experiment_conditions *conditions);

/* Gives a series its conditions. `rows` has those of each measurement, or is NULL. */
void ifit_list_conditions(const ifit_experiment_conditions *conditions,
                          const ifit_conditions *const *rows, ifit_data_series *series,
                          ifit_arena *arena);

/* The plain law between bodies of this effective mass, under these conditions. A contact of another
 * size gets that mass, and one of the same size keeps its own. Where the mass is 0, for data that
 * are per kilogram, it goes with the cube of the radius. */
ifit_contact ifit_contact_for(const ifit_contact *contact, const ifit_conditions *conditions,
                              double mass);

#endif
