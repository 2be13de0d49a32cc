/* Each parameter's mean and spread over the inputs of a batch, gathered a row at a time. */
#ifndef IFIT_RESULT_BATCH_SPREAD_H
#define IFIT_RESULT_BATCH_SPREAD_H

#include "core/arena.h"
#include "result/parameters.h"

/* One parameter of one law, over the inputs that determine it. */
typedef struct {
  const char *model, *name, *unit;
  bool units_differ; /* as a fitted exponent makes them; `unit` is then "" */
  bool is_signed;    /* some value or interval reaches below 0 */
  size_t count;
  double mean, squares; /* the sum of squared departures from the mean */
} ifit_parameter_tally;

/* Starts as {0}. */
typedef struct {
  size_t count;
  ifit_parameter_tally *items;
} ifit_batch_spread;

/* Takes a parameter in, unless it is fixed or undetermined. Names are copied into `arena`. */
void ifit_tally_parameter(ifit_batch_spread *spread, const char *model,
                          const ifit_parameter_result *parameter, ifit_arena *arena);

/* What a tally says of the population. */
typedef struct {
  ifit_estimate mean;
  ifit_parameter_spread spread; /* the standard deviation, in the parameter's unit */
} ifit_tally_outcome;

/* The intervals are Student's and chi-squared's. False with fewer than two inputs. */
bool ifit_tally_result(const ifit_parameter_tally *tally, double level,
                       ifit_tally_outcome *outcome);

#endif
