#include "solve/starts.h"

#include "core/algebra.h"

#include <gsl/gsl_qrng.h>
#include <gsl/gsl_rng.h>
#include <math.h>
#include <stdlib.h>

/* GSL's Sobol sequence has no more. Further dimensions are sampled at random. */
enum { MOST_SOBOL_DIMENSIONS = 40 };

/* Starts that are this near in every shared coordinate lie in the same basin. */
static const double same_basin = 0.1;

/* Starts give the same fit if their costs, and the chi-squared between their residuals, are within
 * this or so many resolutions. Far apart in one flat valley, they would crowd other basins out. */
static const double same_fit = 1, same_fit_in_resolutions = 10;

void ifit_draw_units(uint64_t seed, size_t dimension, size_t count, double *units) {
  const size_t ordered = dimension < MOST_SOBOL_DIMENSIONS ? dimension : MOST_SOBOL_DIMENSIONS;
  gsl_qrng *sobol = gsl_qrng_alloc(gsl_qrng_sobol, ordered > 0 ? (unsigned)ordered : 1);
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(random, seed);
  double shift[MOST_SOBOL_DIMENSIONS], even[MOST_SOBOL_DIMENSIONS];
  for (size_t j = 0; j < ordered; j++)
    shift[j] = gsl_rng_uniform(random);
  for (size_t i = 0; i < count; i++) {
    gsl_qrng_get(sobol, even);
    for (size_t j = 0; j < dimension; j++)
      *units++ = j < ordered ? fmod(even[j] + shift[j], 1) : gsl_rng_uniform(random);
  }
  gsl_rng_free(random);
  gsl_qrng_free(sobol);
}

void ifit_start_sketch(ifit_start *start, const ifit_evaluator *evaluator) {
  start->sketched = true;
  ifit_zero(start->sketch, IFIT_SKETCH_SIZE);
  uint64_t random = 1;
  for (size_t i = 0; i < evaluator->problem->residual_count; i++) {
    random = random * 6364136223846793005U + 1442695040888963407U; /* Knuth's generator */
    start->sketch[i % IFIT_SKETCH_SIZE] +=
        (random >> 63 ? 1 : -1) * sqrt(evaluator->weights[i]) * evaluator->here[i];
  }
}

static int by_score(const void *left, const void *right) {
  const ifit_start *a = left, *b = right;
  if (ifit_is_better(a->candidate.score, b->candidate.score))
    return -1;
  return ifit_is_better(b->candidate.score, a->candidate.score) ? 1 : a->number - b->number;
}

static bool is_near(const ifit_start *a, const ifit_start *b, size_t dimension) {
  for (size_t j = 0; j < dimension; j++)
    if (fabs(a->candidate.point[j] - b->candidate.point[j]) > same_basin)
      return false;
  return true;
}

static bool fits_alike(const ifit_start *a, const ifit_start *b, double resolution) {
  double squares = 0;
  for (int i = 0; i < IFIT_SKETCH_SIZE; i++)
    squares += pow(a->sketch[i] - b->sketch[i], 2);
  const double within = fmax(same_fit, same_fit_in_resolutions * resolution);
  const ifit_score first = a->candidate.score, second = b->candidate.score;
  return a->sketched && b->sketched && squares < within &&
         fabs(first.cost - second.cost) < within &&
         fmax(first.violation, second.violation) <= IFIT_FEASIBLE;
}

int ifit_select_starts(ifit_start *starts, int count, ifit_start_selection how) {
  qsort(starts, (size_t)count, sizeof *starts, by_score);
  int kept = 1;
  for (const ifit_start *next = starts + 1; next < starts + count; next++) {
    bool wanted = isfinite(next->candidate.score.cost) && (kept < how.most || next->pinned);
    for (int k = 0; k < kept && wanted; k++)
      wanted = !is_near(next, &starts[k], how.shared) &&
               (next->pinned || !fits_alike(next, &starts[k], how.resolution));
    if (wanted)
      starts[kept++] = *next;
    else if (how.rivals && how.rivals->count < IFIT_MAX_RIVALS)
      ifit_copy(how.rivals->points + how.rivals->count++ * how.shared, next->candidate.point,
                how.shared);
  }
  return kept;
}
