#include "result/measured.h"

#include "core/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Every impact's value of every quantity that was fitted, from tables and records alike. */
typedef struct {
  size_t count;
  ifit_feature *items;
} readings;

/* The quantities in the order in which they are told. Any others follow. */
static int rank_of(const char *words) {
  static const char *const starts[] = {"restitution", "duration", "peak", "compression"};
  int rank = 0;
  while (rank < (int)IFIT_COUNT(starts) && strncmp(words, starts[rank], strlen(starts[rank])) != 0)
    rank++;
  return rank;
}

static int compare_numbers(double a, double b) {
  return (a > b) - (a < b);
}

/* By quantity and then by speed. Those without a speed come first, by their size. */
static int compare_readings(const void *first, const void *second) {
  const ifit_feature *a = first, *b = second;
  if (a->words != b->words && strcmp(a->words, b->words) != 0)
    return rank_of(a->words) != rank_of(b->words) ? rank_of(a->words) - rank_of(b->words)
                                                  : strcmp(a->words, b->words);
  const int by_speed = compare_numbers(fmax(0, a->speed), fmax(0, b->speed));
  return by_speed ? by_speed : compare_numbers(a->measured, b->measured);
}

static const char *spoken_name(const char *quantity, ifit_arena *arena) {
  if (strcmp(quantity, ifit_output_name(IFIT_COR)) == 0)
    return "restitution";
  if (strcmp(quantity, ifit_output_name(IFIT_MAX_COMPRESSION)) == 0)
    return "compression";
  return ifit_words(arena, quantity);
}

static void read_table(readings *all, const ifit_fit_result *fit,
                       const ifit_experiment_result *experiment, const ifit_data_series *series,
                       ifit_arena *arena) {
  const ifit_residuals points = ifit_residuals_of(series, IFIT_MOST_JUDGED, arena);
  const char *words = spoken_name(series->name, arena);
  bool *outliers = IFIT_NEW(arena, bool, points.count);
  if (!outliers)
    return;
  ifit_find_outliers(fit, experiment, &points, outliers, arena);
  for (size_t i = 0; i < points.count; i++)
    if (!outliers[i] && !isnan(points.measured[i]))
      all->items[all->count++] =
          (ifit_feature){words, series->unit, points.at[i], points.measured[i], points.fitted[i]};
}

static readings collect(const ifit_fit_result *fit, const ifit_misfits *misfits,
                        ifit_arena *arena) {
  size_t most = 0;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_description *d = &fit->experiments[e].description;
    most += misfits[e].feature_count;
    for (size_t s = 0; s < d->series_count; s++)
      if (ifit_is_against_speed(&d->series[s]))
        most += (size_t)fmin((double)d->series[s].count, IFIT_MOST_JUDGED);
  }
  readings all = {0, IFIT_NEW(arena, ifit_feature, most)};
  if (!all.items)
    return all;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_experiment_result *experiment = &fit->experiments[e];
    const ifit_description *d = &experiment->description;
    if (experiment->validates)
      continue;
    for (size_t i = 0; i < misfits[e].feature_count; i++)
      all.items[all.count++] = misfits[e].features[i];
    for (size_t s = 0; s < d->series_count; s++)
      if (ifit_is_against_speed(&d->series[s]) && !ifit_is_lost_in_noise(&d->series[s]))
        read_table(&all, fit, experiment, &d->series[s], arena);
  }
  qsort(all.items, all.count, sizeof *all.items, compare_readings);
  return all;
}

/* The mean of some neighbours, with the standard error of the measured one as its doubt. */
static ifit_feature mean_of(const ifit_feature *first, size_t count) {
  ifit_feature mean = {first->words, first->unit};
  double predicted = 0;
  for (const ifit_feature *one = first; one < first + count; one++) {
    mean.speed += one->speed / (double)count;
    mean.measured += one->measured / (double)count;
    mean.fitted += isnan(one->fitted) ? 0 : one->fitted;
    predicted += !isnan(one->fitted);
  }
  mean.fitted /= predicted;
  for (size_t i = 1; i < count; i++)
    mean.doubt += pow(first[i].measured - first[i - 1].measured, 2) / 2 / (double)(count - 1);
  mean.doubt = sqrt(mean.doubt / (double)count);
  return mean;
}

/* The stretch at one end: a tenth of the readings, and all repeats of its last speed. */
static ifit_feature end_of(readings same, bool fastest) {
  enum { STRETCHES = 10 };
  size_t width = (same.count + STRETCHES - 1) / STRETCHES;
  const ifit_feature *last = same.items + same.count - 1;
  while (width < same.count && (fastest ? last[-(ptrdiff_t)width].speed == (last + 1 - width)->speed
                                        : same.items[width].speed == same.items[width - 1].speed))
    width++;
  return mean_of(fastest ? last + 1 - width : same.items, width);
}

/* `all` is the quantity's mean, so that all its values get the same decimals. */
static const char *shown(double value, const ifit_feature *all, ifit_arena *arena) {
  const double nearly_elastic = 0.92; /* where the loss needs a third decimal */
  if (isnan(value))
    return "none";
  if (*all->unit)
    return ifit_spoken_amount(arena, value, 3, all->unit);
  return ifit_phrase(arena, "%.*f", all->measured > nearly_elastic ? 3 : 2, value);
}

/* Whether one number does for both ends, within a percent or two and their noise. */
static bool agree(const ifit_feature *a, const ifit_feature *b, double noise) {
  const double slack = 0.015 * fabs(a->measured);
  return fabs(a->measured - b->measured) <= fmax(slack, noise) &&
         !(fabs(a->fitted - b->fitted) > fmax(slack, noise));
}

/* Whether the middle lies clearly outside the ends, so that they alone would mislead. */
static bool turns(const ifit_feature *low, const ifit_feature *middle, const ifit_feature *high,
                  double noise) {
  const double outside = fmax(middle->measured - fmax(low->measured, high->measured),
                              fmin(low->measured, high->measured) - middle->measured);
  return outside > fmax(noise, 0.03 * fabs(middle->measured));
}

/* Whether the measurements differ in the bodies' size, or in a condition that a link holds. */
static bool are_mixed(const ifit_fit_result *fit) {
  const ifit_data_series *first = NULL;
  bool mixed = false;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_data_series *series = fit->experiments[e].description.series;
    if (fit->experiments[e].validates || fit->experiments[e].description.series_count == 0)
      continue;
    first = first ? first : series;
    for (size_t c = 0; c < series->condition_count && c < first->condition_count; c++)
      mixed |= series->conditions[c].count != 1 || first->conditions[c].count != 1 ||
               series->conditions[c].values[0] != first->conditions[c].values[0];
  }
  return mixed;
}

/* Of `mixed` readings, a value is a mean over the sizes and conditions, and says so. */
static const char *tell_quantity(readings same, bool mixed, ifit_arena *arena) {
  const ifit_feature all = mean_of(same.items, same.count);
  const ifit_feature low = end_of(same, false), high = end_of(same, true);
  const size_t third = same.count / 3;
  const ifit_feature middle = mean_of(same.items + third, same.count - 2 * third);
  const double noise = 2 * hypot(low.doubt, high.doubt);
  const bool turning = !isnan(all.speed) && turns(&low, &middle, &high, noise);
  const char *opening = mixed ? "The mean" : "The";
  if (!turning && agree(&low, &high, noise))
    return ifit_phrase(arena, "%s %s is %s; the law gives %s.", opening, all.words,
                       shown(all.measured, &all, arena), shown(all.fitted, &all, arena));
  const ifit_feature *stops[] = {&low, turning ? &middle : NULL, &high};
  ifit_listing measured = {0}, fitted = {0};
  for (size_t i = 0; i < IFIT_COUNT(stops); i++) {
    if (!stops[i])
      continue;
    const char *value = shown(stops[i]->measured, &all, arena);
    if (!isnan(all.speed))
      value = ifit_phrase(arena, "%s at %s", value,
                          ifit_spoken_amount(arena, stops[i]->speed, 3, "m/s"));
    ifit_list_item(&measured, value);
    ifit_list_item(&fitted, shown(stops[i]->fitted, &all, arena));
  }
  const char *values = ifit_list_end(arena, &measured);
  return ifit_phrase(arena, "%s %s is %s%s; the law gives %s.", isnan(all.speed) ? "The" : opening,
                     all.words, isnan(all.speed) ? "between " : "", values,
                     ifit_list_end(arena, &fitted));
}

static size_t impacts_in(const ifit_description *d) {
  size_t most = d->pulse ? d->pulse->count : d->bounces ? d->bounces->found : 0;
  for (size_t s = 0; s < d->series_count; s++)
    if (d->series[s].distance || ifit_is_against_speed(&d->series[s]))
      most = (size_t)fmax((double)most, d->series[s].distance ? 1 : (double)d->series[s].count);
  return most;
}

static const char *counted(size_t count, const char *noun, ifit_arena *arena) {
  return ifit_phrase(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

/* Such as "1 impact from 1.2 s to 1.28 s in push.csv (lines 240 to 256)". */
static const char *tell_stretch(const ifit_experiment_result *experiment,
                                const ifit_misfits *misfits, ifit_arena *arena) {
  const ifit_description *d = &experiment->description;
  const ifit_range time = misfits->times, lines = misfits->lines;
  ifit_text text = {0};
  if (d->cycle)
    ifit_text_printf(&text, "the contact of %s", counted(d->cycle->strokes, "stroke", arena));
  else
    ifit_text_add(&text, counted(impacts_in(d), "impact", arena));
  if (time.low < time.high) {
    const double finer = log10(fmax(fabs(time.low), fabs(time.high)) / (time.high - time.low));
    const int digits = 3 + (int)fmin(9, fmax(0, finer));
    ifit_text_printf(&text, " between %s and %s", ifit_spoken_amount(arena, time.low, digits, "s"),
                     ifit_spoken_amount(arena, time.high, digits, "s"));
  }
  ifit_text_printf(&text, " in %s", ifit_base_name(experiment->file));
  if (lines.low < lines.high)
    ifit_text_printf(&text, " (lines %.0f to %.0f)", lines.low, lines.high);
  return ifit_keep(arena, &text);
}

static const char *tell_sources(const ifit_fit_result *fit, const ifit_misfits *misfits,
                                ifit_arena *arena) {
  enum { MOST_NAMED = 3 };
  size_t files = 0, impacts = 0, strokes = 0;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_description *d = &fit->experiments[e].description;
    if (fit->experiments[e].validates)
      continue;
    files++;
    impacts += impacts_in(d);
    strokes += d->cycle ? d->cycle->strokes : 0;
  }
  const size_t specimens = fit->specimens.count;
  const bool named = files <= MOST_NAMED && specimens < 2;
  ifit_listing list = {0};
  for (size_t e = 0; e < fit->experiment_count && named; e++)
    if (!fit->experiments[e].validates)
      ifit_list_item(&list, tell_stretch(&fit->experiments[e], &misfits[e], arena));
  if (named)
    return ifit_phrase(arena, "That is from %s.", ifit_list_end(arena, &list));
  if (impacts > 0)
    ifit_list_item(&list, counted(impacts, "impact", arena));
  if (strokes > 0)
    ifit_list_item(&list, counted(strokes, "stroke", arena));
  if (specimens > 1)
    return ifit_phrase(arena, "That is from %s of %zu specimens.", ifit_list_end(arena, &list),
                       specimens);
  return ifit_phrase(arena, "That is from %s in %zu experiments.", ifit_list_end(arena, &list),
                     files);
}

void ifit_tell_measured(ifit_sentences *sentences, const ifit_fit_result *fit,
                        const ifit_misfits *misfits, ifit_arena *arena) {
  const readings all = collect(fit, misfits, arena);
  for (size_t first = 0, end = 0; first < all.count; first = end) {
    while (end < all.count && strcmp(all.items[end].words, all.items[first].words) == 0)
      end++;
    ifit_say(sentences,
             tell_quantity((readings){end - first, all.items + first}, are_mixed(fit), arena),
             arena);
  }
  if (all.count > 0)
    ifit_say(sentences, tell_sources(fit, misfits, arena), arena);
}
