/* Checks that the units which a table leaves unsaid give plausible numbers, and finds the units
 * that would. */
#ifndef IFIT_EXPERIMENT_PLAUSIBLE_H
#define IFIT_EXPERIMENT_PLAUSIBLE_H

#include "core/warnings.h"
#include "experiment/settings.h"
#include "table/table.h"

#define IFIT_ASSUMED_UNITS "assumed-units"

/* A number that follows from some columns, in proportion to a power of each. */
typedef struct {
  const char *words; /* completes "That gives", before the value: "a contact that lasts" */
  double value;
  const char *unit;
  ifit_range usual;
  struct {
    ifit_column column;
    double power; /* 0 ends the list */
  } made_of[3];
} ifit_measure;

/* An impact's duration and its speed. */
extern const ifit_range ifit_usual_durations, ifit_usual_speeds;

enum { IFIT_MOST_OWN_MEASURES = 3 };

/* Judges a kind's own measures together with those that any table has. If one is implausible and
 * depends on an assumed unit, adds sentences that say so and how to state the units, and returns
 * true. */
bool ifit_doubt_units(const ifit_table *table, const ifit_experiment_settings *settings,
                      const ifit_measure *own, size_t count, ifit_text *text);

/* The same as a warning, unless the table has drawn one. */
void ifit_warn_of_units(const ifit_table *table, const ifit_experiment_settings *settings,
                        const ifit_measure *own, size_t count, ifit_warnings *warnings);

#endif
