/* The kind `impacts`: a table with one row an impact. */
#ifndef IFIT_EXPERIMENT_IMPACTS_IMPACTS_H
#define IFIT_EXPERIMENT_IMPACTS_IMPACTS_H

#include "experiment/experiment.h"

/* The conditions of an impact. The rest of its loading is the experiment's. */
typedef struct {
  double mass; /* effective; 0 if per kilogram */
  double acceleration, speed;
} impact_conditions;

/* A row, with heights and rebound speeds turned into speeds and cor. NaN is unmeasured. */
typedef struct {
  impact_conditions conditions;
  double speed_sd, value[IFIT_OUTPUT_COUNT], sd[IFIT_OUTPUT_COUNT];
  size_t line;
} impact_row;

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

/* The table at one fidelity. */
typedef struct {
  size_t count;
  impact_conditions *conditions; /* distinct */
  impact_series series[IFIT_OUTPUT_COUNT];
  /* The impacts to integrate: the conditions themselves, or with stencils a grid of speeds. */
  size_t node_count;
  impact_conditions *nodes;
  impact_stencil *stencils; /* one for each of `conditions`, or NULL */
} impact_set;

typedef struct {
  size_t row_count;
  impact_row *rows;
  bool has_sd[IFIT_OUTPUT_COUNT];
  impact_set sets[IFIT_FIDELITY_COUNT];
} impacts;

#endif
