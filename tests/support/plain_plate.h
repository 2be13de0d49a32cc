/* The ball on the random plate as one would first write it: a Runge-Kutta step of both filters for
 * every step of the plate, with one of GSL's Gaussians. It shares no code with the library. */
#ifndef IFIT_TESTS_PLAIN_PLATE_H
#define IFIT_TESTS_PLAIN_PLATE_H

#include <gsl/gsl_rng.h>

typedef struct {
  double cor, tau_corr, lambda;
  long flights;
  double (*gaussian)(const gsl_rng *generator, double sigma);
} plain_plate;

/* The means of V and T, and the share of flights that start lower than the one before. */
typedef struct {
  double speed, flight, lower;
} plain_means;

plain_means run_plain_plate(const plain_plate *setting, unsigned long seed);

#endif
