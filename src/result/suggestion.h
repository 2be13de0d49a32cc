/* What `suggest` gives: the impacts to measure next, and what they should bring. docs/suggest.md
 * says what each member means to a user. All numbers are SI. */
#ifndef IFIT_RESULT_SUGGESTION_H
#define IFIT_RESULT_SUGGESTION_H

#include "core/list.h"
#include "core/warnings.h"
#include "experiment/description.h"

typedef enum {
  IFIT_NARROW,  /* the intervals of one law's parameters */
  IFIT_SEPARATE /* two laws */
} ifit_goal;

typedef struct {
  const char *name, *unit;
  double noise;
  bool relative; /* the noise is a share of the value */
} ifit_measured_quantity;

typedef struct {
  const char *quantity;
  ifit_list values; /* one for each law; NaN where the data cannot tell */
} ifit_predicted_quantity;

typedef struct {
  double speed;
  size_t repeats;
  size_t quantity_count;
  ifit_predicted_quantity *predicted;
  bool outside; /* the speeds that were fitted */
} ifit_suggested_impact;

/* The widths of the intervals, as shares of the present ones. */
typedef struct {
  double mean; /* geometric */
  size_t count;
  ifit_named_value *widths; /* by parameter */
} ifit_narrowing;

/* The rise in each law's chi-squared, if the other is right. */
typedef struct {
  double mean;
  ifit_list rises;
} ifit_separation;

/* The one that does not serve the goal is NULL. */
typedef struct {
  ifit_narrowing *narrowing;
  ifit_separation *separation;
} ifit_expected_gain;

typedef struct {
  ifit_goal goal;
  size_t law_count;
  const char **laws; /* labels */

  /* The rig. */
  size_t count; /* of impacts, with repeats */
  size_t quantity_count;
  ifit_measured_quantity *quantities;
  double mass; /* effective */
  ifit_loading loading;

  size_t impact_count;            /* at least 1 */
  ifit_suggested_impact *impacts; /* by ascending speed */
  ifit_expected_gain expected, evenly_spread;
  size_t addition_count;
  ifit_named_value *additions; /* the mean gain if the rig also measured that quantity */
  size_t advice_count;
  const char **advice; /* sentences */
  ifit_warnings warnings;
} ifit_suggestion;

#endif
