#include "report/rounding.h"

#include "core/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A "place" is the power of ten of the last digit that is shown. */
enum { MOST_DIGITS = 12, LEAST_PLAIN_POWER = -3, GREATEST_PLAIN_POWER = 4 };

static int decade_of(double value) {
  return value == 0 ? 0 : (int)floor(log10(fabs(value)));
}

/* Rounds to a multiple of 10^place. Numbers of about the size `leading` share its power of ten. */
static void add_rounded(ifit_text *text, double value, int place, double leading) {
  const int own = decade_of(value), shared = decade_of(leading);
  const int power = abs(own - shared) <= 1 ? shared : own;
  place = (int)fmax(own - (MOST_DIGITS - 1), fmin(own, place));
  const double rounded = round(value / pow(10, place)) * pow(10, place);
  if (value == 0 || !isfinite(rounded))
    ifit_text_printf(text, "%.3g", value + 0.0);
  else if (power >= LEAST_PLAIN_POWER && power <= GREATEST_PLAIN_POWER)
    ifit_text_printf(text, "%.*f", place < 0 ? -place : 0, rounded);
  else
    ifit_text_printf(text, "%.*fe%+03d", power > place ? power - place : 0,
                     rounded / pow(10, power), power);
}

static bool is_closed(ifit_range interval) {
  return isfinite(interval.low) && isfinite(interval.high);
}

/* Whether the interval says how many digits mean something. */
static bool has_precision(const ifit_estimate *estimate) {
  return is_closed(estimate->interval) && estimate->standing != IFIT_IS_UNDETERMINED;
}

/* The place of the second digit of the distance to the interval's nearer end. */
static int place_of(const ifit_estimate *estimate) {
  /* A value this much nearer to one end rests on it, and the other end gives its uncertainty. */
  const double resting = 0.02;
  const double value = estimate->value;
  if (!has_precision(estimate))
    return decade_of(value) - 2;
  const double below = value - estimate->interval.low, above = estimate->interval.high - value;
  const double nearer = fmin(below, above), farther = fmax(below, above);
  const double uncertainty = nearer > resting * farther ? nearer : farther;
  if (uncertainty > 0 && isfinite(uncertainty))
    return decade_of(uncertainty) - 1;
  return decade_of(value) - 3;
}

static void add_end(ifit_text *text, const char *before, double end,
                    const ifit_estimate *estimate) {
  ifit_text_add(text, before);
  if (has_precision(estimate))
    add_rounded(text, end, place_of(estimate), estimate->value != 0 ? estimate->value : end);
  else
    add_rounded(text, end, decade_of(end) - 1, end);
}

static void add_interval(ifit_text *text, const ifit_estimate *estimate) {
  const ifit_range interval = estimate->interval;
  if (is_closed(interval)) {
    add_end(text, "", interval.low, estimate);
    add_end(text, " to ", interval.high, estimate);
  } else if (isfinite(interval.low)) {
    add_end(text, "at least ", interval.low, estimate);
  } else if (isfinite(interval.high)) {
    add_end(text, "at most ", interval.high, estimate);
  } else {
    ifit_text_add(text, estimate->method == IFIT_BY_NONE ? "not computed" : "open");
  }
}

ifit_rounded_estimate ifit_round_estimate(const ifit_estimate *estimate) {
  ifit_estimate shown = *estimate;
  if (!isfinite(shown.value))
    shown.value = 0;
  ifit_text value = {0}, interval = {0};
  if (shown.standing == IFIT_IS_FIXED) {
    ifit_text_printf(&value, "%.6g", shown.value + 0.0);
  } else {
    add_rounded(&value, shown.value, place_of(&shown), shown.value);
    add_interval(&interval, &shown);
  }
  ifit_rounded_estimate rounded;
  snprintf(rounded.value, sizeof rounded.value, "%s", ifit_text_view(&value));
  snprintf(rounded.interval, sizeof rounded.interval, "%s", ifit_text_view(&interval));
  ifit_text_free(&value);
  ifit_text_free(&interval);
  return rounded;
}
