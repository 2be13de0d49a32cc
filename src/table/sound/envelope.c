#include "table/sound/envelope.h"

#include "table/limits.h"

#include <math.h>
#include <stdlib.h>

/* In s. Times are interpolated within a frame, and are good to a fraction of it. */
static const double frame_time = 0.25e-3;

/* Hum, wind and handling lie below this frequency in Hz, and a click has most of its energy above.
 * A slowly sampled record is cut off at a share of its rate instead. */
static const double cut_off = 250, most_cut_off_share = 0.05;

/* A second-order Butterworth high-pass by the bilinear transform:
 * H(z) = gain (1 - 1/z)^2 / (1 + feedback[0]/z + feedback[1]/z^2). */
static void design_filter(ifit_envelope *envelope, double rate) {
  const double w = tan(M_PI * fmin(cut_off / rate, most_cut_off_share));
  envelope->gain = 1 / (1 + M_SQRT2 * w + w * w);
  envelope->feedback[0] = 2 * (w * w - 1) * envelope->gain;
  envelope->feedback[1] = (1 - M_SQRT2 * w + w * w) * envelope->gain;
}

bool ifit_envelope_open(ifit_envelope *envelope, double rate, size_t samples, int channels,
                        ifit_error *error) {
  const size_t frame_samples = (size_t)fmin(IFIT_MOST_ROWS, fmax(1, round(rate * frame_time)));
  *envelope = (ifit_envelope){(double)frame_samples / rate, .capacity = samples / frame_samples,
                              .frame_samples = frame_samples, .channels = channels};
  if (envelope->capacity > IFIT_MOST_ROWS || samples > IFIT_MOST_NUMBERS / (size_t)channels)
    return ifit_reject(error,
                       "the recording lasts %.0f minutes, which is past the limit of %d samples "
                       "or %.0f minutes; cut out the part with the bounces",
                       (double)samples / rate / 60, IFIT_MOST_NUMBERS,
                       IFIT_MOST_ROWS * envelope->frame_time / 60);
  design_filter(envelope, rate);
  envelope->total = calloc(envelope->capacity + 1, sizeof *envelope->total);
  return envelope->total || ifit_no_memory(error);
}

void ifit_envelope_add(ifit_envelope *e, const double *samples) {
  /* Without the first sample's offset, the record would seem to begin with a click. */
  for (int c = 0; c < e->channels && e->frames + e->filled == 0; c++)
    e->offset[c] = samples[c];
  for (int c = 0; c < e->channels; c++) {
    /* This keeps the filter's state from decaying into subnormal numbers, which are slow. */
    const double dither = e->filled % 2 ? 1e-100 : 0;
    const double in = e->gain * (samples[c] - e->offset[c]) + dither, out = in + e->state[c][0];
    e->state[c][0] = e->state[c][1] - 2 * in - e->feedback[0] * out;
    e->state[c][1] = in - e->feedback[1] * out;
    const double heard =
        e->timbre ? ifit_timbre_pass(e->timbre, c, e->frames * e->frame_samples + e->filled,
                                     (double)e->frames * e->frame_time, out)
                  : out;
    e->energy += heard * heard;
  }
  if (++e->filled < e->frame_samples || e->frames == e->capacity)
    return;
  e->total[++e->frames] = e->energy;
  e->filled = 0;
}

double ifit_envelope_mean(const ifit_envelope *envelope, ptrdiff_t first, ptrdiff_t end) {
  first = first > 0 ? first : 0;
  return end > first ? (envelope->total[end] - envelope->total[first]) / (double)(end - first) : 0;
}

void ifit_envelope_free(ifit_envelope *envelope) {
  free(envelope->total);
}
