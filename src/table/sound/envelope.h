/* The energy of a sound against time. It is gathered as the samples pass, so a recording is never
 * held whole. */
#ifndef IFIT_TABLE_SOUND_ENVELOPE_H
#define IFIT_TABLE_SOUND_ENVELOPE_H

#include "core/error.h"
#include "table/sound/timbre.h"

typedef struct {
  double frame_time; /* s; a frame is a whole number of samples */
  size_t frames;
  double *total; /* entry i is the energy of all frames before the i-th */

  ifit_timbre *timbre; /* through which the samples pass, or NULL */
  size_t capacity, frame_samples, filled;
  int channels;
  double energy;            /* so far */
  double gain, feedback[2]; /* of the high-pass filter */
  double offset[IFIT_MOST_CHANNELS], state[IFIT_MOST_CHANNELS][2];
} ifit_envelope;

/* Makes room for so many samples of each channel, at `rate` a second. Free it even if this fails.
 */
bool ifit_envelope_open(ifit_envelope *envelope, double rate, size_t samples, int channels,
                        ifit_error *error);

/* Takes the next sample of each channel. Their energies add, since their waves could cancel. */
void ifit_envelope_add(ifit_envelope *envelope, const double *samples);

/* The mean energy of the frames from `first` up to `end`. Those before the start are left out. */
double ifit_envelope_mean(const ifit_envelope *envelope, ptrdiff_t first, ptrdiff_t end);

void ifit_envelope_free(ifit_envelope *envelope);

#endif
