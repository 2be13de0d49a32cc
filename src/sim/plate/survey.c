#include "sim/plate/survey.h"

#include <gsl/gsl_fft_real.h>
#include <stdlib.h>

/* Samples are 2^SPECTRUM_LEVEL steps apart, which puts the Nyquist frequency at 39. */
enum { SPECTRUM_LEVEL = 4, SEGMENT = 1 << 15, SEGMENTS = 96 };

static const double lowest_frequency = 0.05, highest_frequency = 20;

ifit_plate_state ifit_measure_sigma(const ifit_plate *plate, uint64_t seed, int level,
                                    size_t samples) {
  ifit_stream stream = ifit_stream_from(seed);
  ifit_plate_state now = ifit_plate_start(plate, &stream), squares = {0};
  for (size_t i = 0; i < samples; i++) {
    now = ifit_plate_advance(plate, level, now, &stream);
    squares.height += now.height * now.height;
    squares.speed += now.speed * now.speed;
    squares.acceleration += now.acceleration * now.acceleration;
  }
  const double n = (double)samples;
  return (ifit_plate_state){sqrt(squares.height / n), sqrt(squares.speed / n),
                            sqrt(squares.acceleration / n)};
}

/* Averages the lines into bands of equal ratio, and leaves out the bands that get none. */
static void gather_bands(const double *power, double spacing, ifit_spectrum *spectrum) {
  const double ratio = pow(highest_frequency / lowest_frequency, 1.0 / IFIT_SPECTRUM_BANDS);
  size_t line = (size_t)ceil(lowest_frequency / spacing);
  spectrum->count = 0;
  for (int band = 1; band <= IFIT_SPECTRUM_BANDS; band++) {
    const size_t first = line;
    double sum = 0;
    while ((double)line * spacing < lowest_frequency * pow(ratio, band))
      sum += power[line++];
    if (line == first)
      continue;
    spectrum->frequency[spectrum->count] = spacing * (double)(first + line - 1) / 2;
    spectrum->density[spectrum->count++] = sum / (double)(line - first);
  }
}

/* Welch's average of periodograms, under a Hann window, whose mean square is 3/8. */
bool ifit_measure_spectrum(const ifit_plate *plate, uint64_t seed, ifit_spectrum *spectrum) {
  struct {
    double window[SEGMENT], heights[SEGMENT], power[SEGMENT / 2];
  } *work = calloc(1, sizeof *work);
  if (!work)
    return false;
  const double interval = ldexp(IFIT_PLATE_STEP, SPECTRUM_LEVEL);
  const double scale = interval / (M_PI * SEGMENTS * SEGMENT * 3 / 8);
  for (int i = 0; i < SEGMENT; i++)
    work->window[i] = pow(sin(M_PI * i / SEGMENT), 2);
  ifit_stream stream = ifit_stream_from(seed);
  ifit_plate_state now = ifit_plate_start(plate, &stream);
  for (int segment = 0; segment < SEGMENTS; segment++) {
    for (int i = 0; i < SEGMENT; i++) {
      now = ifit_plate_advance(plate, SPECTRUM_LEVEL, now, &stream);
      work->heights[i] = now.height * work->window[i];
    }
    gsl_fft_real_radix2_transform(work->heights, 1, SEGMENT);
    for (int line = 1; line < SEGMENT / 2; line++)
      work->power[line] +=
          scale * (pow(work->heights[line], 2) + pow(work->heights[SEGMENT - line], 2));
  }
  gather_bands(work->power, 2 * M_PI / (SEGMENT * interval), spectrum);
  free(work);
  return true;
}
