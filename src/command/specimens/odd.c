#include "command/specimens/odd.h"

#include "core/statistics.h"
#include "result/phrase.h"

#include <math.h>

/* Specimens that agree within this are alike, however exactly they were measured. */
static const double alike = 0.01;

/* Beyond this, a deviation is told as a factor and not in percent. */
static const double large_deviation = 0.4;

typedef struct {
  size_t specimen, index;       /* of the deviation */
  double departure, deviations; /* from the others' median; and that over their scatter */
} oddity;

static oddity oddity_of(const ifit_mixed *mixed, size_t specimen, size_t j, double *others) {
  size_t count = 0;
  for (size_t g = 0; g < mixed->count; g++)
    if (g != specimen)
      others[count++] = mixed->specimens[g].deviations[j];
  const double middle = ifit_median(others, count);
  double squares = 0;
  for (size_t g = 0; g < count; g++)
    squares += pow(others[g] - middle, 2);
  const ifit_mixed_specimen *own = &mixed->specimens[specimen];
  const double departure = own->deviations[j] - middle;
  const double variance =
      squares / (double)count + own->covariance[j * (mixed->deviation_count + 1)] + alike * alike;
  return (oddity){specimen, j, departure, fabs(departure) / sqrt(variance)};
}

static const char *told_ratio(double logarithm, ifit_arena *arena) {
  if (fabs(logarithm) > large_deviation)
    return ifit_phrase(arena, "%s times", ifit_two_digits(arena, exp(logarithm)));
  return ifit_phrase(arena, "%s%% %s", ifit_two_digits(arena, 100 * fabs(expm1(logarithm))),
                     logarithm > 0 ? "above" : "below");
}

const char *ifit_name_odd_specimen(const ifit_specimen_trial *trial, ifit_arena *arena) {
  const ifit_mixed *mixed = &trial->mixed;
  const ifit_specimens *specimens = trial->plan->parts->specimens;
  double *others = IFIT_NEW(arena, double, mixed->count);
  oddity worst = {0};
  for (size_t i = 0; others && i < mixed->count * mixed->scattered; i++) {
    const oddity next = oddity_of(mixed, i / mixed->scattered, i % mixed->scattered, others);
    const int slot = trial->population->slot[next.index];
    if (next.deviations > worst.deviations &&
        !ifit_follows_leader(trial->population, &trial->map.law, slot))
      worst = next;
  }
  const ifit_law *law = ifit_map_law(&trial->map);
  const int slot = trial->population->slot[worst.index];
  if (worst.deviations == 0 || !ifit_deviates_by_factor(law, slot))
    return "";
  const char *name = specimens->names[worst.specimen], *parameter = law->parameters[slot].physical;
  const char *ratio = told_ratio(worst.departure, arena);
  if (mixed->count == 2)
    return ifit_phrase(arena, " The %s of %s is %s that of %s.", parameter, name, ratio,
                       specimens->names[1 - worst.specimen]);
  return ifit_phrase(arena, " %s %s: its %s is %s that of the others.",
                     specimens->declared ? "The furthest from the rest is specimen"
                                         : "The odd one is",
                     name, parameter, ratio);
}
