/* A filter H(s) = product of -p / (s - p) over its poles is a sum of modes r / (s - p). Each obeys
 * q' = p q + u, which is integrated exactly over a step in which u is a straight line. */
#include "experiment/rig/response.h"

#include "experiment/rig/catalogue.h"

#include <complex.h>
#include <math.h>

/* Over one step, q becomes turn q + from u0 + to u1. The output is the sum of the real parts. */
typedef struct {
  double complex turn, from, to;
} mode;

static int poles_of(const ifit_effect *effect, const ifit_rig_values *rig, ifit_pole *poles) {
  return effect->poles && isfinite(rig->of[effect->first]) ? effect->poles(rig, poles) : 0;
}

bool ifit_rig_filters(const ifit_rig_values *rig) {
  bool filters = false;
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++)
    filters |= ifit_effects[e]->poles && isfinite(rig->of[ifit_effects[e]->first]);
  return filters;
}

static double complex place_of(ifit_pole pole) {
  return pole.growth + I * pole.frequency;
}

static double multiplicity(ifit_pole pole) {
  return pole.frequency == 0 ? 1 : 2;
}

double ifit_rig_delay(const ifit_rig_values *rig) {
  double delay = 0;
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++) {
    ifit_pole poles[IFIT_MOST_POLES];
    for (int k = poles_of(ifit_effects[e], rig, poles); k-- > 0;)
      delay -= multiplicity(poles[k]) * creal(1 / place_of(poles[k]));
  }
  return delay;
}

static mode mode_of(const ifit_pole *poles, int count, int index, double step) {
  const double complex p = place_of(poles[index]);
  double complex residue = -p * multiplicity(poles[index]);
  for (int k = 0; k < count; k++) {
    const double complex other = place_of(poles[k]);
    residue *= k == index ? 1 : -other / (p - other);
    residue *= poles[k].frequency == 0 ? 1 : -conj(other) / (p - conj(other));
  }
  const double complex turn = cexp(p * step), to = (turn - 1 - p * step) / (p * p * step);
  return (mode){turn, residue * ((turn - 1) / p - to), residue * to};
}

/* Written out, since C's product of complex numbers checks for infinities at every step. */
static double complex product(double complex a, double complex b) {
  return CMPLX(creal(a) * creal(b) - cimag(a) * cimag(b),
               creal(a) * cimag(b) + cimag(a) * creal(b));
}

static inline void run_with(const mode *modes, int mode_count, double *signal, size_t count) {
  double complex state[IFIT_MOST_POLES] = {0};
  double before = signal[0];
  signal[0] = 0;
  for (size_t i = 1; i < count; i++) {
    const double now = signal[i];
    double sum = 0;
    for (int k = 0; k < mode_count; k++) {
      state[k] = product(modes[k].turn, state[k]) + (modes[k].from * before + modes[k].to * now);
      sum += creal(state[k]);
    }
    before = now;
    signal[i] = sum;
  }
}

/* With the usual counts as constants, the states stay in registers. */
static void run(const mode *modes, int mode_count, double *signal, size_t count) {
  if (mode_count == 1)
    run_with(modes, 1, signal, count);
  else if (mode_count == 2)
    run_with(modes, 2, signal, count);
  else
    run_with(modes, mode_count, signal, count);
}

void ifit_rig_respond(const ifit_rig_values *rig, double step, double *signal, size_t count) {
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++) {
    ifit_pole poles[IFIT_MOST_POLES];
    mode modes[IFIT_MOST_POLES];
    const int mode_count = poles_of(ifit_effects[e], rig, poles);
    for (int k = 0; k < mode_count; k++)
      modes[k] = mode_of(poles, mode_count, k, step);
    if (mode_count > 0)
      run(modes, mode_count, signal, count);
  }
}
