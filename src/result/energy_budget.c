#include "result/energy_budget.h"

#include "core/parallel.h"

#include <math.h>
#include <string.h>

/* 0 for an amount that would round to 0.00% of the kinetic energy. */
static double unless_negligible(double amount, const ifit_energy *energy) {
  const double negligible = 5e-5;
  return fabs(amount) < negligible * energy->brought ? 0 : amount;
}

static double part_of(const ifit_energy *energy, int part) {
  const double parts[] = {[IFIT_TO_HYSTERESIS] = energy->hysteresis,
                          [IFIT_TO_VISCOSITY] = energy->viscous,
                          [IFIT_LEFT_IN_SPRING] = energy->left,
                          [IFIT_TO_ROLLING] = energy->rolling};
  return unless_negligible(parts[part], energy);
}

static void make_relative(ifit_energy *energy) {
  double depth = 0, peak = 0;
  for (size_t i = 0; i < energy->during; i++) {
    depth = fmax(depth, energy->compression[i]);
    peak = fmax(peak, energy->force[i]);
  }
  for (size_t i = 0; i < energy->count; i++) {
    energy->stretch[i] /= depth;
    energy->spring_force[i] /= peak;
  }
  for (size_t i = 0; i < energy->during; i++) {
    energy->compression[i] /= depth;
    energy->force[i] /= peak;
  }
}

/* What a figure can show: of the kinetic energy, and in percent of it. */
static const double least_work = 2e-3, least_percent = 0.05;

typedef struct {
  const ifit_representative_impact *impact;
  ifit_energy_shares *shares;
  atomic_bool pushed, failed;
} accounting;

static void note_shares(void *context, size_t i) {
  accounting *all = context;
  ifit_energy_shares *shares = all->shares;
  ifit_arena scratch = {0};
  ifit_energy energy;
  const bool rebounds = ifit_estimate_energy(&all->impact->contact, &all->impact->loading,
                                             shares->speed[i], &energy, &scratch);
  shares->lost[i] = rebounds ? 100 * energy.lost / energy.brought : NAN;
  for (int part = 0; part < IFIT_ENERGY_PARTS; part++)
    shares->part[part][i] = rebounds ? 100 * part_of(&energy, part) / energy.brought : NAN;
  if (rebounds && fabs(energy.pushed) > least_work * energy.brought)
    all->pushed = true;
  if (scratch.failed)
    all->failed = true;
  ifit_arena_free(&scratch);
}

/* Over the measured speeds, or from half to 1.5 times the impact's if they span less than 1.5. */
static ifit_energy_shares shares_of(const ifit_representative_impact *impact, ifit_arena *arena) {
  ifit_energy_shares shares = {IFIT_BUDGET_SPEEDS,
                               .extrapolated = impact->speeds.high < 1.5 * impact->speeds.low};
  const ifit_range range =
      shares.extrapolated ? (ifit_range){impact->speed / 2, 1.5 * impact->speed} : impact->speeds;
  for (size_t i = 0; i < shares.count; i++)
    shares.speed[i] = range.low * pow(range.high / range.low, (double)i / (IFIT_BUDGET_SPEEDS - 1));
  accounting all = {impact, &shares};
  ifit_parallel_for(IFIT_IDLE_THREADS, shares.count, note_shares, &all);
  arena->failed |= all.failed;
  shares.pushed = all.pushed;
  for (int part = 0; part < IFIT_ENERGY_PARTS; part++)
    for (size_t i = 0; i < shares.count; i++)
      shares.shows[part] |= shares.part[part][i] > least_percent;
  return shares;
}

/* The time scale does not count, as the shares hardly depend on it. */
static bool has_undetermined(const ifit_fit_result *fit, const ifit_law *law) {
  const char *time_scale = law->parameters[ifit_stiffness_slot(law)].base;
  const ifit_parameter_list *base = &fit->parameters[IFIT_BASE];
  for (size_t i = 0; i < base->count; i++)
    if (base->items[i].estimate.standing == IFIT_IS_UNDETERMINED &&
        strcmp(base->items[i].name, time_scale) != 0)
      return true;
  return false;
}

static bool rebounds_at(ifit_energy_budget *budget, double speed, ifit_arena *arena) {
  ifit_representative_impact *impact = &budget->impact;
  impact->speed = speed;
  return ifit_account_energy(&impact->contact, &impact->loading, speed, &budget->energy, arena);
}

ifit_energy_budget ifit_energy_budget_of(const ifit_fit_result *fit, ifit_arena *arena) {
  enum { MOST_STEPS_TO_REPEAT = 10000 };
  ifit_energy_budget budget = {IFIT_BUDGET_NO_IMPACT};
  if (!ifit_find_representative_impact(fit, &budget.impact))
    return budget;
  budget.status = IFIT_BUDGET_NO_REBOUND;
  if (!rebounds_at(&budget, budget.impact.speed, arena) &&
      !rebounds_at(&budget, budget.impact.speeds.high, arena))
    return budget;

  const ifit_energy *energy = &budget.energy;
  budget.status = IFIT_BUDGET_FOUND;
  budget.cor = sqrt(fmax(0, 1 - energy->lost / energy->brought));
  for (int part = 0; part < IFIT_ENERGY_PARTS; part++)
    budget.part[part] = part_of(energy, part);
  budget.pushed = unless_negligible(energy->pushed, energy);
  budget.lost = unless_negligible(energy->lost, energy);
  budget.ambiguous = has_undetermined(fit, budget.impact.contact.law);
  if (budget.impact.scale_free)
    make_relative(&budget.energy);
  if (energy->during < MOST_STEPS_TO_REPEAT)
    budget.shares = shares_of(&budget.impact, arena);
  return budget;
}
