/* The specimens of a fit, and the population that they come from. */
#ifndef IFIT_RESULT_SPECIMENS_H
#define IFIT_RESULT_SPECIMENS_H

#include "core/list.h"
#include "law/scaling.h"
#include "result/parameters.h"
#include "result/phrase.h"

typedef struct {
  const char *name;
  ifit_parameter_list parameters[IFIT_FORM_COUNT], material;
  size_t first_experiment, experiment_count;
} ifit_specimen_result;

typedef struct {
  ifit_sentences varied, separate; /* the names of physical parameters */
  double chance;                   /* that equal specimens would seem to differ as much; or NaN */
  double freedom;                  /* of the spreads; or NaN */
  /* Base parameters, in pairs: a new specimen at both ends of its interval, along each independent
   * way in which specimens differ. */
  size_t axis_end_count;
  ifit_list *axis_ends;
} ifit_population_result;

/* It is all 0 for a fit without groups. */
typedef struct {
  size_t count;
  ifit_specimen_result *items;
  ifit_population_result *population;
} ifit_specimens_result;

/* The specimen that an experiment measured, or NULL. */
const ifit_specimen_result *ifit_specimen_of(const ifit_specimens_result *specimens,
                                             size_t experiment);

bool ifit_specimens_scatter(const ifit_specimens_result *specimens);

/* Whether any parameter, or the physical one of that name, scatters or is separate. */
bool ifit_specimens_differ(const ifit_specimens_result *specimens);
bool ifit_differs_by_specimen(const ifit_specimens_result *specimens, const char *name);

/* "5.2%", or "0.031" for a spread that is not relative. */
const char *ifit_spread_words(ifit_arena *arena, const ifit_parameter_spread *spread, double value);

/* Adds what a verdict says of them. `physical` are the fit's parameters. */
void ifit_tell_specimens(ifit_sentences *told, const ifit_specimens_result *specimens,
                         const ifit_parameter_list *physical, ifit_arena *arena);

#endif
