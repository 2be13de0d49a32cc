#include "report/motion/shake_figures.h"

#include "sim/plate/survey.h"

enum { STRETCH_POINTS = 1200, STRETCH_FLIGHTS = 10, MOST_SPECTRA = 4 };

/* Of a stretch: some periods of the plate, and not so many that they run together. */
static const double shortest_stretch = 30, longest_stretch = 600;

const char *ifit_shake_name(const ifit_shake_run *run, ifit_arena *arena) {
  ifit_text name = {0};
  if (!isnan(run->cor))
    ifit_text_printf(&name, "cor %.6g, ", run->cor);
  if (run->frequency > 0)
    ifit_text_printf(&name, "%.4g Hz, %.4g Hz wide", run->frequency, run->bandwidth);
  else
    ifit_text_printf(&name, "tau_corr %.4g", run->tau_corr);
  return ifit_keep_text(arena, &name);
}

typedef struct {
  size_t count;
  double time[2 * STRETCH_POINTS + 1], plate[2 * STRETCH_POINTS + 1], ball[2 * STRETCH_POINTS + 1];
} stretch;

static void add_point(stretch *s, double time, double plate, double ball) {
  s->time[s->count] = time;
  s->plate[s->count] = plate;
  s->ball[s->count++] = ball;
}

/* Goes on from where the run ended. Between even samples it notes the first impact. */
static void record_stretch(const ifit_shake_run *run, const ifit_plate *plate, stretch *s) {
  const ifit_ball_rules rules = ifit_shake_rules(run, plate);
  const double span =
      fmax(shortest_stretch,
           fmin(longest_stretch, STRETCH_FLIGHTS * run->statistics.mean[IFIT_MEAN_DURATION]));
  const double stride =
      round((run->flights > 0 ? span : shortest_stretch) / STRETCH_POINTS / IFIT_PLATE_STEP);
  ifit_ball ball = run->ball;
  ball.steps = 0;
  for (int sample = 0; sample <= STRETCH_POINTS; sample++) {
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

void ifit_draw_stretch(ifit_page *page, const ifit_shake_run *run, ifit_arena *arena) {
  ifit_plate *plate = IFIT_NEW(arena, ifit_plate, 1);
  stretch *s = IFIT_NEW(arena, stretch, 1);
  if (arena->failed)
    return;
  ifit_plate_build(plate, run->tau_corr);
  record_stretch(run, plate, s);
  const bool real = run->frequency > 0;
  for (size_t i = 0; i < s->count && real; i++) {
    s->time[i] *= ifit_shake_time_unit(run);
    s->plate[i] *= run->rms_height;
    s->ball[i] *= run->rms_height;
  }
  const ifit_series series[] = {
      {IFIT_LINE, "plate", IFIT_INK, .count = s->count, .x = s->time, .y = s->plate},
      {IFIT_LINE, "ball", 1, .count = s->count, .x = s->time, .y = s->ball, .dash = IFIT_SOLID,
       .thin = true},
  };
  ifit_page_figure(
      page, &(ifit_figure){"stretch", "A stretch of ball and plate, from where the run ended.",
                           .x = real ? (ifit_axis){"time", "s"}
                                     : (ifit_axis){"Omega_c t", .symbolic = true},
                           .y = {real ? (ifit_axis){"height", "m"}
                                      : (ifit_axis){"height / sigma_h", .symbolic = true}},
                           .series = series, .count = IFIT_COUNT(series)});
}

void ifit_draw_density(ifit_page *page, const ifit_shake_run *run, ifit_arena *arena) {
  double *edges = IFIT_NEW(arena, double, IFIT_SPEED_BINS + 1);
  double *speeds = IFIT_NEW(arena, double, IFIT_DENSITY_POINTS);
  if (arena->failed)
    return;
  for (int i = 0; i <= IFIT_SPEED_BINS; i++)
    edges[i] = run->first_bin + i * run->bin_width;
  for (int i = 0; i < IFIT_DENSITY_POINTS; i++)
    speeds[i] = (i + 0.5) * run->reference.fastest / IFIT_DENSITY_POINTS;
  const ifit_series series[] = {
      {IFIT_LINE, "memoryless reference", IFIT_INK, .count = IFIT_DENSITY_POINTS, .x = speeds,
       .y = run->reference.density},
      {IFIT_STEPS, "simulated", 1, .count = IFIT_SPEED_BINS, .x = edges,
       .y = run->statistics.density},
  };
  const bool flew = run->statistics.flights > 0;
  ifit_page_figure(
      page, &(ifit_figure){
                "density",
                flew ? "The density of the take-off speed. A ball that leaves a falling plate can "
                       "start downwards."
                     : "The memoryless density of the take-off speed. This ball made no flight.",
                .x = {"V = v / sigma_w", .symbolic = true}, .y = {{"density", .with_zero = true}},
                .series = series, .count = flew ? 2 : 1});
}

static size_t distinct_plates(const ifit_shaking *shaking, double *tau_corr) {
  size_t count = 0;
  for (size_t run = 0; run < shaking->count && count < MOST_SPECTRA; run++) {
    size_t i = 0;
    while (i < count && tau_corr[i] != shaking->runs[run].tau_corr)
      i++;
    if (i == count)
      tau_corr[count++] = shaking->runs[run].tau_corr;
  }
  return count;
}

void ifit_draw_spectra(ifit_page *page, const ifit_shaking *shaking, ifit_arena *arena) {
  double tau_corr[MOST_SPECTRA];
  const size_t count = distinct_plates(shaking, tau_corr);
  ifit_series *series = IFIT_NEW(arena, ifit_series, 2 * count);
  ifit_plate *plate = IFIT_NEW(arena, ifit_plate, 1);
  for (size_t i = 0; i < count; i++) {
    ifit_spectrum *spectrum = IFIT_NEW(arena, ifit_spectrum, 1);
    double *theory = IFIT_NEW(arena, double, IFIT_SPECTRUM_BANDS);
    const char *label = ifit_arena_printf(arena, "generated, tau_corr %.4g", tau_corr[i]);
    if (arena->failed)
      return;
    ifit_plate_build(plate, tau_corr[i]);
    arena->failed |= !ifit_measure_spectrum(plate, shaking->seed, spectrum);
    for (size_t band = 0; band < spectrum->count; band++)
      theory[band] = ifit_plate_spectrum(tau_corr[i], spectrum->frequency[band]);
    series[i] = (ifit_series){IFIT_LINE,
                              label,
                              (int)i + 1,
                              .count = spectrum->count,
                              .x = spectrum->frequency,
                              .y = spectrum->density,
                              .dash = IFIT_SOLID};
    series[count + i] = (ifit_series){IFIT_LINE,
                                      "theory",
                                      IFIT_INK,
                                      .count = spectrum->count,
                                      .x = spectrum->frequency,
                                      .y = theory,
                                      .dash = IFIT_DASHED,
                                      .thin = true};
  }
  ifit_page_figure(
      page, &(ifit_figure){"spectrum",
                           "The one-sided spectral density of the plate's height, whose area is 1, "
                           "against the filter's.",
                           .x = {"Omega / Omega_c", .scale = IFIT_LOG_AXIS, .symbolic = true},
                           .y = {{"spectral density", .scale = IFIT_LOG_AXIS}}, .series = series,
                           .count = 2 * count});
}
