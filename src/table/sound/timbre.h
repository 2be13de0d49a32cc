/* A filter that passes the pitches of a recording's loudest click, so that fainter clicks of the
 * same body rise out of broad noise. Its taps are the click's autocorrelation, which makes its gain
 * the click's power spectrum: the best weighting for detecting a weak signal in white noise. */
#ifndef IFIT_TABLE_SOUND_TIMBRE_H
#define IFIT_TABLE_SOUND_TIMBRE_H

#include <stdbool.h>
#include <stddef.h>

enum { IFIT_MOST_CHANNELS = 64, IFIT_TIMBRE_MEMORY = 256 };

typedef struct {
  double from, to; /* s; the click */
  double delay;    /* s; by which the filter holds a sound back */
  bool learnt;
  size_t lags;
  double taps[IFIT_TIMBRE_MEMORY / 2];
  double past[IFIT_MOST_CHANNELS][IFIT_TIMBRE_MEMORY]; /* rings */
} ifit_timbre;

void ifit_timbre_init(ifit_timbre *timbre, double rate, double from, double to);

/* Takes a channel's sample of the given index and time. The recording passes twice: first to learn
 * from, which gives the sample back, and after ifit_timbre_settle to be filtered. */
double ifit_timbre_pass(ifit_timbre *timbre, int channel, size_t index, double time, double sample);
void ifit_timbre_settle(ifit_timbre *timbre);

#endif
