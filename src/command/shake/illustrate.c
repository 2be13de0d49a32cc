#include "command/shake/illustrate.h"

#include "command/shake/run.h"

#include <math.h>
#include <string.h>

/* Fewer runs in a row do not make a curve. */
enum { SHORTEST_CURVE = 3 };

/* A stretch holds about so many flights. It lasts some periods of the plate, but not so many that
 * they run together. */
enum { STRETCH_FLIGHTS = 10 };
static const double shortest_stretch = 30, longest_stretch = 600;

/* The short runs of a curve wait no longer than this for a ball that sticks. */
static const double curve_sticking_time = 1e4;

/* Of the runs in the regime of `control`, the one nearest to it; or NULL. */
static const ifit_shake_run *nearest_run(const ifit_shaking *shaking, double control) {
  const ifit_shake_run *best = NULL;
  for (const ifit_shake_run *run = shaking->runs; run < shaking->runs + shaking->count; run++) {
    if (strcmp(ifit_shake_regime(run->control), ifit_shake_regime(control)) != 0)
      continue;
    if (!best || fabs(log(run->control / control)) < fabs(log(best->control / control)))
      best = run;
  }
  return best;
}

static void choose_featured(const ifit_shaking *shaking, ifit_shake_illustrations *shown) {
  static const double mid_regime[IFIT_FEATURED_RUNS] = {15, 5.3, 2.8};
  for (size_t i = 0; i < IFIT_FEATURED_RUNS; i++) {
    const ifit_shake_run *run = nearest_run(shaking, mid_regime[i]);
    if (run)
      shown->featured[shown->featured_count++].run = run;
  }
}

static void add_point(ifit_stretch *s, double time, double plate, double ball) {
  s->time[s->count] = time;
  s->plate[s->count] = plate;
  s->ball[s->count++] = ball;
}

/* Goes on from where the run ended. Between even samples it notes the first impact. */
static void record_stretch(const ifit_shake_run *run, const ifit_plate *plate, ifit_stretch *s) {
  const ifit_ball_rules rules = ifit_shake_rules(run, plate);
  const double span =
      fmax(shortest_stretch,
           fmin(longest_stretch, STRETCH_FLIGHTS * run->statistics.mean[IFIT_MEAN_DURATION]));
  const double stride =
      round((run->flights > 0 ? span : shortest_stretch) / IFIT_STRETCH_SAMPLES / IFIT_PLATE_STEP);
  ifit_ball ball = run->ball;
  ball.steps = 0;
  for (int sample = 0; sample <= IFIT_STRETCH_SAMPLES; sample++) {
    ifit_ball_flight flight;
    for (bool noted = false; ball.steps < sample * stride;)
      if (ifit_ball_advance(&ball, &rules, sample * stride, &flight) && !noted) {
        add_point(s, flight.end_time, flight.end_height, flight.end_height);
        noted = true;
      }
    add_point(s, ball.steps * IFIT_PLATE_STEP, ball.plate.height,
              ball.flying ? ball.height : ball.plate.height);
  }
}

static void scale_to_si(const ifit_shake_run *run, ifit_stretch *s) {
  for (size_t i = 0; i < s->count; i++) {
    s->time[i] *= ifit_shake_time_unit(run);
    s->plate[i] *= run->rms_height;
    s->ball[i] *= run->rms_height;
  }
}

/* A law's cor is NaN, and so equals no other: its curve depends on the plate's speed too. */
static bool shares_earlier_curve(const ifit_featured_run *featured, size_t index) {
  const ifit_shake_run *run = featured[index].run;
  for (size_t i = 0; i < index; i++)
    if (featured[i].run->cor == run->cor && featured[i].run->tau_corr == run->tau_corr)
      return true;
  return false;
}

static bool run_curve(const ifit_shaking *shaking, ifit_featured_run *featured, ifit_arena *arena,
                      ifit_error *error) {
  static const double controls[IFIT_CURVE_POINTS] = {1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 10, 15, 30};
  featured->curve = IFIT_NEW(arena, ifit_shake_run, IFIT_CURVE_POINTS);
  if (!featured->curve)
    return ifit_no_memory(error);
  for (size_t i = 0; i < IFIT_CURVE_POINTS; i++) {
    featured->curve[i] = *featured->run;
    featured->curve[i].control = controls[i];
  }
  const ifit_shake_work work = {featured->curve, IFIT_CURVE_POINTS, IFIT_CURVE_FLIGHTS,
                                .sticking_time = curve_sticking_time, .measured = {0, INFINITY}};
  return ifit_run_shakes(shaking, &work, error);
}

static void choose_plates(const ifit_shaking *shaking, ifit_shake_illustrations *shown) {
  for (size_t run = 0; run < shaking->count && shown->plate_count < IFIT_MOST_SPECTRA; run++) {
    size_t i = 0;
    while (i < shown->plate_count && shown->plates[i].tau_corr != shaking->runs[run].tau_corr)
      i++;
    if (i == shown->plate_count)
      shown->plates[shown->plate_count++].tau_corr = shaking->runs[run].tau_corr;
  }
}

static bool measure_spectra(ifit_plate_spectra *spectra, ifit_plate *plate, uint64_t seed) {
  ifit_plate_build(plate, spectra->tau_corr);
  if (!ifit_measure_spectrum(plate, seed, &spectra->generated))
    return false;
  for (size_t band = 0; band < spectra->generated.count; band++)
    spectra->theory[band] =
        ifit_plate_spectrum(spectra->tau_corr, spectra->generated.frequency[band]);
  return true;
}

static bool illustrate(const ifit_shaking *shaking, ifit_shake_illustrations *shown,
                       ifit_arena *arena, ifit_error *error) {
  ifit_plate *plate = IFIT_NEW(arena, ifit_plate, 1);
  if (!shown || !plate)
    return ifit_no_memory(error);
  shown->own_curves = shaking->curve_length >= SHORTEST_CURVE;
  choose_featured(shaking, shown);
  for (size_t i = 0; i < shown->featured_count; i++) {
    ifit_featured_run *featured = &shown->featured[i];
    ifit_plate_build(plate, featured->run->tau_corr);
    record_stretch(featured->run, plate, &featured->stretch);
    if (shaking->real)
      scale_to_si(featured->run, &featured->stretch);
    if (shown->own_curves || shares_earlier_curve(shown->featured, i))
      continue;
    if (!run_curve(shaking, featured, arena, error))
      return false;
  }
  choose_plates(shaking, shown);
  for (size_t i = 0; i < shown->plate_count; i++)
    if (!measure_spectra(&shown->plates[i], plate, shaking->seed))
      return ifit_no_memory(error);
  return true;
}

const ifit_shake_illustrations *ifit_illustrate_shakes(const ifit_shaking *shaking,
                                                       ifit_arena *arena, ifit_error *error) {
  ifit_shake_illustrations *shown = IFIT_NEW(arena, ifit_shake_illustrations, 1);
  return illustrate(shaking, shown, arena, error) ? shown : NULL;
}
