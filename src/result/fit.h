/* One law fitted to a study. docs/results.md says what each member means to a user.
 *
 * All numbers are SI, and one that is not known is NaN. A stored fit may have been trimmed to its
 * law: its texts are then "" and its lists empty. */
#ifndef IFIT_RESULT_FIT_H
#define IFIT_RESULT_FIT_H

#include "core/list.h"
#include "core/warnings.h"
#include "experiment/experiment.h"
#include "infer/estimate.h"
#include "solve/search.h"

/* A parameter, or a combination of parameters. */
typedef struct {
  const char *name, *unit;
  ifit_estimate estimate;
} ifit_parameter_result;

typedef struct {
  size_t count;
  ifit_parameter_result *items;
} ifit_parameter_list;

/* A setting as it was typed. It is kept to be shown and repeated, and is never parsed again. */
typedef struct {
  const char *key;
  const char *name; /* of an entry in a map, else "" */
  const char *value;
  bool listed; /* it is an item of a list */
} ifit_typed_setting;

typedef struct {
  size_t count;
  ifit_typed_setting *items;
} ifit_typed_settings;

typedef struct {
  const char *file;
  const char *sha256;    /* NULL for data that came from no regular file */
  const ifit_kind *kind; /* NULL only if it was trimmed away */
  bool validates;        /* it was predicted, and not fitted */
  double weight;
  size_t points;
  double mass;     /* effective; 1 where none was given */
  double diameter; /* that was given for air drag, or 0 */
  ifit_typed_settings settings;
  ifit_description description;
  double **residuals; /* of each series: measured less fitted */
} ifit_experiment_result;

typedef struct {
  ifit_solver solver;
  ifit_loss loss;
  size_t evaluations, starts;
  size_t reached; /* the starts that ended within the confidence region; 0 if not known */
  double cost;
  bool converged;
} ifit_search_result;

/* A sentence on what the data do or do not determine. */
typedef struct {
  bool determined;
  const char *message;
} ifit_finding;

/* Another optimum, and how much higher chi-squared is there. */
typedef struct {
  double rise;
  size_t count;
  ifit_named_value *parameters; /* physical */
} ifit_other_optimum;

/* The rise in chi-squared as one parameter is moved and the others are fitted again. */
typedef struct {
  const char *name;
  size_t count;
  double *value, *rise;
} ifit_profile_result;

/* A square matrix over the free physical parameters. A stored row may have any length. */
typedef struct {
  size_t count;
  const char **names;
  ifit_list *rows;
  double *values; /* the rows one after another, each made `count` long with NaN */
} ifit_parameter_matrix;

/* The fit to second order: a step along each search coordinate, the base parameters that it leads
 * to, and Fisher's information in those coordinates. `room` may be NULL. */
typedef struct {
  size_t count;
  double *steps, *room;
  ifit_list *laws, *information;
} ifit_local_result;

/* One end of a principal axis of the confidence region, as infer/bands.h uses it. */
typedef struct {
  double scale;
  ifit_list law; /* base parameters */
} ifit_axis_end;

/* The confidence region. */
typedef struct {
  double threshold; /* the rise in chi-squared at the end of an interval */
  size_t finding_count, optimum_count, profile_count, axis_end_count, edge_count;
  ifit_finding *findings;
  ifit_parameter_list combinations;
  ifit_other_optimum *optima;
  ifit_profile_result *profiles;
  ifit_parameter_matrix *correlation, *covariance; /* in the linear view; or NULL */
  ifit_local_result *local;                        /* or NULL */
  ifit_axis_end *axis_ends;                        /* NULL if no laws for bands are stored */
  ifit_list *edge;                                 /* laws on its edge, as base parameters */
} ifit_region_result;

typedef struct {
  ifit_range speeds; /* of the fitted impacts; both ends are infinite if there are none */
  double reference_speed;
  ifit_region_result *region; /* NULL without intervals */
} ifit_inference_result;

/* A fit's place in a comparison. */
typedef struct {
  const char *label;
  double aicc, delta_aicc, bic, cv_error;
  size_t free_parameters;
  bool tied;
} ifit_place_result;

typedef struct {
  const char *release; /* of the impactfit that made it */
  const char *title;
  bool unfinished;
  const char *model;
  double mass, mass2; /* the second is NaN for one body */
  bool per_kilogram;
  /* By ifit_form. The physical ones include the gauge, if that is not 1. */
  ifit_parameter_list parameters[IFIT_FORM_COUNT];
  ifit_search_result search;
  ifit_method uncertainty;
  size_t seed;
  ifit_typed_settings settings;
  ifit_warnings warnings;
  ifit_inference_result inference;
  size_t experiment_count;
  ifit_experiment_result *experiments;
  ifit_place_result *place; /* NULL outside a comparison */
} ifit_fit_result;

/* The item of that name, or NULL. */
const ifit_parameter_result *ifit_parameter_in(const ifit_parameter_list *list, const char *name);

/* The physical or else the base parameter of that name, or NULL. */
const ifit_parameter_result *ifit_fit_parameter(const ifit_fit_result *fit, const char *name);

/* The value of one of the law's parameters, or NaN if the fit lacks it. */
double ifit_fit_value(const ifit_fit_result *fit, const ifit_law *law, int slot, ifit_form form);

/* The slowest and the fastest impact that was fitted; from infinity to 0 if there is none. */
ifit_range ifit_fit_speeds(const ifit_fit_result *fit);

#endif
