/* Effects are added one at a time, the most telling first. They stay if the law and the rig
 * together leave nothing but noise, and each is needed for that. A wrong law can be improved by any
 * effect, but is seldom made right by one. */
#include "command/rig/inquiry.h"

#include "result/misfit.h"

#include "core/parallel.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_EFFECTS = 4, MOST_FOLLOWED = 3 };

/* A lead is followed if it promises this share of clear evidence. One that was the best of many
 * starts must promise the second share of the best lead too. */
static const double least_of_evidence = 0.6, least_of_best = 0.4;

/* Residuals are noise if neighbours correlate by no more than this beyond the noise's own, or by so
 * many standard errors. */
static const double noisy_correlation = 0.08, noisy_errors = 2.5;

/* A misfit below this share of the signal is within the error of the averaged record. */
static const double negligible_misfit = 3e-4;

/* While a misfit remains, each effect must remove this share of it for the inquiry to go on. It
 * gets a global search once the effects have removed the larger share. */
static const double least_share_removed = 0.25, promising_share_removed = 0.7;

/* A value this near to an end of what a real rig does, as a share of it, would go beyond. */
static const double end_share = 1e-3;

/* What the record shows apart from the contact is the same effect if it is within this factor. */
static const double same_factor = 1.25;

/* The fall in chi-squared for which an effect that needs no evidence takes a new start. */
static const double better_start = 1;

static double chance_correlation(const ifit_rig_guess *guess) {
  return 1 / sqrt((double)guess->count);
}

static bool is_white(const ifit_rig_guess *guess) {
  const double allowed = fmax(noisy_correlation, noisy_errors * chance_correlation(guess));
  return guess->correlation < guess->rig.noise_correlation + allowed;
}

static bool leaves_noise(const ifit_rig_guess *guess) {
  return isfinite(guess->deviance) && (guess->misfit < negligible_misfit || is_white(guess));
}

double ifit_rig_inflation(const ifit_rig_guess *guess) {
  return fmax(1, guess->excess) * ifit_rig_correlation_factor(guess);
}

/* White noise does not carry over from one residual to the next, and a misfit nearly all does. */
static double share_removed(const ifit_rig_guess *before, const ifit_rig_guess *after) {
  return 1 - pow(after->misfit / before->misfit, 2) * after->correlation / before->correlation;
}

static bool is_added(const ifit_rig_guess *guess, const ifit_effect *effect) {
  const ifit_rig_term *term = &guess->rig.terms[effect->first];
  return term->mode == IFIT_RIG_FOUND && term->sd == 0 && guess->rig.offers[effect->first].sought;
}

static bool is_real(const ifit_rig_guess *guess, const ifit_effect *effect) {
  bool real = true;
  for (int n = 0; n < effect->count; n++) {
    const ifit_rig_quantity q = effect->first + (ifit_rig_quantity)n;
    const ifit_range range = guess->rig.offers[q].real;
    const double value = guess->values.of[q];
    /* A sensor may be as lightly damped as it likes. */
    if (guess->rig.terms[q].mode == IFIT_RIG_FOUND)
      real &= (n > 0 || value > range.low + end_share * fabs(range.low)) &&
              value < range.high - end_share * fabs(range.high);
  }
  return real;
}

static bool is_plain_to_see(const ifit_rig_guess *guess, const ifit_effect *effect) {
  const ifit_rig_offer *offer = &guess->rig.offers[effect->first];
  return offer->plain_to_see &&
         fabs(log(guess->values.of[effect->first] / offer->start)) < log(same_factor);
}

static ifit_rig_guess without(const ifit_rig_guess *guess, const ifit_effect *effect) {
  ifit_rig_guess bare = *guess;
  for (int n = 0; n < effect->count; n++) {
    const ifit_rig_quantity q = effect->first + (ifit_rig_quantity)n;
    if (!bare.rig.terms[q].setting) {
      bare.rig.terms[q] = (ifit_rig_term){IFIT_RIG_OPEN};
      bare.values.of[q] = effect->numbers[n].ideal;
    }
  }
  return bare;
}

/* Replaces the guess by one with another count at `q`, if any is clearly better. */
static bool try_counts(ifit_rig_case *of, ifit_rig_guess *guess, const ifit_effect *effect,
                       ifit_rig_quantity q) {
  static const double others[] = {2, 1, 6, 8};
  const ifit_rig_guess usual = *guess;
  double best = usual.deviance - IFIT_CLEAR_EVIDENCE * fmax(1, usual.excess);
  for (size_t i = 0; i < IFIT_COUNT(others); i++) {
    ifit_rig_guess other = usual;
    other.rig.terms[q] = (ifit_rig_term){IFIT_RIG_KNOWN, others[i]};
    other = ifit_rig_refined(of, &other);
    if (other.deviance < best && is_real(&other, effect)) {
      best = other.deviance;
      *guess = other;
    }
  }
  return guess->deviance < usual.deviance;
}

/* A filter is of the usual order unless another is clearly better. A law that began by imitating
 * the filter may be caught in a poor optimum, which another order happens to suit. */
static void choose_count(ifit_rig_case *of, ifit_rig_guess *guess, const ifit_effect *effect) {
  const ifit_rig_quantity q = effect->first + 1;
  if (!effect->numbers[1].whole || guess->rig.terms[q].mode != IFIT_RIG_OPEN)
    return;
  const ifit_rig_guess usual = *guess;
  if (!try_counts(of, guess, effect, q) || !of->thorough)
    return;
  ifit_rig_guess searched = ifit_rig_searched(of, &usual);
  if (!(searched.deviance < usual.deviance - better_start) || !is_real(&searched, effect))
    return;
  const bool is_usual = !try_counts(of, &searched, effect, q);
  if (searched.deviance < guess->deviance + (is_usual ? IFIT_CLEAR_EVIDENCE : 0))
    *guess = searched;
}

/* One of a crowd of N records would show any effect by chance, so each needs 2 log N more. What
 * they have in common is found when they are pooled. */
static double needed_for(const ifit_rig_case *of, const ifit_rig_guess *guess,
                         const ifit_effect *effect) {
  const size_t records = of->plan->part_count;
  const double evidence = effect->evidence + (records > IFIT_CROWD ? 2 * log((double)records) : 0);
  const bool is_asked_for = guess->rig.terms[effect->first].mode == IFIT_RIG_FITTED;
  return is_asked_for ? better_start : evidence * fmax(1, guess->excess);
}

static int by_promise(const void *a, const void *b) {
  const double first = ((const ifit_rig_lead *)a)->promise,
               second = ((const ifit_rig_lead *)b)->promise;
  return (first < second) - (first > second);
}

/* A lead that is followed, with a case of its own for a thread to note failure in. */
typedef struct {
  ifit_rig_case of;
  const ifit_effect *effect;
  double needed;
  ifit_rig_guess with;
} pursuit;

static void pursue(void *pursuits, size_t index) {
  pursuit *p = (pursuit *)pursuits + index;
  p->with = ifit_rig_refined(&p->of, &p->with);
}

/* Adds the effect that lowers chi-squared most beyond what it needs to. False if none does. */
static bool add_best(ifit_rig_case *of, ifit_rig_guess *guess, const ifit_rig_lead *leads,
                     size_t count) {
  pursuit pursuits[MOST_FOLLOWED];
  size_t followed = 0;
  for (size_t i = 0; i < count && i < MOST_FOLLOWED; i++) {
    const ifit_effect *effect = leads[i].effect;
    const double needed = needed_for(of, guess, effect) * leads[i].inflation;
    const double rival = effect->spacing > 0 ? leads->promise : 0;
    if (!(leads[i].promise < fmax(least_of_evidence * needed, least_of_best * rival)))
      pursuits[followed++] =
          (pursuit){*of, effect, needed, ifit_rig_with(guess, effect, leads[i].start)};
  }
  ifit_parallel_for(IFIT_IDLE_THREADS, followed, pursue, pursuits);
  const ifit_effect *chosen = NULL;
  const double before = guess->deviance;
  double best = 0;
  for (const pursuit *p = pursuits; p < pursuits + followed; p++) {
    const double surplus = before - p->with.deviance - p->needed;
    of->no_memory |= p->of.no_memory;
    if (surplus > best && is_real(&p->with, p->effect)) {
      best = surplus;
      chosen = p->effect;
      *guess = p->with;
    }
  }
  if (chosen && is_added(guess, chosen))
    choose_count(of, guess, chosen);
  return chosen != NULL;
}

/* An early effect may have stood in for later ones. */
static void drop_needless(ifit_rig_case *of, ifit_rig_guess *guess) {
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++) {
    const ifit_effect *effect = ifit_effects[e];
    if (!is_added(guess, effect))
      continue;
    ifit_rig_guess bare = without(guess, effect);
    bare = ifit_rig_refined(of, &bare);
    /* Where both misfits are negligible, their difference is not the rig's. */
    const bool is_needless = !is_white(guess) ? bare.misfit < 2 * negligible_misfit
                                              : bare.deviance - guess->deviance <
                                                    effect->evidence * ifit_rig_inflation(guess);
    if ((isfinite(bare.deviance) && is_needless) || !is_real(guess, effect))
      *guess = bare;
  }
}

static bool is_alike(const ifit_rig_guess *other, const ifit_rig_guess *guess) {
  return other->deviance < guess->deviance + IFIT_ALIKE * ifit_rig_inflation(guess);
}

/* Whether the guess has no more of the effect than the error budget answers for. */
static bool is_slight(ifit_rig_case *of, const ifit_rig_guess *guess, const ifit_effect *effect) {
  const double usual = guess->rig.offers[effect->first].usual;
  if (!effect->slight || guess->values.of[effect->first] >= usual)
    return false;
  const ifit_rig_guess more = ifit_rig_held_at(of, guess, effect, usual);
  return !is_alike(&more, guess);
}

/* Where the record cannot tell two effects apart, to choose one would be to guess, and both are
 * left free. But a slight compliance passes for a gain in any loop. It is left to the error budget,
 * and the verdict names it. */
static void keep_look_alikes(ifit_rig_case *of, ifit_rig_guess *guess, const ifit_effect *effect) {
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++) {
    const ifit_effect *other = ifit_effects[e];
    if (other->spacing > 0 || ifit_rig_has(&guess->rig, other->first) ||
        !ifit_rig_is_sought(&guess->rig, other) || guess->rig.terms[other->first].could_be)
      continue;
    const double usual = guess->rig.offers[other->first].start;
    const ifit_rig_guess both =
        ifit_rig_with(guess, other, usual != 0 ? usual : other->numbers[0].ideal);
    ifit_rig_guess instead = without(&both, effect);
    instead = ifit_rig_refined(of, &instead);
    if (!is_alike(&instead, guess) || !is_real(&instead, other))
      continue;
    if (is_slight(of, &instead, other)) {
      guess->rig.terms[other->first].could_be = true;
    } else if (!guess->rig.terms[effect->first].in_doubt && is_slight(of, guess, effect)) {
      *guess = instead;
      guess->rig.terms[effect->first].could_be = true;
      return;
    } else {
      *guess = ifit_rig_refined(of, &both);
      guess->rig.terms[effect->first].in_doubt = guess->rig.terms[other->first].in_doubt = true;
    }
  }
}

static void count_added(const ifit_rig_case *of, ifit_rig_finding *finding) {
  const ifit_rig_guess *guess = &finding->guess;
  finding->added = 0;
  finding->explains_all = leaves_noise(guess);
  finding->rests_on_law = finding->changed = false;
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++) {
    const ifit_effect *effect = ifit_effects[e];
    finding->changed |= ifit_rig_needs_start(&guess->rig, effect);
    if (!is_added(guess, effect) || ifit_rig_has(&of->experiment->rig, effect->first))
      continue;
    finding->added += effect->numbers[1].whole ? 1 : effect->count;
    finding->changed = true;
    finding->rests_on_law |= !is_plain_to_see(guess, effect);
  }
}

/* `plain` may be NULL, or is the optimum without any effect, which spares a descent back to it. */
static void keep_plain_effects(ifit_rig_case *of, ifit_rig_finding *finding,
                               const ifit_rig_guess *plain) {
  ifit_rig_guess *guess = &finding->guess;
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++)
    if (is_added(guess, ifit_effects[e]) && !is_plain_to_see(guess, ifit_effects[e]))
      *guess = without(guess, ifit_effects[e]);
  count_added(of, finding);
  *guess = plain && !finding->changed ? *plain : ifit_rig_refined(of, guess);
  count_added(of, finding);
}

void ifit_rig_keep_plain_effects(ifit_rig_case *of, ifit_rig_finding *finding) {
  keep_plain_effects(of, finding, NULL);
}

/* Adds effects for as long as that is worth while. `plain` is set to the guess as it was judged at
 * first, unless that has been done. Returns whether there were any. */
static bool add_effects(ifit_rig_case *of, ifit_rig_finding *finding, ifit_rig_guess *plain) {
  ifit_rig_guess *guess = &finding->guess;
  ifit_rig_lead *leads = finding->leads;
  int rounds = 0;
  for (; rounds < MOST_EFFECTS; rounds++) {
    const size_t count = finding->lead_count = ifit_rig_screen(of, guess, leads);
    const ifit_rig_guess before = *guess;
    if (plain->count == 0)
      *plain = before;
    qsort(leads, count, sizeof *leads, by_promise);
    if (!add_best(of, guess, leads, count))
      break;
    if (!leaves_noise(guess) && share_removed(&before, guess) < least_share_removed)
      return true;
  }
  return rounds > 0;
}

/* Beside a law's misfit, an effect that is plain to see may have been too small a lead to follow.
 */
static void add_plain_effects(ifit_rig_case *of, ifit_rig_guess *guess) {
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++) {
    const ifit_effect *effect = ifit_effects[e];
    const ifit_rig_offer *offer = &guess->rig.offers[effect->first];
    if (!offer->plain_to_see || !ifit_rig_is_sought(&guess->rig, effect))
      continue;
    ifit_rig_guess with = ifit_rig_with(guess, effect, offer->start);
    with = ifit_rig_refined(of, &with);
    if (guess->deviance - with.deviance > better_start && is_plain_to_see(&with, effect) &&
        is_real(&with, effect))
      *guess = with;
  }
}

ifit_rig_finding ifit_rig_inquire(ifit_rig_case *of, const ifit_rig_guess *guess) {
  ifit_rig_finding finding = {.guess = *guess};
  ifit_rig_guess plain = {.deviance = INFINITY}, *found = &finding.guess;
  const bool any = add_effects(of, &finding, &plain);
  finding.plain_deviance = plain.deviance;
  if (any && of->thorough && !leaves_noise(found) &&
      share_removed(&plain, found) > promising_share_removed) {
    const ifit_rig_guess searched = ifit_rig_searched(of, found);
    if (searched.deviance < found->deviance - IFIT_CLEAR_EVIDENCE) {
      *found = searched;
      (void)add_effects(of, &finding, &plain);
    }
  }
  if (any && leaves_noise(found))
    drop_needless(of, found);
  for (size_t e = 0; e < IFIT_EFFECT_COUNT && any && leaves_noise(found); e++) {
    const ifit_effect *effect = ifit_effects[e];
    if (effect->spacing == 0 && is_added(found, effect) &&
        !found->rig.terms[effect->first].in_doubt)
      keep_look_alikes(of, found, effect);
  }
  count_added(of, &finding);
  if (finding.rests_on_law && !leaves_noise(found))
    keep_plain_effects(of, &finding, &plain);
  if (!leaves_noise(found)) {
    add_plain_effects(of, found);
    count_added(of, &finding);
  }
  return finding;
}
