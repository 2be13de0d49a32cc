#include "command/specimens/trial.h"

#include "core/algebra.h"
#include "solve/least_squares.h"

#include <math.h>

/* The mixed model takes the last step, so this need only come near. */
static const ifit_effort near_enough = {25, 0.2};

/* Its derivatives need more digits than a search does. */
static const double derivative_tolerance = 1e-9;

bool ifit_trial_lay_out(ifit_specimen_trial *trial, const ifit_population *wanted) {
  ifit_arena *arena = &trial->plan->arena;
  const ifit_specimens *specimens = trial->plan->parts->specimens;
  ifit_population *population = IFIT_NEW(arena, ifit_population, 1);
  if (!population)
    return false;
  *population = *wanted;
  population->count = specimens->count;
  population->specimen = specimens->of_part;
  population->widening = 1;
  double covariance[IFIT_DEVIATION_PAIRS];
  ifit_round_covariance((size_t)population->scattered, IFIT_FREE_VARIANCE, covariance);
  ifit_population_set(population, covariance);
  const ifit_map before = trial->map;
  ifit_map_source source = before.source;
  source.population = trial->population = population;
  if (!ifit_map_init(&trial->map, &source, arena, NULL))
    return false;
  double *point = IFIT_NEW(arena, double, trial->map.dimension);
  if (!point)
    return false;
  ifit_map_place(&trial->map, NULL, point);
  ifit_copy(point, trial->point, before.shared);
  ifit_map_copy_unknowns(&trial->map, point, &before, trial->point);
  trial->point = point;
  return true;
}

static bool pose(const ifit_specimen_trial *trial, ifit_fidelity fidelity, double tolerance,
                 ifit_objective *objective, ifit_arena *arena) {
  const ifit_plan *plan = trial->plan;
  const ifit_objective_settings settings = {fidelity, tolerance, plan->settings.loss,
                                            plan->matchable};
  return ifit_objective_init(objective, &trial->map, settings, arena);
}

bool ifit_trial_refine(ifit_specimen_trial *trial) {
  ifit_arena arena = {0};
  ifit_objective fine;
  ifit_evaluator evaluator = {0};
  const bool opened = pose(trial, IFIT_FINE, IFIT_FINE_TOLERANCE, &fine, &arena) &&
                      ifit_evaluator_open(&evaluator, &fine.problem, trial->progress);
  if (opened)
    ifit_least_squares(&evaluator, &(ifit_candidate){trial->point, {INFINITY, INFINITY}},
                       near_enough);
  trial->evaluations += evaluator.evaluations;
  ifit_evaluator_close(&evaluator);
  ifit_arena_free(&arena);
  return opened;
}

bool ifit_trial_search(ifit_specimen_trial *trial) {
  ifit_arena arena = {0};
  ifit_objective rough, fine;
  ifit_progress unseen = {0};
  const ifit_search search = {.rough = &rough.problem,
                              .fine = &fine.problem,
                              .place = ifit_map_place,
                              .place_context = &trial->map,
                              .sampled = trial->map.whole_law.dimension,
                              .start = trial->point,
                              .seed = trial->plan->settings.seed,
                              .threads = trial->plan->settings.threads,
                              .progress = &unseen,
                              .arena = &arena};
  ifit_found found;
  const bool done = pose(trial, IFIT_ROUGH, IFIT_ROUGH_TOLERANCE, &rough, &arena) &&
                    pose(trial, IFIT_FINE, IFIT_FINE_TOLERANCE, &fine, &arena) &&
                    ifit_search_run(&search, &found, NULL);
  if (done) {
    ifit_copy(trial->point, found.best.point, trial->map.dimension);
    trial->evaluations += found.evaluations;
  }
  ifit_arena_free(&arena);
  return done;
}

bool ifit_trial_misfits(const ifit_specimen_trial *trial, double *misfits) {
  ifit_arena arena = {0};
  ifit_objective fine;
  ifit_evaluator evaluator = {0};
  const bool opened = pose(trial, IFIT_FINE, IFIT_FINE_TOLERANCE, &fine, &arena) &&
                      ifit_evaluator_open(&evaluator, &fine.problem, NULL);
  const bool known = opened && isfinite(ifit_move_to(&evaluator, trial->point).cost);
  for (size_t i = 0; i < trial->plan->part_count && opened; i++) {
    const ifit_span *span = &fine.spans[i];
    misfits[i] = known ? 0 : NAN;
    for (int g = span->first_group; g < span->first_group + span->group_count && known; g++)
      if (fine.problem.groups[g].serial)
        misfits[i] = fmax(misfits[i], evaluator.noise[g].spread / fine.problem.groups[g].scale);
  }
  ifit_evaluator_close(&evaluator);
  ifit_arena_free(&arena);
  return opened;
}

bool ifit_trial_linearise(ifit_specimen_trial *trial) {
  ifit_arena arena = {0};
  ifit_objective exact;
  const bool done = pose(trial, IFIT_EXACT, derivative_tolerance, &exact, &arena) &&
                    ifit_linearise_specimens(&trial->mixed, &exact, trial->point, &trial->noise,
                                             &trial->plan->arena);
  ifit_arena_free(&arena);
  return done;
}
