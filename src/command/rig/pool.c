/* Each record gives the effect's departure from its ideal value, with a law of its own. Their mean
 * is weighted by their precision. */
#include "command/rig/pool.h"

#include "core/statistics.h"

#include <math.h>

/* A flexible law absorbs more than its slopes at the optimum show. So an amount is tried, unless it
 * lies this many standard errors from what the slopes give. */
static const double safe_errors = 12;

/* Where another record has shown the effect, the rest need to favour it only by this much. */
static const double sibling_evidence = 2;

typedef struct {
  size_t count;
  double shift, sd;
  double scatter; /* chi-squared about the mean */
  double usual;   /* the least of the records' usual amounts */
} mean_shift;

/* NULL unless the record leaves only noise, and the effect open. */
static const ifit_rig_lead *open_lead(const ifit_rig_finding *finding, const ifit_effect *effect) {
  if (!finding->explains_all || finding->guess.rig.terms[effect->first].mode != IFIT_RIG_OPEN ||
      effect->per_record)
    return NULL;
  for (size_t i = 0; i < finding->lead_count; i++)
    if (finding->leads[i].effect == effect && finding->leads[i].sd > 0)
      return &finding->leads[i];
  return NULL;
}

static mean_shift mean_of(const ifit_rig_pool *pool, const ifit_effect *effect) {
  mean_shift mean = {.usual = INFINITY};
  double weights = 0, sum = 0, squares = 0;
  for (const ifit_rig_finding *f = pool->findings; f < pool->findings + pool->count; f++) {
    const ifit_rig_lead *lead = open_lead(f, effect);
    if (!lead)
      continue;
    const double weight =
        1 / (lead->sd * lead->sd * lead->inflation * ifit_rig_inflation(&f->guess));
    mean.count++;
    mean.usual = fmin(mean.usual, f->guess.rig.offers[effect->first].usual);
    weights += weight;
    sum += weight * lead->shift;
    squares += weight * lead->shift * lead->shift;
  }
  mean.shift = sum / weights;
  mean.sd = 1 / sqrt(weights);
  mean.scatter = squares - sum * mean.shift;
  return mean;
}

/* The fall in chi-squared that would be clear evidence; infinite where a record has had its say
 * alone, or the records disagree, as those of different rigs may. */
static double needed_for(const ifit_rig_pool *pool, const ifit_effect *effect, mean_shift mean) {
  if (mean.count == 0 ||
      (mean.count > 1 && mean.scatter > ifit_chi_squared_limit((double)mean.count - 1)))
    return INFINITY;
  for (const ifit_rig_finding *f = pool->findings; f < pool->findings + pool->count; f++) {
    const double shift = f->guess.values.of[effect->first] - effect->numbers[0].ideal;
    if (f->guess.rig.terms[effect->first].mode == IFIT_RIG_FOUND && shift * mean.shift > 0)
      return sibling_evidence;
  }
  return mean.count > 1 ? effect->evidence : INFINITY;
}

/* How much one value for all lowers chi-squared; without end the other way, if no real rig has it.
 */
static double fall_at(const ifit_rig_pool *pool, const ifit_effect *effect, double value) {
  double fall = 0;
  for (size_t i = 0; i < pool->count; i++) {
    const ifit_rig_guess *guess = &pool->findings[i].guess;
    const ifit_range real = guess->rig.offers[effect->first].real;
    const ifit_rig_lead *lead = open_lead(&pool->findings[i], effect);
    if (!lead)
      continue;
    if (value <= real.low || value >= real.high)
      return -INFINITY;
    fall += (guess->deviance - ifit_rig_held_at(&pool->cases[i], guess, effect, value).deviance) /
            (lead->inflation * ifit_rig_inflation(guess));
  }
  return fall;
}

bool ifit_rig_add_pooled(const ifit_rig_pool *pool) {
  const ifit_effect *chosen = NULL;
  double best = 0, value = 0, evidence = 0;
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++) {
    const mean_shift mean = mean_of(pool, ifit_effects[e]);
    const double needed = needed_for(pool, ifit_effects[e], mean),
                 surplus = pow(mean.shift / mean.sd, 2) - needed;
    if (!(surplus > best))
      continue;
    chosen = ifit_effects[e];
    best = surplus;
    value = chosen->numbers[0].ideal + mean.shift;
    evidence = needed;
  }
  if (!chosen || !(fall_at(pool, chosen, value) > evidence))
    return false;
  for (size_t i = 0; i < pool->count; i++) {
    ifit_rig_finding *finding = &pool->findings[i];
    if (!open_lead(finding, chosen))
      continue;
    finding->guess = ifit_rig_held_at(&pool->cases[i], &finding->guess, chosen, value);
    finding->guess.rig.terms[chosen->first] =
        (ifit_rig_term){IFIT_RIG_FOUND, value, .for_study = true};
    finding->pooled = finding->changed = true;
  }
  return true;
}

static bool is_in_doubt(const ifit_rig_pool *pool, const ifit_effect *effect) {
  const mean_shift mean = mean_of(pool, effect);
  if (mean.count == 0 || mean.usual == 0)
    return false;
  for (int side = 1; side >= -1; side -= 2) {
    const double amount = side * copysign(mean.usual, mean.shift);
    if (fabs(amount - mean.shift) < safe_errors * mean.sd &&
        fall_at(pool, effect, effect->numbers[0].ideal + amount) > -IFIT_ALIKE)
      return true;
  }
  return false;
}

void ifit_rig_mark_doubts(const ifit_rig_pool *pool) {
  ifit_rig_finding *const end = pool->findings + pool->count;
  /* An effect that a law's misfit has shown is free, and so are any that could pass for it. */
  for (ifit_rig_finding *f = pool->findings; f < end; f++)
    f->lead_count = f->rests_on_law || f->pooled ? 0 : f->lead_count;
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++) {
    const ifit_effect *effect = ifit_effects[e];
    if (!is_in_doubt(pool, effect))
      continue;
    for (ifit_rig_finding *f = pool->findings; f < end; f++)
      f->guess.rig.terms[effect->first].hinted = open_lead(f, effect) != NULL;
  }
}
