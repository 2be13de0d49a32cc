#include "command/specimens/pools.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { FEWEST_POOLED_FILES = 3 };

/* Residuals whose scales differ by this factor are in different units, such as steps of rounding.
 */
static const double other_unit = 30;

/* The chance that tables with the same noise are left with a level each. */
static const double false_alarm = 0.002;

static const ifit_group *group_of(const ifit_part *part, int quantity) {
  const ifit_layout *layout = &part->experiment.layout[IFIT_EXACT];
  for (int g = 0; g < layout->group_count && !part->experiment.validates; g++)
    if (layout->groups[g].quantity == quantity)
      return &layout->groups[g];
  return NULL;
}

static void join(ifit_part *part, int quantity, int pool) {
  for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT; fidelity++) {
    ifit_layout *layout = &part->experiment.layout[fidelity];
    for (int g = 0; g < layout->group_count; g++)
      if (layout->groups[g].quantity == quantity)
        layout->groups[g].pool = pool;
  }
}

/* Named after its first part. */
static int pool_name(size_t part, int quantity) {
  return (int)part * IFIT_OUTPUT_COUNT + quantity;
}

static bool are_alike(const ifit_part *a, const ifit_part *b, int quantity) {
  const ifit_group *first = group_of(a, quantity), *second = group_of(b, quantity);
  return first && second && first->noise_known == second->noise_known &&
         a->experiment.weight == b->experiment.weight &&
         fabs(log(first->scale / second->scale)) < log(other_unit);
}

void ifit_pool_specimens(ifit_part *parts, size_t count) {
  for (int quantity = 1; quantity <= IFIT_OUTPUT_COUNT; quantity++)
    for (size_t i = 1; i < count; i++) {
      size_t first = 0;
      while (first < i && (parts[first].entry != parts[i].entry ||
                           !are_alike(&parts[first], &parts[i], quantity)))
        first++;
      if (first == i || group_of(&parts[i], quantity)->pool > 0)
        continue;
      const int pool = group_of(&parts[first], quantity)->pool;
      join(&parts[first], quantity, pool > 0 ? pool : pool_name(first, quantity));
      join(&parts[i], quantity, group_of(&parts[first], quantity)->pool);
    }
}

/* Bartlett's test, over the noise levels of the parts that are like the first. */
static bool have_one_noise(const ifit_part *parts, size_t count, const ifit_specimen_noise *noise,
                           size_t first, int quantity) {
  double levels = 0, shown = 0, freedom = 0, squares = 0, logarithms = 0, reciprocals = 0;
  for (size_t i = first; i < count; i++) {
    const ifit_part *part = &parts[i];
    const ifit_group *group = group_of(part, quantity);
    if (!are_alike(&parts[first], part, quantity) ||
        (group->pool > 0 && group->pool != pool_name(i, quantity)))
      continue;
    const size_t g = (size_t)(group - part->experiment.layout[IFIT_EXACT].groups);
    const ifit_noise_size *size = &noise->sizes[i * IFIT_MAX_GROUPS + g];
    levels++;
    if (!size->estimated)
      continue;
    shown++;
    freedom += size->freedom;
    squares += size->freedom * size->variance;
    logarithms += size->freedom * log(size->variance);
    reciprocals += 1 / size->freedom;
  }
  if (levels < FEWEST_POOLED_FILES || shown < 2)
    return levels >= FEWEST_POOLED_FILES;
  const double statistic = (freedom * log(squares / freedom) - logarithms) /
                           (1 + (reciprocals - 1 / freedom) / (3 * (shown - 1)));
  return gsl_cdf_chisq_Q(statistic, shown - 1) > false_alarm;
}

bool ifit_pool_files(ifit_part *parts, size_t count, const ifit_specimen_noise *noise) {
  bool changed = false;
  for (int quantity = 1; quantity <= IFIT_OUTPUT_COUNT; quantity++) {
    size_t first = 0;
    while (first < count &&
           (!group_of(&parts[first], quantity) || group_of(&parts[first], quantity)->noise_known))
      first++;
    if (first == count || !have_one_noise(parts, count, noise, first, quantity))
      continue;
    changed = true;
    for (size_t i = first; i < count; i++)
      if (are_alike(&parts[first], &parts[i], quantity))
        join(&parts[i], quantity, pool_name(first, quantity));
  }
  return changed;
}
