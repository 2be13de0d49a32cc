#include "command/fit/resampling.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_RECORDS = 5, FEWEST_IMPACTS = 8, FEWEST_FOR_TAILS = 10 };

/* A residual of a table. The n-th ones at a speed in each group belong to one impact. */
typedef struct {
  double speed;
  int group;
  size_t place;
} cell;

static int by_speed(const void *left, const void *right) {
  const cell *a = left, *b = right;
  if (a->speed != b->speed)
    return a->speed < b->speed ? -1 : 1;
  return (a->place > b->place) - (a->place < b->place);
}

/* Numbers a table's impacts from `first`, and returns the next number. */
static size_t number_impacts(const ifit_experiment *experiment, ifit_fidelity fidelity,
                             size_t first, ptrdiff_t *unit, ifit_arena *arena) {
  const ifit_layout *layout = &experiment->layout[fidelity];
  double *speeds = IFIT_NEW(arena, double, layout->residual_count);
  cell *cells = IFIT_NEW(arena, cell, layout->residual_count);
  if (arena->failed)
    return first;
  experiment->kind->speeds(experiment, fidelity, speeds);
  size_t count = 0, place = 0, next = first;
  for (int g = 0; g < layout->group_count; g++)
    for (const size_t end = place + layout->groups[g].count; place < end; place++) {
      unit[place] = IFIT_AS_IT_IS;
      cells[count] = (cell){speeds[place], g, place};
      count += isnan(speeds[place]) ? 0 : 1;
    }
  qsort(cells, count, sizeof *cells, by_speed);
  for (size_t i = 0, number = first, at_speed = first; i < count; i++) {
    at_speed = i > 0 && cells[i].speed == cells[i - 1].speed ? at_speed : next;
    const bool goes_on =
        i > 0 && cells[i].speed == cells[i - 1].speed && cells[i].group == cells[i - 1].group;
    number = goes_on ? number + 1 : at_speed;
    unit[cells[i].place] = (ptrdiff_t)number;
    next = number < next ? next : number + 1;
  }
  return next;
}

/* A group of one is a prior, which is not drawn. */
static bool has_stated_errors(const ifit_layout *layout) {
  for (int g = 0; g < layout->group_count; g++)
    if (layout->groups[g].noise_known && layout->groups[g].count > 1)
      return true;
  return false;
}

static void fill(ptrdiff_t *unit, size_t count, ptrdiff_t value) {
  for (size_t i = 0; i < count; i++)
    unit[i] = value;
}

/* With too few to draw, each gets new noise and new deviations of the fitted size. */
static void draw_specimens(ifit_plan *plan, const ifit_objective *solved, ptrdiff_t *unit,
                           size_t *ends, ifit_resampling *resampling) {
  const ifit_specimens *specimens = plan->parts->specimens;
  /* A specimen with separate values is no draw from a population, and nothing stands in for it. */
  const bool separate =
      plan->population && plan->population->scattered < plan->population->deviation_count;
  const bool enough = specimens->count >= FEWEST_RECORDS && !separate;
  fill(unit, solved->problem.residual_count, IFIT_FRESH_NOISE);
  for (size_t i = 0; i < plan->part_count && enough; i++) {
    const ifit_span *span = &solved->spans[i];
    fill(unit + span->first_residual, span->residual_count + span->prior_count,
         (ptrdiff_t)specimens->of_part[i]);
    fill(unit + span->first_residual + span->residual_count, plan->map.entries[i].prior_count,
         IFIT_FRESH_NOISE);
    resampling->stated_errors |= has_stated_errors(&plan->experiments[i]->layout[solved->fidelity]);
  }
  /* Draws from a few specimens miss the tails of their scatter, which the fit has allowed for. */
  resampling->stated_errors |=
      specimens->count < FEWEST_FOR_TAILS && plan->population && plan->population->scattered > 0;
  ends[0] = specimens->count;
  resampling->stratum_count = enough;
  if (!enough)
    ifit_warn(plan->warnings, "few-to-resample",
              "Resampling needs %d specimens, and no --separate. So the bootstrap draws new noise "
              "and new scatter, both of the fitted size.",
              FEWEST_RECORDS);
}

static void draw_records_and_impacts(ifit_plan *plan, const ifit_objective *solved, ptrdiff_t *unit,
                                     size_t *ends, ifit_resampling *resampling) {
  size_t records = 0, record = 0;
  for (size_t i = 0; i < plan->part_count; i++)
    records += ifit_is_fitted_record(&plan->parts[i].experiment);
  size_t next = records < FEWEST_RECORDS ? 0 : records;
  ends[0] = next;
  resampling->stratum_count = next > 0;
  const size_t fewest = FEWEST_IMPACTS + plan->map.shared;
  bool fresh = false;
  for (size_t i = 0; i < plan->part_count; i++) {
    const ifit_experiment *experiment = &plan->parts[i].experiment;
    const size_t count = solved->spans[i].residual_count, priors = plan->map.entries[i].prior_count;
    fill(unit + count, priors, IFIT_FRESH_NOISE);
    const size_t end = count > 0 && experiment->kind->speeds
                           ? number_impacts(experiment, solved->fidelity, next, unit, &plan->arena)
                           : next;
    if (end >= next + fewest) {
      next = ends[resampling->stratum_count++] = end;
      resampling->stated_errors |= has_stated_errors(&experiment->layout[solved->fidelity]);
    } else if (ifit_is_fitted_record(experiment) && records >= FEWEST_RECORDS) {
      fill(unit, count + priors, (ptrdiff_t)record++);
    } else {
      fill(unit, count, IFIT_FRESH_NOISE);
      fresh |= count > 0;
    }
    unit += count + priors;
  }
  if (fresh)
    ifit_warn(plan->warnings, "few-to-resample",
              "Resampling needs %d records, or %zu impacts in a table. With fewer, the bootstrap "
              "draws new noise of the fitted size, and cannot see how impacts differ.",
              FEWEST_RECORDS, fewest);
}

bool ifit_plan_resampling(ifit_plan *plan, const ifit_objective *solved,
                          ifit_resampling *resampling) {
  ptrdiff_t *unit = IFIT_NEW(&plan->arena, ptrdiff_t, solved->problem.residual_count);
  size_t *ends = IFIT_NEW(&plan->arena, size_t, plan->part_count + 1);
  if (plan->arena.failed)
    return false;
  *resampling = (ifit_resampling){unit, 0, ends, plan->settings.replicates, plan->settings.seed};
  if (ifit_specimens_are_units(plan->parts->specimens))
    draw_specimens(plan, solved, unit, ends, resampling);
  else
    draw_records_and_impacts(plan, solved, unit, ends, resampling);
  fill(unit + solved->problem.residual_count - solved->prior_count, solved->prior_count,
       IFIT_FRESH_NOISE);
  const size_t needed = ifit_refits_for(plan->settings.level);
  if (resampling->replicates < needed)
    ifit_warn(plan->warnings, "few-replicates",
              "Percentiles for a level of %g%% need --replicates %zu or more, so the intervals are "
              "those that --uncertainty auto gives.",
              100 * plan->settings.level, needed);
  return !plan->arena.failed;
}
