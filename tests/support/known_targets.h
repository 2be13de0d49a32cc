/* Densities whose answers are known, and how far a sampler's draws are from those. */
#ifndef IFIT_TESTS_KNOWN_TARGETS_H
#define IFIT_TESTS_KNOWN_TARGETS_H

#include "solve/sampler.h"

enum { KNOWN_DIMENSION = 4, KNOWN_FIGURES = 6 };

/* A figure is the mean of a function of the point. */
typedef struct {
  const char *name;
  double (*of)(const double *point);
  double mean;
} known_figure;

typedef struct {
  const char *name;
  ifit_target target;
  const double *starts;
  size_t start_count;
  known_figure figures[KNOWN_FIGURES];
} known_target;

/* A curved valley with a half-normal coordinate on a bound; and two modes of unlike widths, 30
 * deviations apart. The valley has one start, at its middle. */
extern const known_target known_targets[2];

/* Each figure's error over its Monte Carlo error, which follows from the effective sample size that
 * the sampler's own diagnostic gives. False if there are no draws. */
bool known_errors(const known_target *known, uint64_t seed, double errors[KNOWN_FIGURES]);

#endif
