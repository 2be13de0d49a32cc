/* The kind `impacts`: a table with one row an impact. */
#ifndef IFIT_EXPERIMENT_IMPACTS_IMPACTS_H
#define IFIT_EXPERIMENT_IMPACTS_IMPACTS_H

#include "experiment/experiment.h"

#include <math.h>

/* The conditions of an impact. The rest of its loading is the experiment's. */
typedef struct {
  double mass; /* effective; 0 if per kilogram */
  double acceleration, speed;
  bool by_height; /* cor comes from a height, which counts from the level of first touch */
  const ifit_conditions *own; /* NULL where all rows have the experiment's */
} impact_conditions;

/* How a measurement was rounded. */
typedef struct {
  double step;  /* in the output's unit; 0 if none is known */
  double steps; /* the cell that it came from, over that cell's own step */
} impact_reading;

/* A row, with heights and rebound speeds turned into speeds and cor. NaN is unmeasured. */
typedef struct {
  impact_conditions conditions;
  double speed_sd, value[IFIT_OUTPUT_COUNT], sd[IFIT_OUTPUT_COUNT];
  size_t line, table_row;
  impact_reading reading[IFIT_OUTPUT_COUNT];
  double shared_sd[IFIT_OUTPUT_COUNT]; /* stands for the error that it shares with equal rows */
} impact_row;

/* The deviation by which a measurement is weighted. */
static inline double ifit_impact_deviation(const impact_row *row, ifit_output output) {
  const double own = row->sd[output], shared = row->shared_sd[output];
  return shared > 0 ? hypot(own, shared) : own;
}

/* A column that the fit does not use, or one word of it, at evenly spaced rows. */
typedef struct {
  size_t column;
  const char *header, *word;
  const double *values;
} impact_cause;

/* The measurements of one output. */
typedef struct {
  size_t count;
  size_t *place; /* among the set's conditions */
  double *measured, *weight;
  double scatter; /* that averaging hid */
} impact_series;

/* A cubic through four neighbouring nodes. */
typedef struct {
  size_t first;
  double weight[4];
} impact_stencil;

/* A sum of smooth functions, one for each node, that goes through the outputs at the nodes. */
typedef struct {
  size_t count;
  impact_conditions *nodes;
  double *at_nodes;  /* the functions there: a row for each node, which is 0 beyond the diagonal */
  double *functions; /* a row for each, of its values at the set's conditions */
} impact_surface;

/* The table at one fidelity. */
typedef struct {
  size_t count;
  impact_conditions *conditions; /* distinct */
  impact_series series[IFIT_OUTPUT_COUNT];
  /* The impacts to integrate: the conditions themselves, or with stencils a grid of speeds. There
   * are none if the surface must serve for every law; a fit checks its optimum on the exact set. */
  size_t node_count;
  impact_conditions *nodes;
  impact_stencil *stencils; /* one for each of `conditions`, or NULL */
  impact_surface surface; /* if it has nodes, they serve instead for a law that is smooth enough */
} impact_set;

typedef struct {
  size_t row_count;
  impact_row *rows;
  bool has_sd[IFIT_OUTPUT_COUNT];
  double coarse_step[IFIT_OUTPUT_COUNT]; /* of rounding that set the rows' deviations; else 0 */
  double least_noise[IFIT_OUTPUT_COUNT];
  bool robust; /* the loss is */
  bool speeds_from_heights;
  ifit_condition_tally tallies[IFIT_CONDITION_PLACES];
  size_t cause_count;
  impact_cause *causes;
  impact_set sets[IFIT_FIDELITY_COUNT];
} impacts;

#endif
