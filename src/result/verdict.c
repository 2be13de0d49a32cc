#include "result/verdict.h"

#include "result/measured.h"
#include "result/reasons.h"
#include "result/rig_verdict.h"

#include <math.h>
#include <string.h>

/* `worst` must have room for one more. */
static void keep_worst(ifit_misfits *worst, const ifit_misfit *misfit) {
  for (ifit_misfit *same = worst->items; same < worst->items + worst->count; same++) {
    if (strcmp(same->words, misfit->words) != 0)
      continue;
    same->rms = fmax(same->rms, misfit->rms);
    same->relative = fmax(same->relative, misfit->relative);
    same->inlier_relative = fmax(same->inlier_relative, misfit->inlier_relative);
    same->over_sd = fmax(same->over_sd, misfit->over_sd);
    same->over_spread = fmax(same->over_spread, misfit->over_spread);
    same->systematic = fmax(same->systematic, misfit->systematic);
    same->noise = fmax(same->noise, misfit->noise);
    if (misfit->stretch_miss > same->stretch_miss) {
      same->stretch_miss = misfit->stretch_miss;
      same->stretch_speed = misfit->stretch_speed;
    }
    if (misfit->pattern > same->pattern)
      same->pattern = misfit->pattern;
    return;
  }
  worst->items[worst->count++] = *misfit;
}

static void keep_worst_feature(ifit_misfits *worst, const ifit_feature *feature) {
  ifit_feature *same = worst->features;
  while (same < worst->features + worst->feature_count && strcmp(same->words, feature->words) != 0)
    same++;
  const bool is_new = same == worst->features + worst->feature_count;
  if (is_new || ifit_feature_miss(feature) > ifit_feature_miss(same))
    *same = *feature;
  worst->feature_count += is_new;
}

static ifit_grade worse(ifit_grade a, ifit_grade b) {
  return a > b ? a : b;
}

static ifit_agreement agreement_of(const ifit_fit_result *fit, const ifit_misfits *misfits,
                                   bool validating, ifit_arena *arena) {
  size_t most = 0, features = 0;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    most += misfits[e].count;
    features += misfits[e].feature_count;
  }
  ifit_agreement agreement = {.worst = {.items = IFIT_NEW(arena, ifit_misfit, most),
                                        .features = IFIT_NEW(arena, ifit_feature, features)}};
  if (arena->failed)
    return agreement;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    if (fit->experiments[e].validates != validating)
      continue;
    agreement.experiment_count++;
    agreement.points += fit->experiments[e].points;
    for (size_t i = 0; i < misfits[e].count; i++)
      keep_worst(&agreement.worst, &misfits[e].items[i]);
    for (size_t i = 0; i < misfits[e].feature_count; i++)
      keep_worst_feature(&agreement.worst, &misfits[e].features[i]);
  }
  for (size_t i = 0; i < agreement.worst.count && fit->experiment_count > IFIT_CROWD; i++)
    ifit_test_pooled_tables(fit, validating, &agreement.worst.items[i], arena);
  for (size_t i = 0; i < agreement.worst.count; i++)
    agreement.grade = worse(agreement.grade, ifit_grade_of(&agreement.worst.items[i]));
  for (size_t i = 0; i < agreement.worst.feature_count; i++)
    agreement.grade =
        worse(agreement.grade, ifit_grade_for(0, ifit_feature_miss(&agreement.worst.features[i])));
  return agreement;
}

bool ifit_judge_fit(const ifit_fit_result *fit, ifit_fit_verdict *verdict, ifit_arena *arena) {
  ifit_misfits *misfits = IFIT_NEW(arena, ifit_misfits, fit->experiment_count);
  for (size_t e = 0; e < fit->experiment_count && !arena->failed; e++)
    misfits[e] = ifit_misfits_of(fit, &fit->experiments[e], arena);
  if (arena->failed)
    return false;
  *verdict = (ifit_fit_verdict){misfits, agreement_of(fit, misfits, false, arena),
                                agreement_of(fit, misfits, true, arena)};
  return !arena->failed;
}

/* The verdict says what is missed, so this says only what follows. */
static void set_quality(ifit_fit_result *fit, ifit_grade grade, ifit_warnings *others) {
  static const char code[] = "poor-fit";
  static const char message[] =
      "Do not rely on the parameters, intervals or predictions of this poor fit. Check the mass "
      "and the units, or let --model auto try other laws.";
  fit->quality = grade;
  if (grade != IFIT_FITS_POORLY || ifit_has_warning(&fit->warnings, code))
    return;
  ifit_warn(&fit->warnings, code, "%s", message);
  ifit_warn(others, code, "%s", message);
}

void ifit_grade_fit(ifit_fit_result *fit, ifit_warnings *others, ifit_arena *arena) {
  ifit_arena scratch = {0};
  ifit_fit_verdict verdict;
  if (ifit_judge_fit(fit, &verdict, &scratch))
    set_quality(fit, verdict.fitted.grade, others);
  arena->failed |= scratch.failed;
  ifit_arena_free(&scratch);
}

/* What the data determine of a law that does not describe them is no finding about the specimen. */
static const char *qualified(const ifit_fit_result *fit, const char *sentence, ifit_arena *arena) {
  static const char condition[] = "Only if this poor law were right: ";
  if (fit->quality != IFIT_FITS_POORLY || strncmp(sentence, condition, strlen(condition)) == 0)
    return sentence;
  const bool capital = strncmp(sentence, "The ", strlen("The ")) == 0;
  return ifit_phrase(arena, "%s%s%s", condition, capital ? "t" : "", sentence + capital);
}

/* A sentence that lists the physical parameters of one standing, or "" if there are none. */
static const char *tell_standing(const ifit_fit_result *fit, ifit_standing standing,
                                 const char *before, const char *after, ifit_arena *arena) {
  const ifit_parameter_list *physical = &fit->parameters[IFIT_PHYSICAL];
  ifit_listing names = {0};
  for (size_t i = 0; i < physical->count; i++)
    if (physical->items[i].estimate.standing == standing)
      ifit_list_item(&names, physical->items[i].name);
  const char *listed = ifit_list_end(arena, &names);
  return names.count > 0 ? ifit_phrase(arena, "%s %s%s.", before, listed, after) : "";
}

/* A fit without findings of its own has only each parameter's standing to go by. */
static void tell_findings(ifit_sentences *told, const ifit_fit_result *fit, ifit_arena *arena) {
  const ifit_region_result *region = fit->inference.region;
  const size_t own = region ? region->finding_count : 0;
  for (size_t i = 0; i < own; i++)
    ifit_say(told, region->findings[i].message, arena);
  if (fit->uncertainty == IFIT_BY_NONE) {
    ifit_say(told, "Without intervals, it is not known what the data determine.", arena);
  } else if (own == 0) {
    const char *known = tell_standing(fit, IFIT_IS_DETERMINED, "The data determine", "", arena);
    ifit_say(told, *known ? qualified(fit, known, arena) : "", arena);
    ifit_say(told,
             tell_standing(fit, IFIT_IS_AT_BOUND, "The best fit rests on a bound of", "", arena),
             arena);
    ifit_say(told, tell_standing(fit, IFIT_IS_UNDETERMINED, "The data do not determine", "", arena),
             arena);
  }
  ifit_say(told, tell_standing(fit, IFIT_IS_FIXED, "The fit held", " fixed", arena), arena);
}

static const char *tell_simpler(const ifit_simpler_law *simpler, ifit_arena *arena) {
  return ifit_phrase(arena, "The simpler law %s fits as well, with %zu free parameter%s: `%s`",
                     simpler->model, simpler->free_parameters,
                     simpler->free_parameters == 1 ? "" : "s", simpler->command);
}

static void qualify_findings(const ifit_fit_result *fit, ifit_arena *arena) {
  const ifit_region_result *region = fit->inference.region;
  for (size_t i = 0; region && i < region->finding_count; i++)
    if (region->findings[i].determined)
      region->findings[i].message = qualified(fit, region->findings[i].message, arena);
}

void ifit_add_verdict(ifit_fit_result *fit, ifit_arena *arena) {
  ifit_arena scratch = {0};
  ifit_fit_verdict verdict;
  ifit_sentences told = {0};
  if (ifit_judge_fit(fit, &verdict, &scratch)) {
    set_quality(fit, verdict.fitted.grade, NULL);
    qualify_findings(fit, arena);
    ifit_tell_measured(&told, fit, verdict.experiments, &scratch);
    ifit_tell_reasons(&told, fit, &verdict.fitted, &verdict.predicted, &scratch);
    ifit_say(&told, ifit_links_sentence(&fit->links, &scratch), &scratch);
    ifit_tell_specimens(&told, &fit->specimens, &fit->parameters[IFIT_PHYSICAL], &scratch);
    ifit_tell_rig(&told, fit, &scratch);
    if (fit->simpler)
      ifit_say(&told, tell_simpler(fit->simpler, &scratch), &scratch);
    tell_findings(&told, fit, &scratch);
    ifit_tell_budget(&told, fit, &scratch);
  }
  fit->verdict = (ifit_sentences){0};
  for (size_t i = 0; i < told.count; i++)
    ifit_say(&fit->verdict, told.items[i], arena);
  arena->failed |= scratch.failed;
  ifit_arena_free(&scratch);
}
