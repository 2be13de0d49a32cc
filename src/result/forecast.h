/* A model's impacts at a list of speeds, and how far the fit behind it vouches for them. */
#ifndef IFIT_RESULT_FORECAST_H
#define IFIT_RESULT_FORECAST_H

#include "core/list.h"
#include "infer/bands.h"
#include "result/model.h"

/* The band of each output of one impact. An open end is infinite. */
typedef struct {
  ifit_range of[IFIT_OUTPUT_COUNT];
} ifit_impact_band;

typedef struct {
  const ifit_model *model;
  ifit_list speeds;
  ifit_impact *impacts;    /* one a speed */
  ifit_impact_band *bands; /* one a speed, or NULL */
} ifit_impact_table;

/* The fit's spread as laws for the model's bodies. `any_mass` says that the fit had no mass, so
 * that its base parameters hold for the model's. False if the fit has no spread. */
bool ifit_model_spread(const ifit_model *model, const ifit_fit_result *fit, bool any_mass,
                       ifit_spread *spread);

/* Gives a table that has its impacts their bands. False if memory runs out. */
bool ifit_add_bands(ifit_impact_table *table, const ifit_spread *spread, ifit_arena *arena);

/* Tells the model's warning handler of speeds that the fit's data did not reach. */
void ifit_warn_beyond_data(const ifit_model *model, const ifit_fit_result *fit, ifit_list speeds);

#endif
