/* Joins the experiments and the constraints into one problem over the search space. */
#include "command/fit/plan.h"

#include <assert.h>
#include <math.h>

static_assert((int)IFIT_MAX_CONTACTS >= (int)IFIT_MAX_DIMENSION,
              "a batch of points is one request");

static void evaluate(const void *context, void *scratch, const ifit_point *points, int count,
                     double *rows) {
  const ifit_objective *objective = context;
  const ifit_plan *plan = objective->plan;
  const size_t residuals = objective->problem.residual_count;
  const size_t width = residuals + (size_t)plan->constraints.count;
  ifit_contact contacts[IFIT_MAX_CONTACTS];
  bool possible[IFIT_MAX_CONTACTS];
  for (int i = 0; i < count; i++) {
    possible[i] = ifit_space_contact(&plan->space, &points[i], &contacts[i]);
    /* The integrator gives such a law up at once. */
    if (!possible[i])
      contacts[i] = plan->limits.blank, contacts[i].base[0] = NAN;
  }
  ifit_request request = {
      objective->fidelity, objective->accuracy, contacts, count, rows, width, scratch};
  for (size_t i = 0; i < plan->part_count; i++) {
    const ifit_experiment *experiment = &plan->parts[i].experiment;
    if (experiment->validates)
      continue;
    experiment->kind->residuals(experiment, &request);
    request.rows += experiment->layout[objective->fidelity].residual_count;
  }
  ifit_accuracy accuracy = objective->accuracy;
  accuracy.find_peak = true;
  for (int i = 0; i < count; i++)
    for (int c = 0; c < plan->constraints.count; c++)
      rows[(size_t)i * width + residuals + (size_t)c] = ifit_constraint_value(
          &plan->constraints.items[c], &contacts[i], &plan->setup.loading, &accuracy);
}

/* A group with no more points than parameters can be matched exactly, which would give it endless
 * weight. So its noise counts as at least 1%, and that floor falls as points are added. */
static double relative_floor(const ifit_plan *plan, const ifit_group *group, double tolerance) {
  /* A median needs only half the points to be matched. */
  const double matchable = (plan->loss == IFIT_SQUARES ? 1 : 2) * plan->matchable + 1;
  return fmax(3 * tolerance, 0.01 * pow(10, -fmax(0, group->points - matchable) / 2));
}

bool ifit_objective_init(ifit_objective *objective, ifit_plan *plan, ifit_fidelity fidelity,
                         double tolerance, ifit_error *error) {
  ifit_group *groups = IFIT_NEW(&plan->arena, ifit_group, plan->part_count * IFIT_MAX_GROUPS);
  if (!groups)
    return ifit_no_memory(error);
  *objective = (ifit_objective){
      .plan = plan, .fidelity = fidelity, .accuracy = {tolerance, .searching = true}};
  ifit_problem *problem = &objective->problem;
  *problem = (ifit_problem){.dimension = plan->space.dimension,
                            .constraint_count = plan->constraints.count,
                            .upper = plan->space.upper,
                            .groups = groups,
                            .loss = plan->loss,
                            .difference_step = 0.03 * sqrt(tolerance),
                            .evaluate = evaluate,
                            .context = objective};
  for (size_t i = 0; i < plan->part_count; i++) {
    const ifit_experiment *experiment = &plan->parts[i].experiment;
    const ifit_layout *layout = &experiment->layout[fidelity];
    if (experiment->validates)
      continue;
    problem->residual_count += layout->residual_count;
    if (layout->scratch_size > problem->scratch_size)
      problem->scratch_size = layout->scratch_size;
    for (int g = 0; g < layout->group_count; g++) {
      ifit_group *group = &groups[problem->group_count++];
      *group = layout->groups[g];
      group->weight = experiment->weight;
      group->floor = hypot(group->floor, group->scale * relative_floor(plan, group, tolerance));
    }
  }
  return true;
}
