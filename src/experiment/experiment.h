/* An experiment: measurements, and how far a law is from them. */
#ifndef IFIT_EXPERIMENT_EXPERIMENT_H
#define IFIT_EXPERIMENT_EXPERIMENT_H

#include "core/group.h"
#include "experiment/conditions.h"
#include "experiment/description.h"
#include "experiment/settings.h"
#include "table/expectation.h"
#include "table/table.h"

#include <stdint.h>

/* Searches spend most of their time on cheaper versions of the data. */
typedef enum {
  IFIT_ROUGH, /* a few averaged points: enough to tell the basins apart */
  IFIT_FINE,  /* close to exact, at a bounded cost */
  IFIT_EXACT,
  IFIT_FIDELITY_COUNT
} ifit_fidelity;

enum { IFIT_MAX_GROUPS = 4, IFIT_MAX_CONTACTS = 10 };

/* The residuals at one fidelity. A `floor` here is the scatter that averaging hid. */
typedef struct {
  int group_count;
  ifit_group groups[IFIT_MAX_GROUPS];
  size_t residual_count, scratch_size;
  bool thinned; /* its rows are a sample and not averages, so it misses what lies between */
} ifit_layout;

/* Sums over the measurements, from which the scales of the search follow. */
typedef struct {
  double speeds, log_speed;
  double times, log_time; /* of estimates of T_c */
  double pressing_time;   /* the shortest in which a push or friction changes the speed by itself */
  double pace;            /* an imposed speed over the hinted one; 1 for impacts, 0 if not known */
} ifit_hints;

/* A number that belongs to one experiment and is fitted along with the law, such as the onset of a
 * pulse. It is in SI. Its prior is flat within `range`, or normal about `start` if `prior_sd` is
 * above 0. */
typedef struct {
  const char *name, *unit;
  double start;
  ifit_range range;
  double scale; /* a large change */
  double prior_sd;
  /* The kind can find its best value for any law, far quicker than a solver could. */
  bool eliminable;
  bool of_rig;
  /* Unknowns of several experiments are one number if they have the same tag above 0. */
  int tag;
} ifit_unknown;

typedef struct ifit_kind ifit_kind;

/* The record of an experiment whose residuals the user has had filtered, without that filter. */
typedef struct {
  size_t points;
  ifit_layout layout[IFIT_FIDELITY_COUNT];
  void *data;
} ifit_raw_record;

typedef struct {
  const ifit_kind *kind;
  const char *name;
  ifit_setup setup;
  double mass;      /* effective, of the first impact; 0 if the experiment is per kilogram */
  bool found_mass2; /* the record gave the setup's second mass, and not the user */
  double radius;    /* effective, of the first impact; 0 if not known */
  double weight;
  bool validates;
  size_t points;
  ifit_hints hints;
  int unknown_count;
  const ifit_unknown *unknowns; /* the kind's own, and then the rig's */
  ifit_record_rig rig;          /* `load` finds the user's terms there, and adds its offers */
  ifit_layout layout[IFIT_FIDELITY_COUNT];
  void *data;                 /* the kind's own */
  const ifit_raw_record *raw; /* or NULL */
  ifit_experiment_conditions conditions;
  ifit_arena arena;
} ifit_experiment;

/* Residuals for up to IFIT_MAX_CONTACTS laws at once: those of contact i go to rows + i * stride.
 */
typedef struct {
  ifit_fidelity fidelity;
  ifit_accuracy accuracy;
  const ifit_contact *contacts;
  int count;
  double *rows;
  size_t stride;
  void *scratch;
  /* The experiment's own unknowns: `unknown_count` values for each contact in turn. NaN asks the
   * kind to eliminate that one, and so does NULL for all. */
  const double *unknowns;
  double *eliminated; /* if not NULL, receives the values that were used, in the same order */
  /* If not NULL, one entry a contact, which starts as 0. A kind that divides its residuals by
   * deviations that depend on the law sets it to the sum of their logarithms, for a density. */
  double *log_deviations;
} ifit_request;

/* What loading an experiment works from. */
typedef struct {
  const ifit_table *table;
  const ifit_experiment_settings *settings;
  bool robust; /* averages must resist outliers */
  ifit_warnings *warnings;
  struct ifit_survey *survey; /* receives what the record holds, for inspect; or NULL */
  const ifit_condition_sources *conditions; /* that links name; or NULL */
} ifit_source;

/* A set of columns is a sum of these bits. */
#define IFIT_COLUMN_BIT(column) (UINT64_C(1) << (column))

/* How a kind is recognised; catalogue.c applies it. Where the user names the kind, only `columns`
 * counts. */
typedef struct {
  uint64_t columns[2]; /* it needs one column from each set that is not empty */
  int precedence;      /* of several kinds that would do, the highest is chosen; no two are equal */
  uint64_t barred_by_columns; /* any of these rules it out */
  unsigned barred_by_cues;    /* and so does any of these settings */
  unsigned needs_cues;
  /* Optional. Looks at the values, where the names of the columns leave a doubt. */
  bool (*suits_values)(const ifit_table *table);
  unsigned settled_by_cues; /* any of these removes that doubt */
} ifit_recognition;

struct ifit_kind {
  const char *name;
  const char *title; /* as a heading: "A table of impacts" */
  /* Its durations follow from the fit even where the samples are too sparse to show them. */
  bool infers_durations;
  /* It sees no force, so to it a heavier body is a weaker law, and it need not model the mass. */
  bool sees_only_motion;
  bool picks_impacts; /* it obeys --impact */
  /* Its rows may differ in their conditions, so it calls ifit_contact_for itself. Any other kind is
   * given the plain law under the experiment's conditions. */
  bool conditions_by_row;
  const char *needs; /* completes "this kind needs" */
  ifit_recognition recognition;
  ifit_expectation expects; /* of the columns, where the user names this kind */
  bool (*load)(ifit_experiment *experiment, const ifit_source *source, ifit_error *error);
  void (*residuals)(const ifit_experiment *experiment, const ifit_request *request);
  /* Optional. Widens the errors by what depends on the fit, given each group's noise level. False
   * if nothing does. */
  bool (*reweigh)(ifit_experiment *experiment, const ifit_contact *contact, const double *noise);
  /* Optional, for kinds with one residual an impact. Writes the speed behind each residual, or NaN
   * for one that is no measurement. */
  void (*speeds)(const ifit_experiment *experiment, ifit_fidelity fidelity, double *speeds);
  /* An unknown that was not eliminated has its fitted value in `start`.
   * Completes a description that has the setup's loading. A failed allocation from `arena` need
   * only show there. */
  bool (*describe)(const ifit_experiment *experiment, const ifit_contact *contact,
                   ifit_description *description, ifit_arena *arena, ifit_warnings *warnings,
                   ifit_error *error);
  /* Optional, where that is much quicker. The same series, with only the `curve` of each. */
  void (*curves)(const ifit_experiment *experiment, const ifit_contact *contact,
                 ifit_description *description, ifit_arena *arena);
};

/* `experiment` starts as {0}, but for what its arena may hold. Free that afterwards, even if this
 * fails. */
bool ifit_experiment_load(ifit_experiment *experiment, const ifit_kind *kind,
                          const ifit_source *source, ifit_error *error);

/* Lists the rig's free quantities after the kind's own unknowns, in place of any listed before.
 * False if memory runs out. */
bool ifit_experiment_declare_rig(ifit_experiment *experiment, ifit_arena *arena);

/* The rig for one contact of a request. Without a request, or where that gives no value, each
 * unknown is at its `start`: in a `describe`, that is its fitted value. */
ifit_rig_values ifit_requested_rig(const ifit_experiment *experiment, const ifit_request *request,
                                   int contact);

/* The kind's `residuals`, under the experiment's conditions, and under the rig's mass if the kind
 * sees only motion. */
void ifit_experiment_residuals(const ifit_experiment *experiment, const ifit_request *request);

/* The kind's `reweigh`, if it has one, under the experiment's conditions. */
bool ifit_experiment_reweigh(ifit_experiment *experiment, const ifit_contact *contact,
                             const double *noise);

/* Makes its residuals those of its raw record, if it has one. It is still described as filtered. */
void ifit_experiment_unfilter(ifit_experiment *experiment);

/* Sets the experiment beside a law. What the description points to comes from `arena`, so that it
 * outlasts the experiment. `warnings` and `error` may be NULL. */
bool ifit_experiment_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                              ifit_description *description, ifit_arena *arena,
                              ifit_warnings *warnings, ifit_error *error);

/* The same series in the same order, of which only each one's `curve` need be filled in. */
bool ifit_experiment_curves(const ifit_experiment *experiment, const ifit_contact *contact,
                            ifit_description *description, ifit_arena *arena);

/* Whether it is fitted, and is no table of impacts. */
bool ifit_is_fitted_record(const ifit_experiment *experiment);

void ifit_hint_impact(ifit_hints *hints, double speed, double mass, const ifit_loading *loading);

/* Notes what a measured output says about the time scale. */
void ifit_hint_output(ifit_hints *hints, ifit_output output, double value, double speed,
                      double mass);

/* For the numbers that a result reports. */
extern const ifit_accuracy ifit_reporting_accuracy;

#endif
