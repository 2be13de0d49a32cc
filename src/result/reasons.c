#include "result/reasons.h"

#include <math.h>
#include <string.h>

/* "0.43%" or "250%", but not "2.5e+02%". */
static const char *percent(double share, ifit_arena *arena) {
  const double size = fabs(100 * share);
  return ifit_phrase(arena, size >= 99.5 && size < 1e6 ? "%.0f%%" : "%.2g%%", size);
}

static bool is_missed_throughout(const ifit_misfit *misfit) {
  return ifit_grade_for(0, misfit->systematic) == IFIT_FITS_POORLY;
}

typedef enum { HEEDED, WITH_OUTLIERS, NOT_YET_TOLD } selection;

/* Such as "1% in cor and 0.4% in duration". */
static const char *list_errors(const ifit_misfits *misfits, selection which, ifit_arena *arena) {
  ifit_listing errors = {0};
  for (size_t i = 0; i < misfits->count; i++) {
    const ifit_misfit *misfit = &misfits->items[i];
    const double relative = which == WITH_OUTLIERS ? misfit->relative : ifit_heeded_error(misfit);
    if (isfinite(relative) && !(which == NOT_YET_TOLD && is_missed_throughout(misfit)))
      ifit_list_item(&errors,
                     ifit_phrase(arena, "%s in %s", percent(relative, arena), misfit->words));
  }
  return ifit_list_end(arena, &errors);
}

/* The misses that give the grade where the rms errors alone would not, such as "cor by 38%". */
static const char *list_misses(const ifit_agreement *agreement, ifit_arena *arena) {
  const ifit_misfits *worst = &agreement->worst;
  ifit_grade by_errors = IFIT_FITS_CLOSELY;
  for (size_t i = 0; i < worst->count; i++) {
    const ifit_grade own = ifit_grade_for(ifit_heeded_error(&worst->items[i]), 0);
    by_errors = own > by_errors ? own : by_errors;
  }
  if (by_errors >= agreement->grade)
    return "";
  ifit_listing misses = {0};
  for (const ifit_misfit *m = worst->items; m < worst->items + worst->count; m++) {
    if (isnan(m->rms) && is_missed_throughout(m))
      ifit_list_item(&misses, ifit_phrase(arena, "%s altogether", m->words));
    else if (is_missed_throughout(m))
      ifit_list_item(&misses, ifit_phrase(arena, "%s by %s (rms)", m->words,
                                          percent(ifit_heeded_error(m), arena)));
    else if (ifit_grade_for(0, m->stretch_miss) == agreement->grade)
      ifit_list_item(&misses, ifit_phrase(arena, "%s by %s near %s", m->words,
                                          percent(m->stretch_miss, arena),
                                          ifit_spoken_amount(arena, m->stretch_speed, 2, "m/s")));
  }
  for (const ifit_feature *f = worst->features; f < worst->features + worst->feature_count; f++) {
    if (ifit_grade_for(0, ifit_feature_miss(f)) != agreement->grade)
      continue;
    /* A share of a value near 0 would tell nothing. */
    const double difference = fabs(f->measured - f->fitted);
    const char *by = *f->unit || f->size == fabs(f->measured)
                         ? percent(difference / f->measured, arena)
                         : ifit_phrase(arena, "%.2f", difference);
    ifit_list_item(&misses, ifit_phrase(arena, "the %s by %s", f->words, by));
  }
  return ifit_list_end(arena, &misses);
}

static void tell_errors(ifit_text *text, const char *model, const ifit_agreement *fitted,
                        ifit_arena *arena) {
  static const char *const adverbs[] = {[IFIT_FITS_CLOSELY] = "closely",
                                        [IFIT_FITS_FAIRLY] = "fairly well",
                                        [IFIT_FITS_ROUGHLY] = "only roughly",
                                        [IFIT_FITS_POORLY] = "poorly"};
  const char *misses = list_misses(fitted, arena);
  const char *errors = list_errors(&fitted->worst, NOT_YET_TOLD, arena);
  const char *bound = fitted->experiment_count > 1 ? "at most " : "";
  ifit_text_printf(text, "The law %s fits %s", model, adverbs[fitted->grade]);
  if (*misses)
    ifit_text_printf(text, ": %sit misses %s.", *bound ? "at worst " : "", misses);
  if (*errors)
    ifit_text_printf(text, "%s %s%s.", *misses ? " The rms error is" : ", with an rms error of",
                     bound, errors);
  const char *overall = list_errors(&fitted->worst, WITH_OUTLIERS, arena);
  if (strcmp(overall, list_errors(&fitted->worst, HEEDED, arena)) != 0)
    ifit_text_printf(
        text,
        " This leaves out the outliers that the robust loss sets aside; with them the error is %s.",
        overall);
}

/* Says so where the noise is most of every error that keeps the fit from being close. */
static void tell_noise(ifit_text *text, const ifit_agreement *fitted) {
  const double most = sqrt(0.5); /* half of the variance */
  bool any = false, all = fitted->grade != IFIT_FITS_POORLY;
  for (size_t i = 0; i < fitted->worst.count; i++) {
    const ifit_misfit *misfit = &fitted->worst.items[i];
    if (ifit_grade_for(ifit_heeded_error(misfit), 0) <= IFIT_FITS_CLOSELY)
      continue;
    any = true;
    all &= misfit->noise > most * ifit_heeded_error(misfit);
  }
  if (any && all)
    ifit_text_join(text, " ", "Most of that error is scatter from one point to the next.");
}

/* A coarsely rounded column has errors that its file never stated. */
static void tell_stated_errors(ifit_text *text, const ifit_misfits *misfits, bool rounded,
                               ifit_arena *arena) {
  const char *errors = rounded ? "errors that are stated or due to rounding" : "stated errors";
  /* Stated errors are seldom known better than this. */
  const double largest_agreeing = 1.5;
  double over_sd = NAN;
  for (size_t i = 0; i < misfits->count; i++)
    over_sd = fmax(over_sd, misfits->items[i].over_sd);
  if (over_sd > largest_agreeing)
    ifit_text_join(text, " ",
                   ifit_phrase(arena, "The residuals are up to %.*f times the %s.", over_sd < 10,
                               over_sd, errors));
  else if (!isnan(over_sd))
    ifit_text_join(text, " ", ifit_phrase(arena, "The scatter agrees with the %s.", errors));
}

static const char *tell_pattern(const ifit_misfits *misfits, bool may_clear, ifit_arena *arena) {
  const double most_of_trend = 0.7; /* of the data's spread: half of their variance */
  ifit_listing found = {0}, absent = {0};
  bool in_table = false, misses_trend = false;
  for (const ifit_misfit *m = misfits->items; m < misfits->items + misfits->count; m++) {
    if (m->pattern != IFIT_PATTERN_UNTESTED)
      ifit_list_item(m->pattern == IFIT_PATTERN_FOUND ? &found : &absent, m->words);
    in_table |= m->pattern == IFIT_PATTERN_FOUND && !m->of_record;
    misses_trend |= m->pattern == IFIT_PATTERN_FOUND && m->over_spread > most_of_trend;
  }
  const char *with = ifit_list_end(arena, &found), *without = ifit_list_end(arena, &absent);
  const char *cause = in_table ? "the data hold something that the law misses"
                               : "the law misses something, or the noise is correlated";
  if (found.count > 0)
    return ifit_phrase(arena, "The residuals in %s follow a pattern, so %s.", with,
                       misses_trend ? "the law leaves most of the variation unexplained" : cause);
  if (absent.count == 0 || !may_clear)
    return "";
  return absent.count < misfits->count
             ? ifit_phrase(arena, "The residuals in %s show no clear pattern.", without)
             : "The residuals show no clear pattern.";
}

/* The first sentence of the first such warning, or "". */
static const char *tell_unused_column(const ifit_warnings *warnings, ifit_arena *arena) {
  for (size_t i = 0; i < warnings->count; i++) {
    if (strcmp(warnings->items[i].code, IFIT_UNUSED_COLUMN) != 0)
      continue;
    const char *message = warnings->items[i].message, *named = strstr(message, ": ");
    const char *end = strstr(named ? named : message, ". ");
    return end ? ifit_phrase(arena, "%.*s", (int)(end + 1 - message), message) : message;
  }
  return "";
}

static const char *tell_validation(const ifit_agreement *predicted, ifit_arena *arena) {
  const char *errors = list_errors(&predicted->worst, HEEDED, arena);
  if (!*errors)
    return "";
  const bool poor = predicted->grade == IFIT_FITS_POORLY;
  return ifit_phrase(
      arena,
      "It predicts the validation data, to which it was not fitted, with an error of %s%s.%s",
      predicted->experiment_count > 1 ? "at most " : "", errors,
      poor ? ifit_phrase(arena, " That is poor: it misses %s.", list_misses(predicted, arena))
           : "");
}

void ifit_tell_reasons(ifit_sentences *sentences, const ifit_fit_result *fit,
                       const ifit_agreement *fitted, const ifit_agreement *predicted,
                       ifit_arena *arena) {
  ifit_text errors = {0}, residuals = {0};
  if (fitted->grade != IFIT_FITS_UNSTATED)
    tell_errors(&errors, fit->model, fitted, arena);
  ifit_say(sentences, ifit_keep(arena, &errors), arena);
  const char *column = tell_unused_column(&fit->warnings, arena);
  ifit_say(sentences, column, arena);
  if (!*column)
    tell_noise(&residuals, fitted);
  tell_stated_errors(&residuals, &fitted->worst, ifit_has_warning(&fit->warnings, "rounded"),
                     arena);
  const bool may_clear = !*column && fitted->grade != IFIT_FITS_POORLY;
  const char *pattern = tell_pattern(&fitted->worst, may_clear, arena);
  if (*pattern)
    ifit_text_join(&residuals, " ", pattern);
  ifit_say(sentences, ifit_keep(arena, &residuals), arena);
  ifit_say(sentences, tell_validation(predicted, arena), arena);
}
