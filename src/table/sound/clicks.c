#include "table/sound/clicks.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

/* In s. A click's energy is taken over `attack_time`, and set against that over `background_time`,
 * which ends an attack earlier so that a slow rise does not spoil it. */
static const double attack_time = 3e-3, background_time = 8e-3;

/* Ratios of energy that the fluctuations of noise or of a room's reverberation seldom reach: over
 * the background, and over the recording's quiet level, which this share of it lies below. */
static const double least_contrast = 2.5, least_over_quiet = 3, quiet_share = 0.2;

/* The onset is where this share of a click's energy has arrived. Unlike a threshold on the
 * amplitude, that does not depend on how loud the click is. */
static const double onset_share = 0.1;

typedef struct {
  const ifit_envelope *envelope;
  ptrdiff_t attack, background; /* in frames */
} windows;

static double energy_after(const windows *w, ptrdiff_t frame) {
  return ifit_envelope_mean(w->envelope, frame, frame + w->attack);
}

static double energy_before(const windows *w, ptrdiff_t frame) {
  return ifit_envelope_mean(w->envelope, frame - w->attack - w->background, frame - w->attack);
}

static double rise_at(const windows *w, ptrdiff_t frame) {
  return energy_after(w, frame) - energy_before(w, frame);
}

/* NaN if memory runs out. */
static double quiet_level(const windows *w) {
  const size_t count = w->envelope->frames / (size_t)w->background;
  double *levels = malloc((count + 1) * sizeof *levels);
  if (!levels)
    return NAN;
  for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++)
    levels[i] = ifit_envelope_mean(w->envelope, i * w->background, (i + 1) * w->background);
  const double level =
      count > 0 ? gsl_stats_select(levels, 1, count, (size_t)(quiet_share * (double)count)) : 0;
  free(levels);
  return level;
}

static bool rises_most_nearby(const windows *w, ptrdiff_t frame, ptrdiff_t last) {
  const double rise = rise_at(w, frame);
  for (ptrdiff_t i = 1; i <= w->attack; i++)
    if (rise_at(w, frame - i) >= rise || (frame + i <= last && rise_at(w, frame + i) > rise))
      return false;
  return true;
}

static ifit_click click_at(const windows *w, ptrdiff_t frame) {
  const double before = energy_before(w, frame), *total = w->envelope->total;
  const ptrdiff_t first = frame - w->attack, end = frame + w->attack;
  const double added = total[end] - total[first] - before * (double)(end - first);
  /* Going back from the end, noise ahead of the click cannot set it off early. */
  double onset = (double)first, later = added;
  for (ptrdiff_t i = end - 1; i >= first; i--) {
    const double arrived = total[i] - total[first] - before * (double)(i - first);
    if (arrived < onset_share * added) {
      onset = (double)i + fmin(1, (onset_share * added - arrived) / (later - arrived));
      break;
    }
    later = arrived;
  }
  return (ifit_click){onset * w->envelope->frame_time, sqrt(rise_at(w, frame)),
                      energy_after(w, frame) / before};
}

static ptrdiff_t frames_in(const ifit_envelope *envelope, double time) {
  return (ptrdiff_t)fmin((double)envelope->frames + 2, fmax(2, round(time / envelope->frame_time)));
}

bool ifit_find_clicks(const ifit_envelope *envelope, ifit_clicks *clicks) {
  const windows w = {envelope, frames_in(envelope, attack_time),
                     frames_in(envelope, background_time)};
  const double quiet = quiet_level(&w);
  const ptrdiff_t last = (ptrdiff_t)envelope->frames - w.attack;
  *clicks =
      (ifit_clicks){0, malloc((envelope->frames / (size_t)w.attack + 1) * sizeof(ifit_click))};
  if (isnan(quiet) || !clicks->items)
    return false;
  for (ptrdiff_t frame = w.attack + 1; frame <= last; frame++) {
    const double after = energy_after(&w, frame);
    if (!(after > least_over_quiet * quiet && after > least_contrast * energy_before(&w, frame)) ||
        !rises_most_nearby(&w, frame, last))
      continue;
    const ifit_click click = click_at(&w, frame);
    if (clicks->count == 0 || click.time > clicks->items[clicks->count - 1].time + attack_time)
      clicks->items[clicks->count++] = click;
    frame += w.attack;
  }
  return true;
}
