#include "table/sound/timbre.h"

#include <math.h>
#include <string.h>

/* In s. A longer filter is sharper, but the noise that it passes then swells and fades like clicks.
 */
static const double longest_lag = 0.75e-3;

void ifit_timbre_init(ifit_timbre *timbre, double rate, double from, double to) {
  const size_t most_lags = IFIT_TIMBRE_MEMORY / 2 - 1;
  const double lags = fmin((double)most_lags, floor(longest_lag * rate));
  *timbre = (ifit_timbre){from, to, lags / rate, .lags = (size_t)lags};
}

double ifit_timbre_pass(ifit_timbre *t, int channel, size_t index, double time, double sample) {
  double *past = t->past[channel];
  past[index % IFIT_TIMBRE_MEMORY] = sample;
  if (!t->learnt) {
    for (size_t k = 0; k <= t->lags && time >= t->from && time < t->to; k++)
      t->taps[k] += sample * past[(index - k) % IFIT_TIMBRE_MEMORY];
    return sample;
  }
  const size_t middle = index - t->lags;
  double sum = t->taps[0] * past[middle % IFIT_TIMBRE_MEMORY];
  for (size_t k = 1; k <= t->lags; k++)
    sum += t->taps[k] *
           (past[(middle - k) % IFIT_TIMBRE_MEMORY] + past[(middle + k) % IFIT_TIMBRE_MEMORY]);
  return sum;
}

/* Bartlett's window keeps the spectrum positive. */
void ifit_timbre_settle(ifit_timbre *t) {
  const double energy = t->taps[0];
  for (size_t k = 0; k <= t->lags && energy > 0; k++)
    t->taps[k] *= (1 - (double)k / (double)(t->lags + 1)) / energy;
  memset(t->past, 0, sizeof t->past);
  t->learnt = true;
}
