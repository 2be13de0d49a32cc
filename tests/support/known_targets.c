#include "support/known_targets.h"

#include "core/algebra.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { N = KNOWN_DIMENSION, DRAWS = 1000 };

static const double upper[N] = {10, 10, 10, 10};

/* With u = x0 - 5: u is N(0, 0.5), x1 is N(2 + u^2, 0.05), x2 is half-normal of scale 0.2, and x3
 * is N(5 + u, 0.01). The box cuts off less than 1e-7 of that. */
static double valley_at(const double *x) {
  const double u = x[0] - 5;
  return -(pow(u / 0.5, 2) + pow((x[1] - 2 - u * u) / 0.05, 2) + pow(x[2] / 0.2, 2) +
           pow((x[3] - 5 - u) / 0.01, 2)) /
         2;
}

static const struct { double weight, centre, width; } modes[] = {{0.7, 2, 0.15}, {0.3, 7, 0.03}};

static double modes_at(const double *x) {
  double terms[2];
  for (size_t m = 0; m < 2; m++) {
    terms[m] = log(modes[m].weight) - N * log(modes[m].width);
    for (size_t j = 0; j < N; j++)
      terms[m] -= pow((x[j] - modes[m].centre) / modes[m].width, 2) / 2;
  }
  return fmax(terms[0], terms[1]) + log1p(exp(-fabs(terms[0] - terms[1])));
}

typedef struct {
  double (*at)(const double *x);
} function;

static void log_density(const void *context, void *scratch, const double *points, int count,
                        double *values) {
  (void)scratch;
  for (size_t p = 0; p < (size_t)count; p++)
    values[p] = ((const function *)context)->at(points + p * N);
}

/* A damped step of Gauss and Newton. */
static bool near_valley(const void *context, void *scratch, const double *x, double reach,
                        double *mean, double *precision) {
  (void)context, (void)scratch;
  const double u = x[0] - 5;
  const double residuals[N] = {2 * u, 20 * (x[1] - 2 - u * u), 5 * x[2], 100 * (x[3] - 5 - u)};
  const double slopes[N][N] = {{2}, {-40 * u, 20}, {0, 0, 5}, {-100, 0, 0, 100}};
  double step[N] = {0}, root[N * N];
  ifit_zero(precision, (size_t)N * N);
  for (size_t i = 0; i < N; i++) {
    precision[i * N + i] = 1 / (reach * reach);
    for (size_t r = 0; r < N; r++) {
      step[i] -= slopes[r][i] * residuals[r];
      for (size_t j = 0; j < N; j++)
        precision[i * N + j] += slopes[r][i] * slopes[r][j];
    }
  }
  ifit_copy(root, precision, (size_t)N * N);
  if (!ifit_cholesky(root, N))
    return false;
  ifit_solve_lower(root, N, step);
  for (size_t i = N; i-- > 0;) {
    for (size_t j = i + 1; j < N; j++)
      step[i] -= root[j * N + i] * step[j];
    step[i] /= root[i * N + i];
  }
  for (size_t j = 0; j < N; j++)
    mean[j] = fmax(0, fmin(upper[j], x[j] + step[j]));
  return true;
}

/* One width for both modes, so Laplace's estimate of their weights is wrong by a factor of 625. */
static bool near_mode(const void *context, void *scratch, const double *x, double reach,
                      double *mean, double *precision) {
  (void)context, (void)scratch, (void)reach;
  ifit_copy(mean, x, N);
  ifit_zero(precision, (size_t)N * N);
  for (size_t j = 0; j < N; j++)
    precision[j * N + j] = 200;
  return true;
}

static double first(const double *x) {
  return x[0];
}

static double second(const double *x) {
  return x[1];
}

static double third(const double *x) {
  return x[2];
}

static double along_valley(const double *x) {
  return fabs(x[0] - 5);
}

static double across_valley(const double *x) {
  return fabs(x[1] - 2 - pow(x[0] - 5, 2));
}

static double in_tail(const double *x) {
  return fabs(x[0] - 5) > 0.5 * 1.959964;
}

static double in_narrow_mode(const double *x) {
  return x[0] > 5;
}

static double within_mode(const double *x) {
  const size_t m = x[0] > 5;
  return (x[1] - modes[m].centre) / modes[m].width;
}

static double spread_of_wide(const double *x) {
  return x[0] > 5 ? 0 : fabs(within_mode(x));
}

static double spread_of_narrow(const double *x) {
  return x[0] > 5 ? fabs(within_mode(x)) : 0;
}

static double in_tail_of_mode(const double *x) {
  return fabs(within_mode(x)) > 1.959964;
}

/* The mean size of a standard normal number: sqrt(2 / pi). */
#define MEAN_SIZE 0.7978845608

const known_target known_targets[2] = {
    {"curved valley",
     {N, upper, log_density, near_valley, &(const function){valley_at}},
     (const double[]){5, 2, 0, 5},
     1,
     {{"mean along it", first, 5},
      {"mean of the curved coordinate", second, 2.25},
      {"mean on the bound", third, 0.2 * MEAN_SIZE},
      {"spread along it", along_valley, 0.5 * MEAN_SIZE},
      {"spread across it", across_valley, 0.05 * MEAN_SIZE},
      {"weight of its tails", in_tail, 0.05}}},
    {"two modes",
     {N, upper, log_density, near_mode, &(const function){modes_at}},
     (const double[]){2, 2, 2, 2, 7, 7, 7, 7},
     2,
     {{"weight of the narrow mode", in_narrow_mode, 0.3},
      {"mean", first, 3.5},
      {"mean within a mode", within_mode, 0},
      {"spread of the wide mode", spread_of_wide, 0.7 * MEAN_SIZE},
      {"spread of the narrow mode", spread_of_narrow, 0.3 * MEAN_SIZE},
      {"weight of their tails", in_tail_of_mode, 0.05}}}};

bool known_errors(const known_target *known, uint64_t seed, double errors[KNOWN_FIGURES]) {
  const ifit_sampling sampling = {&known->target, known->starts, known->start_count,
                                  DRAWS,          seed,          1};
  ifit_arena arena = {0};
  ifit_sampled sampled;
  bool done = ifit_sample_target(&sampling, &sampled, &arena) && sampled.count == DRAWS;
  for (size_t f = 0; f < KNOWN_FIGURES && done; f++) {
    double values[DRAWS];
    for (size_t i = 0; i < DRAWS; i++)
      values[i] = known->figures[f].of(sampled.points + i * N);
    ifit_mixing mixing;
    done = ifit_mixing_of(values, 1, DRAWS, &mixing);
    errors[f] = (gsl_stats_mean(values, 1, DRAWS) - known->figures[f].mean) /
                sqrt(gsl_stats_variance(values, 1, DRAWS) / mixing.effective);
  }
  ifit_arena_free(&arena);
  return done;
}
