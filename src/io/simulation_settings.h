/* The settings of `simulate`, and of the calls that make a model. */
#ifndef IFIT_IO_SIMULATION_SETTINGS_H
#define IFIT_IO_SIMULATION_SETTINGS_H

#include "core/list.h"
#include "io/options.h"
#include "result/model.h"
#include "result/result.h"

typedef enum {
  IFIT_BANDS_OFF,
  IFIT_BANDS_ON,
  IFIT_BANDS_FOR_NEW,
  IFIT_BANDS_IF_KNOWN
} ifit_band_choice;

/* Starts as {0}. */
typedef struct {
  ifit_result *source;        /* that was read for --from, or NULL */
  const ifit_result *result;  /* that one or the caller's, under the given conditions; or NULL */
  const ifit_fit_result *fit; /* that the law was taken from, or NULL */
  ifit_model *model;
  bool changed;    /* by --set, so that the fit's bands do not hold */
  bool any_mass;   /* the fit had no mass, and one was given */
  bool spans_laws; /* it is a comparison's leader, and --model did not pick it */
  ifit_list speeds;
  ifit_band_choice bands;
  ifit_listener listener;
  ifit_arena arena;
} ifit_simulation;

/* Makes the model: from `result` if that is given, else from --from, else from the options alone.
 * Free the simulation afterwards, even if this fails. */
bool ifit_read_simulation_model(ifit_simulation *simulation, const ifit_result *result,
                                const ifit_options *options, ifit_error *error);

/* The same without a result, and then --bands, and the speeds unless the simulation has them. */
bool ifit_read_simulation(ifit_simulation *simulation, const ifit_options *options,
                          ifit_error *error);

void ifit_simulation_free(ifit_simulation *simulation);

#endif
