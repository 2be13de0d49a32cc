/* A fit's confidence region, and what was learnt while it was explored. */
#ifndef IFIT_RESULT_REGION_H
#define IFIT_RESULT_REGION_H

#include "core/list.h"
#include "experiment/description.h"
#include "result/draws.h"
#include "result/parameters.h"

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

/* How far one error moves a determined parameter. */
typedef struct {
  const char *name;
  double shift, relative; /* in SI, and over the parameter's size */
  double ratio;           /* its size over the half-width of the interval */
} ifit_budget_shift;

/* An error of 1% in something that the fit took as exact. */
typedef struct {
  const char *name;
  const char *cause; /* as the subject of a sentence */
  const char *flag;  /* that states it; NULL if there is none, or it was given */
  size_t count;
  ifit_budget_shift *shifts;
} ifit_budget_line;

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
  ifit_list centre;         /* the fitted law as base parameters, to show edits; may be empty */
  ifit_axis_end *axis_ends; /* NULL if no laws for bands are stored */
  ifit_list *edge;          /* laws on its edge, as base parameters */
  size_t budget_count;
  ifit_budget_line *budget;
  ifit_draws *draws; /* or NULL */
  size_t from_prior_count;
  const char **from_prior; /* the parameters whose intervals come from a prior */
} ifit_region_result;

#endif
