#include "result/verdict.h"

#include "result/phrase.h"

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
    if (misfit->pattern > same->pattern)
      same->pattern = misfit->pattern;
    return;
  }
  worst->items[worst->count++] = *misfit;
}

static ifit_agreement agreement_of(const ifit_fit_result *fit, const ifit_misfits *misfits,
                                   bool validating, ifit_arena *arena) {
  size_t most = 0;
  for (size_t e = 0; e < fit->experiment_count; e++)
    most += misfits[e].count;
  ifit_agreement agreement = {.worst.items = IFIT_NEW(arena, ifit_misfit, most)};
  if (!agreement.worst.items)
    return agreement;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    if (fit->experiments[e].validates != validating)
      continue;
    agreement.experiment_count++;
    agreement.points += fit->experiments[e].points;
    for (size_t i = 0; i < misfits[e].count; i++)
      keep_worst(&agreement.worst, &misfits[e].items[i]);
  }
  for (size_t i = 0; i < agreement.worst.count; i++) {
    const ifit_grade grade = ifit_grade_of(&agreement.worst.items[i]);
    if (grade > agreement.grade)
      agreement.grade = grade;
  }
  return agreement;
}

/* "0.43" or "250", but not "2.5e+02". */
static const char *two_digits(double size, ifit_arena *arena) {
  size = fabs(size);
  return ifit_phrase(arena, size >= 99.5 && size < 1e6 ? "%.0f" : "%.2g", size);
}

/* Such as "1% in cor and 0.4% in duration". */
static const char *list_errors(const ifit_misfits *misfits, bool with_outliers, ifit_arena *arena) {
  ifit_listing errors = {0};
  for (size_t i = 0; i < misfits->count; i++) {
    const ifit_misfit *misfit = &misfits->items[i];
    const double relative = with_outliers ? misfit->relative : ifit_heeded_error(misfit);
    if (isfinite(relative))
      ifit_list_item(&errors, ifit_phrase(arena, "%s%% in %s", two_digits(100 * relative, arena),
                                          misfit->words));
  }
  return ifit_list_end(arena, &errors);
}

static void tell_errors(ifit_text *text, const char *model, const ifit_agreement *fitted,
                        ifit_arena *arena) {
  static const char *const adverbs[] = {[IFIT_FITS_CLOSELY] = "closely",
                                        [IFIT_FITS_FAIRLY] = "fairly well",
                                        [IFIT_FITS_ROUGHLY] = "only roughly",
                                        [IFIT_FITS_POORLY] = "poorly"};
  const char *heeded = list_errors(&fitted->worst, false, arena);
  const char *overall = list_errors(&fitted->worst, true, arena);
  const bool several = fitted->experiment_count > 1;
  ifit_text_printf(text, "The law %s was fitted to %zu point%s", model, fitted->points,
                   fitted->points == 1 ? "" : "s");
  if (several)
    ifit_text_printf(text, " in %zu experiments", fitted->experiment_count);
  if (*heeded)
    ifit_text_printf(text, ". It follows them %s, with an rms error of %s%s",
                     adverbs[fitted->grade], several ? "at most " : "", heeded);
  ifit_text_add(text, ".");
  if (strcmp(overall, heeded) != 0)
    ifit_text_printf(
        text,
        " This leaves out the outliers that the robust loss sets aside; with them the error is %s.",
        overall);
}

static void tell_scatter(ifit_text *text, const ifit_misfits *misfits, ifit_arena *arena) {
  /* Stated errors are seldom known better than this. */
  const double largest_agreeing = 1.5;
  double over_sd = NAN;
  for (size_t i = 0; i < misfits->count; i++)
    over_sd = fmax(over_sd, misfits->items[i].over_sd);
  if (over_sd > largest_agreeing)
    ifit_text_printf(text, " The residuals are up to %s times the stated errors.",
                     two_digits(over_sd, arena));
  else if (!isnan(over_sd))
    ifit_text_add(text, " The scatter agrees with the stated errors.");
}

static void tell_pattern(ifit_text *text, const ifit_misfits *misfits, ifit_arena *arena) {
  ifit_listing found = {0}, absent = {0};
  for (size_t i = 0; i < misfits->count; i++) {
    const ifit_misfit *misfit = &misfits->items[i];
    if (misfit->pattern != IFIT_PATTERN_UNTESTED)
      ifit_list_item(misfit->pattern == IFIT_PATTERN_FOUND ? &found : &absent, misfit->words);
  }
  const char *with = ifit_list_end(arena, &found), *without = ifit_list_end(arena, &absent);
  if (found.count > 0)
    ifit_text_printf(
        text,
        " The residuals in %s follow a pattern, so the data hold something that the law misses.",
        with);
  else if (absent.count > 0 && absent.count < misfits->count)
    ifit_text_printf(text, " The residuals in %s show no clear pattern.", without);
  else if (absent.count > 0)
    ifit_text_add(text, " The residuals show no clear pattern.");
}

static const char *describe_quality(const ifit_fit_result *fit, const ifit_fit_verdict *verdict,
                                    ifit_arena *arena) {
  ifit_text text = {0};
  tell_errors(&text, fit->model, &verdict->fitted, arena);
  tell_scatter(&text, &verdict->fitted.worst, arena);
  tell_pattern(&text, &verdict->fitted.worst, arena);
  const char *errors = list_errors(&verdict->predicted.worst, false, arena);
  if (*errors)
    ifit_text_printf(
        &text,
        " It predicts the validation data, to which it was not fitted, with an error of %s%s.",
        verdict->predicted.experiment_count > 1 ? "at most " : "", errors);
  return ifit_keep(arena, &text);
}

/* Adds a sentence that lists the physical parameters of one standing, if there are any. */
static void tell_standing(ifit_text *text, const ifit_fit_result *fit, ifit_standing standing,
                          const char *before, const char *after, ifit_arena *arena) {
  const ifit_parameter_list *physical = &fit->parameters[IFIT_PHYSICAL];
  ifit_listing names = {0};
  for (size_t i = 0; i < physical->count; i++)
    if (physical->items[i].estimate.standing == standing)
      ifit_list_item(&names, physical->items[i].name);
  if (names.count > 0)
    ifit_text_join(text, " ",
                   ifit_phrase(arena, "%s %s%s.", before, ifit_list_end(arena, &names), after));
}

/* A fit without findings of its own has only each parameter's standing to go by. */
static void collect_findings(const ifit_fit_result *fit, ifit_fit_verdict *verdict,
                             ifit_arena *arena) {
  const ifit_region_result *region = fit->inference.region;
  const size_t own = region ? region->finding_count : 0;
  verdict->findings = IFIT_NEW(arena, const char *, own + 1);
  if (!verdict->findings)
    return;
  for (size_t i = 0; i < own; i++)
    verdict->findings[verdict->finding_count++] = region->findings[i].message;
  ifit_text text = {0};
  if (fit->uncertainty == IFIT_BY_NONE) {
    ifit_text_add(&text, "Without intervals, it is not known what the data determine.");
  } else if (own == 0) {
    tell_standing(&text, fit, IFIT_IS_DETERMINED, "The data determine", "", arena);
    tell_standing(&text, fit, IFIT_IS_AT_BOUND, "The best fit rests on a bound of", "", arena);
    tell_standing(&text, fit, IFIT_IS_UNDETERMINED, "The data do not determine", "", arena);
  }
  tell_standing(&text, fit, IFIT_IS_FIXED, "The fit held", " fixed", arena);
  const char *last = ifit_keep(arena, &text);
  if (*last)
    verdict->findings[verdict->finding_count++] = last;
}

bool ifit_judge_fit(const ifit_fit_result *fit, ifit_fit_verdict *verdict, ifit_arena *arena) {
  ifit_misfits *misfits = IFIT_NEW(arena, ifit_misfits, fit->experiment_count);
  if (!misfits)
    return false;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_experiment_result *experiment = &fit->experiments[e];
    const size_t count = experiment->description.rmse_count;
    misfits[e] = (ifit_misfits){count, IFIT_NEW(arena, ifit_misfit, count)};
    if (!misfits[e].items)
      return false;
    for (size_t i = 0; i < count; i++)
      misfits[e].items[i] = ifit_misfit_of(fit, experiment, i, arena);
  }
  *verdict = (ifit_fit_verdict){misfits, agreement_of(fit, misfits, false, arena),
                                agreement_of(fit, misfits, true, arena)};
  verdict->quality = describe_quality(fit, verdict, arena);
  collect_findings(fit, verdict, arena);
  return !arena->failed;
}
