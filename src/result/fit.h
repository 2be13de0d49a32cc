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
#include "result/links.h"
#include "result/phrase.h"
#include "result/quality.h"
#include "result/region.h"
#include "result/specimens.h"
#include "solve/search.h"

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

/* Each experiment's file from where the fit was run, as ifit_path_as_text spells it. There are none
 * for columns in memory, or in a result of release 0.1.0. */
typedef struct {
  size_t count;
  const char **items;
} ifit_typed_paths;

typedef struct {
  const char *file;
  const char *sha256;    /* NULL for data that came from no regular file */
  const ifit_kind *kind; /* NULL only if it was trimmed away */
  bool validates;        /* it was predicted, and not fitted */
  const char *specimen;  /* its label; else NULL or "" */
  bool continues;        /* it is another specimen's rows of an earlier experiment's table */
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

/* The simplest law that fits as well as one whose parameters are mostly undetermined. */
typedef struct {
  const char *model;
  size_t free_parameters;
  const char *command; /* that fits it to the same data */
} ifit_simpler_law;

typedef struct {
  const char *release; /* of the impactfit that made it */
  const char *title;
  bool unfinished;
  const char *model;
  const ifit_law *typed_law; /* if the law came from a user's equations, else NULL */
  bool own_law;              /* it was a program's C function */
  double mass, mass2;        /* the second is NaN for one body */
  bool per_kilogram;
  double radius, radius2; /* NaN without a size; the second also against a flat surface */
  /* By ifit_form. The physical ones include the gauge, if that is not 1. */
  ifit_parameter_list parameters[IFIT_FORM_COUNT];
  ifit_parameter_list material; /* its constants; none without a radius */
  ifit_links_result links;
  ifit_specimens_result specimens;
  ifit_search_result search;
  ifit_method uncertainty;
  double level; /* of its intervals and bands, such as 0.95 */
  size_t seed;
  ifit_typed_settings settings;
  ifit_typed_paths paths;
  ifit_warnings warnings;
  ifit_inference_result inference;
  size_t experiment_count;
  ifit_experiment_result *experiments;
  ifit_simpler_law *simpler; /* or NULL */
  ifit_place_result *place;  /* NULL outside a comparison */

  /* These follow from the rest, and are worked out afresh for a stored result. */
  ifit_grade quality;                    /* by the worst quantity that was fitted */
  ifit_sentences verdict;                /* set by ifit_result_complete */
  ifit_parameter_result *sticking_speed; /* likewise; NULL for a law that has none */
} ifit_fit_result;

/* The fit's law; NULL if it is a program's own, or unknown. */
const ifit_law *ifit_fit_law(const ifit_fit_result *fit);

/* The item of that name, or NULL. */
const ifit_parameter_result *ifit_parameter_in(const ifit_parameter_list *list, const char *name);

/* The physical or else the base parameter, or else the material constant, of that name, or NULL. */
const ifit_parameter_result *ifit_fit_parameter(const ifit_fit_result *fit, const char *name);

/* The value of one of the law's parameters, or NaN if the fit lacks it. */
double ifit_fit_value(const ifit_fit_result *fit, const ifit_law *law, int slot, ifit_form form);

/* The slowest and the fastest impact that was fitted; from infinity to 0 if there is none. */
ifit_range ifit_fit_speeds(const ifit_fit_result *fit);

#endif
