/* A plate that white noise drives through a resonance and a low-pass, after Zouabi, Scheibert and
 * Perret-Liaudet (arXiv 1609.07313). Time is in 1/Omega_c and height in its standard deviation.
 * The filter is linear, so any number of steps can be drawn at once, exactly. */
#ifndef IFIT_SIM_PLATE_PLATE_H
#define IFIT_SIM_PLATE_PLATE_H

#include "sim/plate/normal.h"

#define IFIT_PLATE_STEP 0.005

/* The standard deviations that the plate is taken never to exceed: the odds are 1e-12 a step. */
#define IFIT_PLATE_REACH 7.0

enum { IFIT_PLATE_LEVELS = 40 };

typedef struct {
  double height, speed, acceleration;
} ifit_plate_state;

typedef struct {
  double at[3][3];
} ifit_plate_matrix;

/* The move over 2^level steps: `carry` times the state, plus `spread` times three normal numbers.
 */
typedef struct {
  ifit_plate_matrix carry, spread; /* the second is lower triangular */
  double swing;                    /* the most by which the acceleration changes on the way */
} ifit_plate_move;

typedef struct {
  double tau_corr;
  ifit_plate_state sigma;
  ifit_plate_move moves[IFIT_PLATE_LEVELS];
  ifit_ziggurat ziggurat;
} ifit_plate;

/* The standard deviations, the bandwidth parameter, and the height's one-sided spectral density. */
ifit_plate_state ifit_plate_sigma(double tau_corr);
double ifit_plate_alpha(ifit_plate_state sigma);
double ifit_plate_spectrum(double tau_corr, double frequency);

void ifit_plate_build(ifit_plate *plate, double tau_corr);

/* A state from the stationary distribution. */
ifit_plate_state ifit_plate_start(const ifit_plate *plate, ifit_stream *stream);

static inline __attribute__((always_inline)) ifit_plate_state
ifit_plate_advance(const ifit_plate *plate, int level, ifit_plate_state now, ifit_stream *stream) {
  const double(*c)[3] = plate->moves[level].carry.at, (*s)[3] = plate->moves[level].spread.at;
  const double x = ifit_normal(&plate->ziggurat, stream);
  const double y = ifit_normal(&plate->ziggurat, stream);
  const double z = ifit_normal(&plate->ziggurat, stream);
  const double h = now.height, w = now.speed, a = now.acceleration;
  return (ifit_plate_state){(s[0][0] * x + c[0][0] * h) + (c[0][1] * w + c[0][2] * a),
                            (s[1][0] * x + s[1][1] * y + c[1][0] * h) + (c[1][1] * w + c[1][2] * a),
                            (s[2][0] * x + s[2][1] * y + s[2][2] * z + c[2][0] * h) +
                                (c[2][1] * w + c[2][2] * a)};
}

#endif
