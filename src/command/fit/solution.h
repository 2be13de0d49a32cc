/* What a fit found, how sure that is, and how it is written down. */
#ifndef IFIT_COMMAND_FIT_SOLUTION_H
#define IFIT_COMMAND_FIT_SOLUTION_H

#include "command/fit/plan.h"
#include "infer/estimates.h"

typedef struct {
  /* From the search. */
  ifit_found found;
  bool finished;
  double constraints[IFIT_MAX_CONSTRAINTS];

  /* From ifit_assess. */
  ifit_contact contact;
  ifit_method method;
  const ifit_region *region; /* NULL without intervals; `linear` and `spread` go with it */
  ifit_linear linear;
  ifit_spread *spread;
  ifit_estimates estimates;
} ifit_solution;

/* uncertainty/assess.c. Finds the intervals. `solved` is the problem whose optimum the search
 * found. */
bool ifit_assess(ifit_plan *plan, const ifit_objective *solved, ifit_progress *progress,
                 ifit_solution *solution, ifit_error *error);

/* record.c */
json_t *ifit_record_fit(const ifit_plan *plan, const ifit_solution *solution, ifit_error *error);

/* cautions.c. Adds what the user should know about a solution to the plan's warnings. */
void ifit_add_cautions(const ifit_plan *plan, const ifit_solution *solution);

#endif
