#include "report/motion/shake_figures.h"

#include "report/motion/common.h"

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

void ifit_draw_stretch(ifit_page *page, const ifit_featured_run *featured) {
  const ifit_stretch *s = &featured->stretch;
  const bool real = featured->run->frequency > 0;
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

void ifit_draw_spectra(ifit_page *page, const ifit_plate_spectra *plates, size_t count,
                       ifit_arena *arena) {
  ifit_series *series = IFIT_NEW(arena, ifit_series, 2 * count);
  for (size_t i = 0; i < count; i++) {
    const ifit_spectrum *spectrum = &plates[i].generated;
    const char *label = ifit_arena_printf(arena, "generated, tau_corr %.4g", plates[i].tau_corr);
    if (arena->failed)
      return;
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
                                      .y = plates[i].theory,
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
