/* A study made ready to fit: its data read, its settings checked and its search space laid out. */
#ifndef IFIT_COMMAND_FIT_PLAN_H
#define IFIT_COMMAND_FIT_PLAN_H

#include "experiment/experiment.h"
#include "io/study.h"
#include "io/study_load.h"
#include "model/constraint.h"
#include "model/space.h"
#include "solve/search.h"

extern const char *const ifit_uncertainty_names[];

typedef enum {
  IFIT_AUTO_INTERVALS,
  IFIT_NO_INTERVALS,
  IFIT_LINEAR_INTERVALS,
  IFIT_PROFILE_INTERVALS,
  IFIT_BOOTSTRAP_INTERVALS
} ifit_uncertainty;

/* It points into itself, so it must not be moved. */
typedef struct {
  const ifit_study *study;
  ifit_options options; /* the study's and the flags */
  ifit_solver solver;
  ifit_loss loss;
  ifit_uncertainty uncertainty;
  long long replicates, seed;
  int threads;

  size_t part_count;
  ifit_part *parts;
  bool borrows_parts;
  ifit_setup setup; /* of the study as a whole */
  bool per_kilogram;
  double mass; /* effective, that the base parameters are for */
  ifit_limits limits;
  ifit_constraints constraints;
  ifit_space space;
  int matchable; /* how many points a law can match exactly, which sets the floors of the noise */

  ifit_warnings *warnings;
  ifit_arena arena;
} ifit_plan;

/* Reads the data, and then takes the law. Free the plan afterwards, even if this fails. */
bool ifit_plan_make(ifit_plan *plan, const ifit_study *study, const ifit_options *flags,
                    ifit_error *error);

/* The first half of that: everything that does not depend on the law. */
bool ifit_plan_load(ifit_plan *plan, const ifit_study *study, const ifit_options *flags,
                    ifit_error *error);

/* A plan with the data of a loaded one, which must outlast it, and a copy of its options. */
bool ifit_plan_borrow(ifit_plan *plan, const ifit_plan *loaded, ifit_error *error);

/* The second half: the law that the plan's options name, its limits and its search space. */
bool ifit_plan_take_law(ifit_plan *plan, ifit_error *error);

void ifit_plan_free(ifit_plan *plan);

/* scales.c. Where to search, from the data alone. */
ifit_scales ifit_plan_scales(const ifit_plan *plan);

/* objective.c. The plan as a problem for the solvers. It must not be moved either. */
typedef struct {
  ifit_problem problem;
  const ifit_plan *plan;
  ifit_fidelity fidelity;
  ifit_accuracy accuracy;
} ifit_objective;

bool ifit_objective_init(ifit_objective *objective, ifit_plan *plan, ifit_fidelity fidelity,
                         double tolerance, ifit_error *error);

#endif
