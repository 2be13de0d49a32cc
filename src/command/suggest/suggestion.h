/* What to measure next, worked out from a result alone. */
#ifndef IFIT_COMMAND_SUGGEST_SUGGESTION_H
#define IFIT_COMMAND_SUGGEST_SUGGESTION_H

#include "core/list.h"
#include "infer/design.h"
#include "result/json_result.h"

/* A fitted law, and the laws a small step from it in each coordinate of the search. */
typedef struct {
  const json_t *fit;
  ifit_contact contact, moved[IFIT_MAX_DIMENSION];
  double steps[IFIT_MAX_DIMENSION];
  ifit_belief belief;
} ifit_local_law;

/* How well one quantity can be measured. */
typedef struct {
  bool used;
  double noise;
  bool relative; /* the noise is a share of the value */
  bool assumed;  /* neither the result nor the user gave it */
} ifit_sensor;

typedef struct {
  ifit_list speeds; /* ascending */
  ifit_range measured;
  ifit_sensor sensors[IFIT_OUTPUT_COUNT];
  double mass; /* effective */
  ifit_loading loading;
  long long count;
} ifit_rig;

/* What the laws predict at one speed. The slopes of all but cor are those of logarithms. */
typedef struct {
  double speed;
  double value[2][IFIT_OUTPUT_COUNT];
  ifit_point slopes[2][IFIT_OUTPUT_COUNT];
} ifit_forecast;

/* A parameter that the measurements should narrow. */
typedef struct {
  const char *name;
  bool undetermined;
} ifit_target;

enum { IFIT_MOST_TARGETS = IFIT_FORM_COUNT * IFIT_MAX_PARAMETERS };

typedef struct {
  const ifit_options *options;
  int law_count;    /* two, to separate them */
  bool inseparable; /* a second law was read, and no impact would tell it from the first */
  ifit_local_law laws[2];
  ifit_rig rig;
  bool lacks_time; /* the data are restitution alone, and leave the stiffness open */

  size_t forecast_count; /* the speeds at which the bodies separate */
  ifit_forecast *forecasts;
  int target_count;
  ifit_target targets[IFIT_MOST_TARGETS];
  ifit_point target_slopes[IFIT_MOST_TARGETS];

  ifit_warnings *warnings;
  ifit_arena arena;
} ifit_adviser;

/* local.c. Reads a fit's `inference.local`. */
bool ifit_local_law_read(const ifit_adviser *a, const json_t *fit, ifit_local_law *law,
                         ifit_error *error);

/* Lists the first law's free parameters, and predicts the rig's impacts. */
void ifit_adviser_aim(ifit_adviser *a);
bool ifit_adviser_forecast(ifit_adviser *a, ifit_error *error);

/* rig.c. Takes the rig from the options, and what they leave out from the first law's result. */
bool ifit_adviser_equip(ifit_adviser *a, ifit_error *error);

/* loading.c. The rig's mass and loading. */
bool ifit_adviser_load(ifit_adviser *a, ifit_error *error);

/* Impacts to measure, and what they are expected to bring. */
typedef struct {
  size_t chosen[IFIT_MOST_PLANNED]; /* forecasts, ascending */
  ifit_belief after[2];
  /* To narrow: the intervals' widths as a share of the present ones, in the geometric mean. To
   * separate: the mean rise in chi-squared of the wrong law. */
  double effect;
} ifit_proposal;

typedef struct {
  ifit_proposal best, even;
  /* The effect if the rig also measured a quantity, or NaN if it does. */
  double effect_with[IFIT_OUTPUT_COUNT];
} ifit_proposals;

/* proposals.c */
bool ifit_adviser_propose(ifit_adviser *a, ifit_proposals *proposals, ifit_error *error);

/* advice.c. Returns plain sentences on the proposals, and adds the warnings about them. */
json_t *ifit_adviser_advise(const ifit_adviser *a, const ifit_proposals *proposals);

/* The law's label in a comparison, or else its name. */
const char *ifit_local_law_label(const ifit_local_law *law);

/* Whether the fit knows nothing of a speed. */
bool ifit_rig_is_outside(const ifit_rig *rig, double speed);

/* suggest.c. docs/suggest.md describes the JSON. */
json_t *ifit_suggestion(const ifit_result *result, const ifit_options *options, ifit_error *error);

/* States that a key of the result cannot be used. Returns false. */
bool ifit_result_damaged(const char *key, ifit_error *error);

/* Reads an array of exactly `count` numbers. */
bool ifit_read_numbers(const json_t *array, size_t count, double *numbers);

#endif
