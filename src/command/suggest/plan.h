/* A suggestion while it is worked out. forecast.c and proposals.c fill it in, in that order. */
#ifndef IFIT_COMMAND_SUGGEST_PLAN_H
#define IFIT_COMMAND_SUGGEST_PLAN_H

#include "command/suggest/local_law.h"
#include "command/suggest/rig.h"

/* What each law predicts at one speed. The gradients of all but cor are those of logarithms. */
typedef struct {
  double speed;
  double value[2][IFIT_OUTPUT_COUNT];
  double *gradient[2][IFIT_OUTPUT_COUNT];
} ifit_forecast;

/* Impacts to measure, and what they are expected to bring. */
typedef struct {
  size_t chosen[IFIT_MOST_PLANNED]; /* forecasts, ascending */
  ifit_posterior after[2];
  /* To narrow: the intervals' widths as a share of the present ones, in the geometric mean. To
   * separate: the mean rise in chi-squared of the wrong law. */
  double effect;
} ifit_proposal;

typedef struct {
  int law_count;    /* two, to separate them */
  bool inseparable; /* there is a second law, and no impact would tell it from the first */
  ifit_local_law laws[2];
  ifit_free_parameters parameters; /* of the first law */
  ifit_rig rig;

  size_t forecast_count; /* the rig's speeds at which the bodies separate */
  ifit_forecast *forecasts;

  ifit_proposal best, even;
  /* The best effect if the rig also measured a quantity, or NaN if it does. */
  double effect_with[IFIT_OUTPUT_COUNT];
} ifit_plan;

#endif
