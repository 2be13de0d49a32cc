/* A study made ready to fit: its data read, its settings checked and its parameter map laid out. */
#ifndef IFIT_COMMAND_FIT_PLAN_H
#define IFIT_COMMAND_FIT_PLAN_H

#include "io/fit_settings.h"
#include "io/study_load.h"
#include "model/objective.h"

/* It points into itself, so it must not be moved. */
typedef struct {
  const ifit_study *study;
  ifit_fit_settings settings;
  size_t part_count;
  ifit_part *parts;
  const ifit_experiment **experiments; /* of the parts */
  bool borrowed;                       /* all of the above belong to another plan */
  bool per_kilogram;
  double mass; /* effective, that the base parameters are for */

  const ifit_law_choice *law;
  const ifit_population *population; /* of specimens that were found to differ; else NULL */
  ifit_map map;
  size_t matchable; /* see ifit_objective_settings */

  ifit_warnings *warnings;
  ifit_arena arena;
} ifit_plan;

/* Reads all that does not depend on the law. Free the plan afterwards, even if this fails. */
bool ifit_plan_load(ifit_plan *plan, const ifit_study *study, const ifit_options *flags,
                    bool comparing, ifit_error *error);

/* A plan with the data and settings of a loaded one, which must outlast it. */
bool ifit_plan_borrow(ifit_plan *plan, const ifit_plan *loaded, ifit_error *error);

/* Lays out the parameter map for a law, which must outlast the plan. */
bool ifit_plan_take_law(ifit_plan *plan, const ifit_law_choice *law, ifit_error *error);

void ifit_plan_free(ifit_plan *plan);

/* Of the integrator, while a search tells the basins apart and while it converges. */
#define IFIT_ROUGH_TOLERANCE 1e-4
#define IFIT_FINE_TOLERANCE 3e-7

/* The plan as a problem for the solvers. False if memory runs out. */
bool ifit_plan_objective(ifit_plan *plan, ifit_fidelity fidelity, double tolerance,
                         ifit_objective *objective);

/* Whether any fitted measurement shows how long, deep or hard a contact is. */
bool ifit_plan_is_timed(const ifit_plan *plan);

const char *ifit_plan_title(const ifit_plan *plan);

#endif
