/* The solver and the linear intervals on NIST's 27 nonlinear regression problems. */
#include "core/algebra.h"
#include "infer/linear.h"
#include "solve/least_squares.h"
#include "support/check.h"

#include <gsl/gsl_linalg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PARAMETERS = 10 };

static ifit_arena arena;

typedef double curve(const double *b, const double *x);

#define CURVE(name, formula)                                                                       \
  static double name(const double *b, const double *x) {                                           \
    return formula;                                                                                \
  }

static double bell(const double *b, double x) {
  return b[0] * exp(-pow((x - b[1]) / b[2], 2));
}

static double wave(double period, const double *b, double x) {
  return b[0] * cos(2 * M_PI * x / period) + b[1] * sin(2 * M_PI * x / period);
}

/* A ratio of two polynomials of one degree, with 1 as the constant below. */
static double rational(const double *b, double x, int degree) {
  double above = 0, below = 0;
  for (int i = degree; i > 0; i--) {
    above = (above + b[i]) * x;
    below = (below + b[degree + i]) * x;
  }
  return (b[0] + above) / (1 + below);
}

// clang-format off
CURVE(bennett, b[0] * pow(b[1] + *x, -1 / b[2]))
CURVE(saturation, -b[0] * expm1(-b[1] * *x))
CURVE(chwirut, exp(-b[0] * *x) / (b[1] + b[2] * *x))
CURVE(danwood, b[0] * pow(*x, b[1]))
CURVE(enso, b[0] + wave(12, b + 1, *x) + wave(b[3], b + 4, *x) + wave(b[6], b + 7, *x))
CURVE(eckerle, b[0] / b[1] * exp(-0.5 * pow((*x - b[2]) / b[1], 2)))
CURVE(gauss, b[0] * exp(-b[1] * *x) + bell(b + 2, *x) + bell(b + 5, *x))
CURVE(cubics, rational(b, *x, 3))
CURVE(quadratics, rational(b, *x, 2))
CURVE(lanczos, b[0] * exp(-b[1] * *x) + b[2] * exp(-b[3] * *x) + b[4] * exp(-b[5] * *x))
CURVE(mgh09, b[0] * *x * (*x + b[1]) / (*x * (*x + b[2]) + b[3]))
CURVE(mgh10, b[0] * exp(b[1] / (*x + b[2])))
CURVE(mgh17, b[0] + b[1] * exp(-*x * b[3]) + b[2] * exp(-*x * b[4]))
CURVE(misra_b, b[0] * (1 - pow(1 + b[1] * *x / 2, -2)))
CURVE(misra_c, b[0] * (1 - pow(1 + 2 * b[1] * *x, -0.5)))
CURVE(misra_d, b[0] * b[1] * *x / (1 + b[1] * *x))
CURVE(nelson, b[0] - b[1] * x[0] * exp(-b[2] * x[1]))
CURVE(rat42, b[0] / (1 + exp(b[1] - b[2] * *x)))
CURVE(rat43, b[0] / pow(1 + exp(b[1] - b[2] * *x), 1 / b[3]))
CURVE(roszman, b[0] - b[1] * *x - atan(b[2] / (*x - b[3])) / M_PI)
// clang-format on

typedef struct {
  const char *name;
  curve *model;
} nist_entry;

static const nist_entry entries[] = {
    {"Bennett5", bennett}, {"BoxBOD", saturation}, {"Chwirut1", chwirut},   {"Chwirut2", chwirut},
    {"DanWood", danwood},  {"ENSO", enso},         {"Eckerle4", eckerle},   {"Gauss1", gauss},
    {"Gauss2", gauss},     {"Gauss3", gauss},      {"Hahn1", cubics},       {"Kirby2", quadratics},
    {"Lanczos1", lanczos}, {"Lanczos2", lanczos},  {"Lanczos3", lanczos},   {"MGH09", mgh09},
    {"MGH10", mgh10},      {"MGH17", mgh17},       {"Misra1a", saturation}, {"Misra1b", misra_b},
    {"Misra1c", misra_c},  {"Misra1d", misra_d},   {"Nelson", nelson},      {"Rat42", rat42},
    {"Rat43", rat43},      {"Roszman1", roszman},  {"Thurber", cubics},
};

enum { MOST_ROWS = 250, FIRST_PARAMETER_LINE = 41, FIRST_DATA_LINE = 61 };

typedef struct {
  curve *model;
  int count, start; /* of parameters; and which of the two starts is in use */
  struct {
    double starts[2], value, deviation;
  } certified[MOST_PARAMETERS];
  double noise; /* that divides the residuals */
  size_t rows;
  double y[MOST_ROWS], x[MOST_ROWS][2];
} dataset;

static void read_dataset(const nist_entry *entry, dataset *d) {
  *d = (dataset){entry->model, .noise = 1};
  const char *text = read_file(measured_path(format("nist/%s.dat", entry->name)));
  for (int number = 1; *text; number++) {
    char line[200];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(text, "\n"), text);
    text += strcspn(text, "\n");
    text += *text != 0;
    double v[4] = {0};
    if (number >= FIRST_DATA_LINE && sscanf(line, "%lf %lf %lf", v, v + 1, v + 2) >= 2) {
      require(d->rows < MOST_ROWS, "%s has too many rows", entry->name);
      /* That model is one of log(y). */
      d->y[d->rows] = d->model == nelson ? log(v[0]) : v[0];
      memcpy(d->x[d->rows++], v + 1, sizeof *d->x);
    } else if (number >= FIRST_PARAMETER_LINE &&
               sscanf(line, " b%*d = %lf %lf %lf %lf", v, v + 1, v + 2, v + 3) == 4) {
      require(d->count < MOST_PARAMETERS, "%s has too many parameters", entry->name);
      memcpy(&d->certified[d->count++], v, sizeof v);
    }
  }
  require(d->count >= 2 && d->rows >= 6, "%s is not as NIST publishes it", entry->name);
}

/* As in a fit, a coordinate is logarithmic far from 0 and linear near it. Only the start sets its
 * scale, and it reaches both signs and thousands of times the start. */
static const double middle = 14, knee = 0.01;

static double knee_of(const dataset *d, int j) {
  return knee * d->certified[j].starts[d->start];
}

static double parameter_at(const dataset *d, const double *point, int j) {
  return knee_of(d, j) * sinh(point[j] - middle);
}

static void evaluate(const void *context, void *scratch, const double *points, int count,
                     double *rows) {
  (void)scratch;
  const dataset *d = context;
  for (int p = 0; p < count; p++, points += d->count) {
    double b[MOST_PARAMETERS];
    for (int j = 0; j < d->count; j++)
      b[j] = parameter_at(d, points, j);
    for (size_t i = 0; i < d->rows; i++)
      *rows++ = (d->y[i] - d->model(b, d->x[i])) / d->noise;
  }
}

static double digits(double found, double certified) {
  const double error = fabs(found / certified - 1);
  return isnan(error) ? 0 : -log10(error + 1e-11);
}

/* NIST certifies the deviations for one noise level, that of the residuals. It is stated here,
 * since the library would otherwise allow for uneven noise. */
static ifit_linear linear_at(dataset d, ifit_problem problem, const double *optimum) {
  double residuals[MOST_ROWS] = {0};
  evaluate(&d, NULL, optimum, 1, residuals);
  d.noise = sqrt(ifit_dot(residuals, residuals, d.rows) / ((double)d.rows - d.count));
  problem.groups = &(ifit_group){d.rows, (double)d.rows, 1, .scale = 1, .noise_known = true};
  problem.context = &d;
  ifit_linear linear;
  assert_true(ifit_linear_build(&linear, &problem, optimum, 1e-15, NULL, &arena));
  return linear;
}

/* The covariance is the inverse of root' root, so a deviation is the length of a row of 1 / root.
 */
static double deviation_digits(const dataset *d, const ifit_problem *problem,
                               const double *optimum) {
  ifit_linear linear = linear_at(*d, *problem, optimum);
  const size_t n = (size_t)d->count;
  gsl_matrix_view root = gsl_matrix_view_array(linear.root, n, n);
  double v[MOST_PARAMETERS * MOST_PARAMETERS], singular[MOST_PARAMETERS], fewest = INFINITY;
  gsl_matrix_view axes = gsl_matrix_view_array(v, n, n);
  gsl_vector_view lengths = gsl_vector_view_array(singular, n);
  gsl_linalg_SV_decomp_jacobi(&root.matrix, &axes.matrix, &lengths.vector);
  for (int j = 0; j < d->count; j++) {
    double deviation = 0;
    for (size_t k = 0; k < n; k++)
      deviation = hypot(deviation, v[(size_t)j * n + k] / singular[k]);
    const double slope = fabs(knee_of(d, j)) * cosh(optimum[j] - middle);
    fewest = fmin(fewest, digits(slope * deviation, d->certified[j].deviation));
  }
  return fewest;
}

typedef struct {
  double values, deviations; /* the fewest correct digits */
  long evaluations;
} agreement;

static agreement solve(const dataset *d) {
  /* The noise is estimated, as in a fit. */
  const ifit_group group = {d->rows, (double)d->rows, 1, .scale = 1};
  double upper[MOST_PARAMETERS], point[MOST_PARAMETERS];
  ifit_problem problem = {(size_t)d->count, 0,    1,        upper, d->rows, &group,
                          IFIT_SQUARES,     1e-7, evaluate, d};
  ifit_candidate candidate = {point};
  for (int j = 0; j < d->count; j++) {
    upper[j] = 2 * middle;
    point[j] = middle + asinh(1 / knee);
  }
  ifit_evaluator evaluator;
  assert_true(ifit_evaluator_open(&evaluator, &problem, NULL));
  ifit_least_squares(&evaluator, &candidate, (ifit_effort){2000, 0});
  agreement found = {INFINITY, deviation_digits(d, &problem, point), evaluator.evaluations};
  ifit_evaluator_close(&evaluator);
  for (int j = 0; j < d->count; j++)
    found.values = fmin(found.values, digits(parameter_at(d, point, j), d->certified[j].value));
  return found;
}

static void certified_results_are_reached_from_both_starts(void **state) {
  (void)state;
  int misses = 0;
  for (size_t i = 0; i < IFIT_COUNT(entries); i++) {
    dataset d;
    read_dataset(&entries[i], &d);
    for (d.start = 0; d.start < 2; d.start++) {
      const agreement found = solve(&d);
      /* Lanczos1's residuals, 1e-13, are some 200 roundings of its data, so that its noise level,
       * and with it every deviation, has a third digit only by luck. */
      const double wanted = strcmp(entries[i].name, "Lanczos1") == 0 ? 2 : 3;
      const bool met = found.values >= 6 && found.deviations >= wanted;
      printf("%-8s start %d: %4.1f digits, deviations %4.1f, %5ld evaluations%s\n", entries[i].name,
             d.start + 1, found.values, found.deviations, found.evaluations, met ? "" : "  MISSED");
      misses += !met;
    }
  }
  assert_int_equal(IFIT_COUNT(entries), 27);
  assert_int_equal(misses, 0);
}

int main(void) {
  if (!have_measured_data())
    return SKIPPED;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(certified_results_are_reached_from_both_starts)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
