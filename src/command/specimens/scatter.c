#include "command/specimens/scatter.h"

#include "command/specimens/odd.h"
#include "command/specimens/pools.h"
#include "core/algebra.h"
#include "io/variation.h"
#include "result/phrase.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* How often equal specimens get a spread, and how often a warning. The first is generous: scatter
 * that is too faint to prove is enough to spoil an interval, and a needless spread costs little. */
static const double modelled_chance = 0.2, warned_chance = 0.01;

/* A deviation is left out if a typical specimen's data cannot tell it within this from the others.
 */
static const double unseen_deviation = 0.7;

/* Where a deviation is larger than this, one contact for all was a poor guide to the search. */
static const double far_deviation = 0.7;

/* The share of the points that deviations are taken to absorb, at most. */
static const double most_absorbed = 0.9;

/* Of their freedom, specimens lend at most this much more to the fit once they are held together.
 */
static const double most_lent = 1;

/* No noise explains it if deviations remove two thirds of a record's squared misfit, where its rms
 * was at least this share of the signal. */
static const double telling_fall = 3, telling_misfit = 0.03;

/* The spreads are estimated so many times, with a fit between. */
enum { ROUNDS = 2 };

/* The spread that a fit works with gains at least this share of the variance of a specimen's error,
 * taken as at most `widest_error`. That hardly moves an interval, and holds no specimen rigidly. */
static const double least_error_share = 0.1, widest_error = 0.1;

/* How often an amount that only follows the common dissipation gets a deviation of its own too. */
static const double parted_chance = 0.02;

/* The stiffness and the amounts that are free and not 0: these are what dissipates. */
static ifit_population usual_deviations(const ifit_map *map, const double *point) {
  const ifit_law *law = ifit_map_law(map);
  ifit_contact contact;
  ifit_map_shared_contact(map, point, &contact);
  ifit_population usual = {0};
  for (int slot = 0; slot < law->parameter_count && usual.scattered < IFIT_MAX_DEVIATIONS; slot++)
    if (ifit_map_coordinate(map, slot) >= 0 && ifit_deviates_by_factor(law, slot) &&
        contact.base[slot] > 0)
      usual.slot[usual.scattered++] = slot;
  usual.deviation_count = usual.scattered;
  return usual;
}

/* The mean of the specimens' information on the deviations that scatter. */
static void mean_information(const ifit_mixed *mixed, double *mean) {
  const size_t n = mixed->scattered;
  ifit_zero(mean, n * n);
  for (size_t g = 0; g < mixed->count; g++)
    for (size_t i = 0; i < n * n; i++)
      mean[i] += mixed->specimens[g].information[i / n * mixed->deviation_count + i % n] /
                 (double)mixed->count;
}

/* Takes the deviations in turn that add the most information, while they add enough. The
 * first amount among them leads the others. */
static ifit_population seen_deviations(const ifit_specimen_trial *trial) {
  const size_t n = trial->mixed.scattered;
  double left[IFIT_DEVIATION_PAIRS] = {0}, row[IFIT_MAX_DEVIATIONS];
  bool taken[IFIT_MAX_DEVIATIONS] = {0};
  ifit_population seen = {0};
  mean_information(&trial->mixed, left);
  for (size_t round = 0; round < n; round++) {
    size_t best = 0;
    for (size_t j = 1; j < n; j++)
      best = left[j * (n + 1)] > left[best * (n + 1)] ? j : best;
    if (left[best * (n + 1)] * unseen_deviation * unseen_deviation < 1)
      break;
    taken[best] = true;
    if (seen.leader == 0 && ifit_can_lead(&trial->map.law, trial->population->slot[best]))
      seen.leader = 1 + trial->population->slot[best];
    ifit_copy(row, left + best * n, n);
    for (size_t i = 0; i < n * n; i++)
      left[i] -= row[i / n] * row[i % n] / row[best];
  }
  for (size_t j = 0; j < n; j++)
    if (taken[j])
      seen.slot[seen.scattered++] = trial->population->slot[j];
  seen.deviation_count = seen.scattered;
  return seen;
}

static bool fit_freely(ifit_specimen_trial *trial, const ifit_population *wanted) {
  trial->noise =
      (ifit_specimen_noise){.misfit_is_common = trial->plan->parts->specimens->misfit_is_common};
  return ifit_trial_lay_out(trial, wanted) && ifit_trial_refine(trial) &&
         ifit_trial_linearise(trial);
}

static bool is_far(const ifit_specimen_trial *trial) {
  double largest = 0, u[IFIT_MAX_DEVIATIONS];
  for (size_t i = 0; i < trial->plan->part_count; i++) {
    ifit_map_deviations(&trial->map, i, trial->point, u);
    for (int j = 0; j < trial->population->deviation_count; j++)
      largest = fmax(largest, fabs(u[j]));
  }
  return largest > far_deviation;
}

/* What a poor law misses looks like correlated noise, under which no difference would count. */
static bool look_past_misfit(ifit_specimen_trial *trial, const ifit_specimen_trial *one) {
  ifit_specimens *specimens = trial->plan->parts->specimens;
  const size_t count = trial->plan->part_count;
  double *before = IFIT_NEW(&trial->plan->arena, double, 2 * count);
  if (!before || !ifit_trial_misfits(one, before) || !ifit_trial_misfits(trial, before + count))
    return false;
  for (size_t i = 0; i < count; i++)
    specimens->misfit_is_common |=
        before[i] > telling_misfit && pow(before[i] / before[count + i], 2) > telling_fall;
  return !specimens->misfit_is_common || fit_freely(trial, trial->population);
}

/* The trial is fitted freely, and `one` is the contact for all that it began as. */
static bool test(ifit_specimen_trial *trial, const ifit_specimen_trial *one) {
  const ifit_plan *plan = trial->plan;
  ifit_specimens *specimens = plan->parts->specimens;
  if (ifit_pool_files(plan->parts, plan->part_count, &trial->noise)) {
    specimens->pooled = true;
    if (!fit_freely(trial, trial->population))
      return false;
  }
  if (!look_past_misfit(trial, one))
    return false;
  if (trial->mixed.count > 0)
    specimens->chance = ifit_chance_of_equal(&trial->mixed, trial->noise.freedom);
  return true;
}

/* Those of `all` that are not among the `given`, to scatter beside those, which become separate. */
static ifit_population beside(const ifit_population *all, const ifit_population *given) {
  ifit_population rest = {.leader = given->leader};
  for (int j = 0; j < all->scattered; j++) {
    int k = 0;
    while (k < given->deviation_count && given->slot[k] != all->slot[j])
      k++;
    if (k == given->deviation_count && rest.scattered + k < IFIT_MAX_DEVIATIONS)
      rest.slot[rest.scattered++] = all->slot[j];
  }
  rest.deviation_count = rest.scattered;
  for (int k = 0; k < given->deviation_count; k++)
    rest.slot[rest.deviation_count++] = given->slot[k];
  return rest;
}

/* The chance that specimens would seem to differ as much in those of `rest` that scatter. */
static bool test_beside(ifit_specimen_trial trial, const ifit_population *rest, double *chance) {
  *chance = 1;
  if (rest->scattered == 0)
    return true;
  if (!fit_freely(&trial, rest))
    return false;
  if (trial.mixed.count > 0)
    *chance = ifit_chance_of_equal(&trial.mixed, trial.noise.freedom);
  return true;
}

/* Of the `seen` deviations, those that do not follow their leader. */
static ifit_population without_followers(const ifit_population *seen, const ifit_space *space) {
  ifit_population few = {.leader = seen->leader};
  for (int j = 0; j < seen->scattered; j++)
    if (!ifit_follows_leader(seen, space, seen->slot[j]))
      few.slot[few.scattered++] = seen->slot[j];
  few.deviation_count = few.scattered;
  return few;
}

/* Leaves the trial with the deviations that the data show, fitted freely. */
static bool choose_deviations(ifit_specimen_trial *trial) {
  const ifit_population seen = seen_deviations(trial);
  const ifit_population few = without_followers(&seen, &trial->map.law), rest = beside(&seen, &few);
  double chance = 1;
  if (!test_beside(*trial, &rest, &chance))
    return false;
  const ifit_population *chosen = chance < parted_chance ? &seen : &few;
  const bool same = chosen->scattered == trial->population->scattered && chosen->leader == 0;
  return chosen->scattered == 0 || same || fit_freely(trial, chosen);
}

static double widening_for(double freedom, double level) {
  const double upper = (1 + level) / 2;
  return pow(gsl_cdf_tdist_Pinv(upper, freedom) / gsl_cdf_ugaussian_Pinv(upper), 2);
}

/* A few specimens line up by chance, and a fit would lean on the direction in which they seem not
 * to differ. So their correlations are shrunk towards 0 by this factor. */
static double trust_in_correlations(double freedom) {
  return fmax(0, freedom - 1) / (freedom + 1);
}

/* Student's widening w is due to the whole apparent variance S + E, with a specimen's error E
 * (Hartung and Knapp, 2001), but acts on the spread alone. So that becomes S + (1 - 1/w) E, unless
 * the specimens show no sign of differing. */
static double share_of_error(const ifit_specimen_trial *trial) {
  const double widening = widening_for(trial->spread.freedom, trial->plan->settings.level);
  const bool differ = trial->plan->parts->specimens->chance < modelled_chance;
  return fmax(least_error_share, differ ? 1 - 1 / widening : 0);
}

/* Gives the population the estimated spread, and leaves the mixed model solved with it. */
static bool take_spread(ifit_specimen_trial *trial) {
  ifit_mixed *mixed = &trial->mixed;
  const size_t n = mixed->scattered;
  double *working = trial->working;
  if (mixed->count == 0 || !ifit_estimate_spread(mixed, &trial->spread))
    return false;
  mean_information(mixed, working);
  for (size_t j = 0; j < n; j++)
    working[j * (n + 1)] += 1 / (widest_error * widest_error);
  if (n > 0 && !ifit_symmetric_power(working, n, -1, 1e16, working))
    return false;
  const double error_share = share_of_error(trial);
  const double trusted = trust_in_correlations(trial->spread.freedom);
  for (size_t i = 0; i < n * n; i++)
    working[i] =
        (i % (n + 1) == 0 ? 1 : trusted) * trial->spread.covariance[i] + error_share * working[i];
  ifit_population_set(trial->population, working);
  if (!ifit_mixed_solve(mixed, working))
    return false;
  const double most = trial->spread.freedom, least = fmax(1, most - most_lent);
  trial->freedom = fmax(least, fmin(most, ifit_freedom_left(mixed, working)));
  /* A parameter that takes the share a of its information from between the specimens, and the rest
   * from within them, also errs with that estimated share (Meier, 1953). */
  const double lent = most - trial->freedom;
  trial->population->widening = widening_for(trial->freedom, trial->plan->settings.level) *
                                (1 + 4 * lent * (1 - lent) / trial->freedom);
  return true;
}

/* `settled` is false if the numbers defeat the mixed model. */
static bool settle_spread(ifit_specimen_trial *trial, bool *settled) {
  *settled = take_spread(trial);
  for (int round = 1; round < ROUNDS && *settled; round++) {
    if (!ifit_trial_refine(trial) || !ifit_trial_linearise(trial))
      return false;
    *settled = take_spread(trial);
  }
  const double **errors = IFIT_NEW(&trial->plan->arena, const double *, trial->mixed.count + 1);
  for (size_t g = 0; errors && g < trial->mixed.count; g++)
    errors[g] = trial->mixed.specimens[g].covariance;
  trial->population->errors = errors;
  return errors != NULL;
}

/* The mean square error of one contact for all: the covariance of the typical law, widened for the
 * few files that show their spread, and the square of the way from that contact to it. */
static bool widen_one_contact(ifit_specimen_trial *trial, ifit_specimen_trial *one, bool *settled) {
  const size_t n = trial->map.law.dimension;
  ifit_population *population = IFIT_NEW(&trial->plan->arena, ifit_population, 1);
  ifit_specimen_trial there = *one;
  there.noise = trial->noise;
  if (!population || !ifit_trial_refine(&there) || !ifit_trial_lay_out(&there, trial->population) ||
      !ifit_trial_linearise(&there))
    return false;
  const ifit_mixed *mixed = &there.mixed;
  *settled =
      take_spread(trial) && mixed->count > 0 && ifit_mixed_solve(&there.mixed, trial->working);
  if (!*settled)
    return true;
  const double freedom = fmax(IFIT_LEAST_FREEDOM, trial->freedom);
  const double widening = widening_for(freedom, trial->plan->settings.level);
  for (size_t i = 0; i < n * n; i++)
    mixed->covariance[i] = widening * mixed->covariance[i / n * mixed->shared + i % n] +
                           mixed->move[i / n] * mixed->move[i % n];
  *population = (ifit_population){mixed->count, trial->population->specimen,
                                  .disagreement = mixed->covariance};
  one->map.source.population = population;
  return true;
}

static void warn(ifit_plan *plan, bool settled) {
  const ifit_specimens *specimens = plan->parts->specimens;
  if (!settled)
    ifit_warn(plan->warnings, "specimens-differ",
              "The %s differ, but their spread could not be estimated. One contact was fitted to "
              "all, and its intervals are too narrow.",
              specimens->declared ? "specimens" : "files");
  else if (!specimens->declared)
    ifit_warn(plan->warnings, "specimens-differ",
              "The %zu files disagree by more than their noise explains.%s One contact was fitted "
              "to all, and its intervals and bands were widened to match. If they are different "
              "specimens, --group file fits each; if not, this law does not suit them all.",
              specimens->count, specimens->odd);
  else if (specimens->chance < warned_chance && !ifit_states_variation(plan->law->options))
    ifit_warn(plan->warnings, "specimens-differ",
              "The %zu specimens differ by more than their noise explains.%s The parameters are "
              "the typical specimen's, and their intervals allow for the spread.",
              specimens->count, specimens->odd);
}

static bool is_modelled(const ifit_plan *plan) {
  const ifit_specimens *specimens = plan->parts->specimens;
  return ifit_states_variation(plan->law->options) ||
         specimens->chance < (specimens->declared ? modelled_chance : warned_chance);
}

/* The trial is fitted freely, and `one` is the contact for all that it began as. */
static bool model_scatter(ifit_specimen_trial *trial, ifit_specimen_trial *one) {
  ifit_plan *plan = trial->plan;
  ifit_specimens *specimens = plan->parts->specimens;
  if (specimens->declared && is_far(trial) &&
      (!ifit_trial_search(trial) || !fit_freely(trial, trial->population)))
    return false;
  if (!ifit_states_variation(plan->law->options) && !choose_deviations(trial))
    return false;
  if (!specimens->odd) {
    const bool solved = ifit_chance_of_equal(&trial->mixed, trial->noise.freedom) < 1;
    specimens->odd = solved ? ifit_name_odd_specimen(trial, &plan->arena) : "";
  }
  bool settled = false;
  if (!(specimens->declared ? settle_spread(trial, &settled)
                            : widen_one_contact(trial, one, &settled)))
    return false;
  warn(plan, settled);
  if (specimens->declared && settled)
    *one = *trial;
  return !plan->arena.failed;
}

/* Warns if the specimens also differ in what the user has left shared. */
static bool test_the_shared(const ifit_specimen_trial *one, const ifit_population *rest) {
  double chance = 1;
  if (!test_beside(*one, rest, &chance))
    return false;
  if (chance >= warned_chance)
    return true;
  ifit_text names = {0};
  for (int j = 0; j < rest->scattered; j++)
    ifit_text_join(&names, " or ", ifit_map_law(&one->map)->parameters[rest->slot[j]].physical);
  ifit_warn(one->plan->warnings, "specimens-differ",
            "The specimens differ in %s by more than their noise explains, but were made to share "
            "it. The intervals are too narrow, unless --vary names that too.",
            ifit_keep(&one->plan->arena, &names));
  return true;
}

/* Afterwards the trial's map and point are the ones to go on with. */
static bool study(ifit_specimen_trial *trial) {
  const ifit_plan *plan = trial->plan;
  ifit_specimens *specimens = plan->parts->specimens;
  const bool is_first = !specimens->tested;
  specimens->tested = true;
  ifit_population wanted = usual_deviations(&trial->map, trial->point);
  if (ifit_states_variation(plan->law->options)) {
    const ifit_population usual = wanted;
    ifit_variation_read(&wanted, plan->law);
    const ifit_population rest = beside(&usual, &wanted);
    if (!test_the_shared(trial, &rest))
      return false;
  }
  if (wanted.deviation_count == 0 || (!is_first && !is_modelled(plan)))
    return true;
  ifit_specimen_trial free = *trial;
  if (!fit_freely(&free, &wanted) || (is_first && free.mixed.count > 0 && !test(&free, trial)))
    return false;
  const bool done = !is_modelled(plan) || model_scatter(&free, trial);
  trial->evaluations = free.evaluations;
  return done;
}

bool ifit_allow_for_scatter(ifit_specimen_trial *trial, ifit_found *found, bool *changed) {
  ifit_plan *plan = trial->plan;
  const ifit_specimens *specimens = plan->parts->specimens;
  if (specimens->count < 2 || trial->progress->stopped || !isfinite(found->best.score.cost))
    return true;
  trial->map = plan->map;
  trial->point = found->best.point;
  if (!study(trial))
    return false;
  *changed = specimens->pooled || trial->map.dimension != plan->map.dimension;
  plan->map = trial->map;
  plan->population = trial->map.source.population;
  found->best.point = trial->point;
  found->evaluations += trial->evaluations;
  return true;
}

ifit_scatter_merit ifit_merit_of_scatter(const ifit_specimen_trial *trial, double points) {
  const ifit_mixed *mixed = &trial->mixed;
  const size_t n = mixed->scattered;
  double absorbed = 0;
  for (size_t j = 0; j < n; j++)
    absorbed += mixed->expected[j * (n + 1)];
  const double share = fmin(most_absorbed, absorbed / points);
  return (ifit_scatter_merit){mixed->log_determinant - points * (log1p(-share) + share),
                              (int)(mixed->count * n), (int)(n * (n + 1) / 2)};
}
