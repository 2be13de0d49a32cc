/* The resonance s^2 + 2 zeta s + 1, with zeta = 1 / tau_corr, and the low-pass s + low_pass give
 *
 *   h''' + c2 h'' + c1 h' + c0 h = white noise of intensity q.
 *
 * For the state y = (h, h', h'') that is y' = A y + noise. Over a time t, y goes to C y plus a
 * normal vector of covariance Q, where C = exp(A t) and Q' = A Q + Q A^T + diag(0, 0, q). Over 2 t
 * these are C C and C Q C^T + Q. In the steady state, h' has the variance c0 / c2 and h'' c0 c1 /
 * c2. */
#include "sim/plate/plate.h"

#include <stdbool.h>

/* The corner of the low-pass, over Omega_c. Without it the acceleration would be unbounded. */
static const double low_pass = 10;

enum { TAYLOR_ORDERS = 40 };

typedef struct {
  double c0, c1, c2;
  double noise; /* the intensity that gives the height a variance of 1 */
} filter;

static filter filter_for(double tau_corr) {
  const double zeta = 1 / tau_corr;
  filter f = {low_pass, 1 + 2 * zeta * low_pass, low_pass + 2 * zeta};
  f.noise = 2 * (f.c1 * f.c2 - f.c0) * f.c0 / f.c2;
  return f;
}

ifit_plate_state ifit_plate_sigma(double tau_corr) {
  const filter f = filter_for(tau_corr);
  return (ifit_plate_state){1, sqrt(f.c0 / f.c2), sqrt(f.c0 * f.c1 / f.c2)};
}

double ifit_plate_alpha(ifit_plate_state sigma) {
  return sigma.speed * sigma.speed / (sigma.height * sigma.acceleration);
}

double ifit_plate_spectrum(double tau_corr, double frequency) {
  const filter f = filter_for(tau_corr);
  const double squared = frequency * frequency;
  const double real = f.c0 - f.c2 * squared, imaginary = frequency * (f.c1 - squared);
  return f.noise / M_PI / (real * real + imaginary * imaginary);
}

/* a b, or with `transposed` a b'. */
static ifit_plate_matrix product(const ifit_plate_matrix *a, const ifit_plate_matrix *b,
                                 bool transposed) {
  ifit_plate_matrix c = {0};
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      for (int k = 0; k < 3; k++)
        c.at[i][j] += a->at[i][k] * (transposed ? b->at[j][k] : b->at[k][j]);
  return c;
}

static ifit_plate_matrix cholesky(const ifit_plate_matrix *covariance) {
  ifit_plate_matrix root = {0};
  for (int i = 0; i < 3; i++)
    for (int j = 0; j <= i; j++) {
      double rest = covariance->at[i][j];
      for (int k = 0; k < j; k++)
        rest -= root.at[i][k] * root.at[j][k];
      root.at[i][j] = i == j ? sqrt(rest) : rest / root.at[j][j];
    }
  return root;
}

typedef struct {
  ifit_plate_matrix carry, covariance;
} transition;

static void double_span(transition *t) {
  const ifit_plate_matrix half = product(&t->carry, &t->covariance, false);
  const ifit_plate_matrix carried = product(&half, &t->carry, true);
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      t->covariance.at[i][j] += carried.at[i][j];
  t->carry = product(&t->carry, &t->carry, false);
}

/* Taylor series in time, which converge for any `span` of a few of the filter's fastest times. */
static transition transition_over(filter f, double span) {
  const ifit_plate_matrix rate = {{{0, 1, 0}, {0, 0, 1}, {-f.c0, -f.c1, -f.c2}}};
  transition term = {{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, {{{0}, {0}, {0, 0, f.noise * span}}}};
  transition sum = term;
  for (int order = 1; order < TAYLOR_ORDERS; order++) {
    const ifit_plate_matrix carry = product(&rate, &term.carry, false);
    const ifit_plate_matrix growth = product(&rate, &term.covariance, false);
    for (int i = 0; i < 3; i++)
      for (int j = 0; j < 3; j++) {
        term.carry.at[i][j] = carry.at[i][j] * span / order;
        term.covariance.at[i][j] = (growth.at[i][j] + growth.at[j][i]) * span / (order + 1);
        sum.carry.at[i][j] += term.carry.at[i][j];
        sum.covariance.at[i][j] += term.covariance.at[i][j];
      }
  }
  return sum;
}

void ifit_plate_build(ifit_plate *plate, double tau_corr) {
  plate->tau_corr = tau_corr;
  plate->sigma = ifit_plate_sigma(tau_corr);
  ifit_ziggurat_build(&plate->ziggurat);
  const double speed2 = pow(plate->sigma.speed, 2),
               acceleration2 = pow(plate->sigma.acceleration, 2);
  transition t = transition_over(filter_for(tau_corr), IFIT_PLATE_STEP);
  double swing = 0;
  for (int level = 0; level < IFIT_PLATE_LEVELS; level++, double_span(&t)) {
    /* The acceleration's autocovariance over the move, K. Its change has the variance 2 (sigma^2 -
     * K). */
    const double kept = t.carry.at[2][2] * acceleration2 - t.carry.at[2][0] * speed2;
    swing = fmax(swing, IFIT_PLATE_REACH * sqrt(2 * (acceleration2 - kept)));
    plate->moves[level] = (ifit_plate_move){t.carry, cholesky(&t.covariance), swing};
  }
}

ifit_plate_state ifit_plate_start(const ifit_plate *plate, ifit_stream *stream) {
  return ifit_plate_advance(plate, IFIT_PLATE_LEVELS - 1, (ifit_plate_state){0}, stream);
}
