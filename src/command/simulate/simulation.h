/* What `simulate` works from. */
#ifndef IFIT_COMMAND_SIMULATE_SIMULATION_H
#define IFIT_COMMAND_SIMULATE_SIMULATION_H

#include "command/simulate/model.h"

#include <jansson.h>

typedef struct {
  ifit_model *model;
  ifit_list speeds;
  const ifit_options *options;
  const json_t *fit; /* that the law was taken from, or NULL */
} ifit_simulation;

/* The 95% band of each output of one impact. An open end is infinite. */
typedef struct {
  ifit_range of[IFIT_OUTPUT_COUNT];
} ifit_impact_band;

/* simulate.c. JSON of the law in both its forms, and `content` under `key`. */
void ifit_write_with_law(ifit_text *text, const ifit_model *model, const char *key,
                         json_t *content);

/* trace.c */
bool ifit_write_trace(const ifit_simulation *simulation, ifit_format format, ifit_text *text,
                      ifit_error *error);

/* uncertainty/forecast.c. One band a speed, or NULL if none are wanted or stored. */
bool ifit_forecast_bands(const ifit_simulation *simulation, const ifit_impact *impacts,
                         const ifit_impact_band **bands, ifit_error *error);

/* Warns of speeds that the fit's data did not reach. */
void ifit_forecast_warn(const ifit_simulation *simulation);

#endif
