#include "command/rig/doubt.h"

#include "command/rig/place.h"
#include "experiment/rig/catalogue.h"

/* All the experiments that leave it in doubt share one unknown, as the errors of a rig do not
 * average out over its records. */
static bool free_doubts(ifit_record_rig *rig) {
  bool any = false;
  for (ifit_rig_quantity q = 0; q < IFIT_RIG_COUNT; q++) {
    if (!rig->terms[q].hinted || ifit_rig_has(rig, q))
      continue;
    rig->terms[q] = (ifit_rig_term){IFIT_RIG_FOUND, ifit_rig_number_of(q)->ideal,
                                    rig->offers[q].usual, .for_study = true, .hinted = true};
    any = true;
  }
  return any;
}

/* Sets `is_new` for the coordinates of the doubts, which are all shared. */
static void mark_doubts(const ifit_map *map, bool *is_new) {
  for (size_t i = 0; i < map->source.experiment_count; i++) {
    const ifit_experiment *experiment = map->entries[i].experiment;
    for (ifit_rig_quantity q = 0; q < IFIT_RIG_COUNT; q++)
      if (experiment->rig.terms[q].hinted)
        is_new[ifit_rig_place(&map->entries[i], q)->coordinate] = true;
  }
}

/* Points with `width` coordinates each: the new ones as at `start`, and the others in their order.
 */
static double *widened(const double *points, size_t count, size_t width, const bool *is_new,
                       const double *start, ifit_arena *arena) {
  double *wide = IFIT_NEW(arena, double, count *width + 1);
  for (size_t i = 0; wide && i < count * width; i++)
    wide[i] = is_new[i % width] ? start[i % width] : *points++;
  return wide;
}

static bool widen_found(const ifit_map *map, ifit_found *found, ifit_arena *arena) {
  bool *is_new = IFIT_NEW(arena, bool, map->dimension);
  double *start = IFIT_NEW(arena, double, map->dimension);
  if (arena->failed)
    return false;
  mark_doubts(map, is_new);
  ifit_map_place(map, NULL, start);
  ifit_rivals *rivals = &found->rivals;
  found->best.point = widened(found->best.point, 1, map->dimension, is_new, start, arena);
  rivals->points = widened(rivals->points, rivals->count, map->shared, is_new, start, arena);
  return !arena->failed;
}

static bool pose_again(ifit_plan *plan, ifit_objective *objective) {
  return ifit_plan_objective(plan, objective->fidelity, objective->accuracy.tolerance, objective);
}

bool ifit_free_rig_doubts(ifit_plan *plan, ifit_objective *fine, ifit_objective *exact,
                          ifit_found *found, ifit_error *error) {
  bool any = false;
  for (size_t i = 0; i < plan->part_count; i++) {
    ifit_experiment *experiment = &plan->parts[i].experiment;
    if (!free_doubts(&experiment->rig))
      continue;
    any = true;
    if (!ifit_experiment_declare_rig(experiment, &experiment->arena))
      return ifit_no_memory(error);
  }
  if (!any)
    return true;
  const size_t matchable = plan->matchable;
  if (!ifit_plan_take_law(plan, plan->law, error))
    return false;
  plan->matchable = matchable;
  return (pose_again(plan, fine) && pose_again(plan, exact) &&
          widen_found(&plan->map, found, &plan->arena)) ||
         ifit_no_memory(error);
}
