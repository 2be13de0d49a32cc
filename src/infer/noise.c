/* A fit absorbs the slow part of correlated noise, so residuals look less correlated than the noise
 * is. The restricted likelihood (Patterson and Thompson, 1971) allows for that. It weighs a grid of
 * covariance models here, and their disagreement counts as doubt about the noise level. */
#include "infer/noise.h"

#include "core/algebra.h"
#include "core/statistics.h"
#include "model/correlation.h"

#include <math.h>
#include <string.h>

enum { BINS = IFIT_NOISE_BINS, FEWEST_IN_A_BLOCK = 12 };

/* A record decides a direction of the fit if it bears more than this share of it. */
static const double deciding_share = 0.3;

/* As shares of a group's scale: the noise that is assumed where none shows, and the least. */
static const double assumed_noise = 0.01, least_noise = 1e-5;

static ifit_noise_size size_of(const ifit_group *group, double points, double squares,
                               double freedom) {
  const double least = group->noise_known ? 0 : group->least_noise * group->least_noise;
  const double variance = fmax(squares / fmax(1, freedom), least);
  if (group->noise_known) {
    const bool too_large =
        group->widening == 0 && freedom > 0.5 && squares > ifit_chi_squared_limit(freedom);
    return (ifit_noise_size){too_large ? variance : 1, freedom,
                             .sd_too_small = too_large && points > 1};
  }
  if (freedom < IFIT_LEAST_FREEDOM) {
    const double assumed = pow(assumed_noise * group->scale, 2);
    return (ifit_noise_size){fmax(variance, assumed), freedom,
                             variance > assumed ? 2 / IFIT_LEAST_FREEDOM : 0, .assumed = true};
  }
  return (ifit_noise_size){fmax(variance, pow(least_noise * group->scale, 2)), freedom, 2 / freedom,
                           .estimated = true};
}

void ifit_noise_sizes(const ifit_problem *problem, const ifit_noise *noise, const double *borne,
                      ifit_noise_size *sizes) {
  for (int first = 0; first < problem->group_count; first++) {
    if (!ifit_leads_pool(problem, first))
      continue;
    double points = 0, squares = 0, fitted = 0;
    for (int g = first; g < problem->group_count; g = ifit_next_in_pool(problem, g)) {
      const ifit_group *group = &problem->groups[g];
      points += group->points;
      fitted += borne[g];
      /* Without its floor, the spread is the root mean square or its robust kin. */
      squares += group->points * (noise[g].spread * noise[g].spread - group->floor * group->floor);
    }
    for (int g = first; g < problem->group_count; g = ifit_next_in_pool(problem, g))
      sizes[g] = size_of(&problem->groups[g], points, fmax(0, squares), points - fitted);
  }
}

ifit_noise_workspace ifit_noise_workspace_new(size_t width, ifit_arena *arena) {
  const size_t n = width + 1;
  return (ifit_noise_workspace){IFIT_NEW(arena, double, BINS *n), IFIT_NEW(arena, double, BINS *n),
                                IFIT_NEW(arena, double, n *n), IFIT_NEW(arena, double, n *n),
                                IFIT_NEW(arena, double, n)};
}

static size_t start_of(size_t part, size_t parts, size_t count) {
  return (part * count + parts - 1) / parts;
}

/* Blocks differ by chance too, so their differences are shrunk as James and Stein did. In a record,
 * differences between neighbours show the size best, being free of the slow part. */
static void measure_blocks(const ifit_misfit *misfit, bool serial, ifit_noise_pattern *pattern) {
  const size_t most = misfit->count / FEWEST_IN_A_BLOCK;
  const size_t blocks = most < 2 ? 1 : most < IFIT_NOISE_BLOCKS ? most : IFIT_NOISE_BLOCKS;
  const double *r = misfit->residuals;
  double *size = pattern->size, mean = 1e-300, scatter = 1e-300;
  pattern->blocks = blocks;
  for (size_t i = serial; i < misfit->count; i++)
    size[i * blocks / misfit->count] += pow(serial ? r[i] - r[i - 1] : r[i], 2);
  for (size_t b = 0; b < blocks; b++)
    mean += size[b] / (double)blocks;
  for (size_t b = 0; b < blocks; b++)
    scatter += pow(size[b] / mean - 1, 2);
  const double by_chance = (serial ? 3.0 : 2.0) * (double)(blocks * blocks) / (double)misfit->count;
  const double kept = 0.95 * fmax(0, 1 - by_chance / scatter);
  for (size_t b = 0; b < blocks; b++)
    size[b] = 1 + kept * (size[b] / mean - 1);
}

static double deviation_at(const ifit_noise_pattern *pattern, size_t i, size_t count) {
  return sqrt(pattern->size[i * pattern->blocks / count]);
}

/* Fills `binned` with each bin's sums, over the root of its count, of the basis and then of the
 * residuals. Each row is first multiplied by its noise's deviation to the power 1 or -1. */
static const double *bin_basis(const ifit_misfit *misfit, const ifit_noise_pattern *pattern,
                               int power) {
  const size_t width = misfit->width;
  ifit_zero(misfit->work->binned, pattern->bins * (width + 1));
  for (size_t b = 0; b < pattern->bins; b++) {
    double *sums = misfit->work->binned + b * (width + 1);
    const size_t first = start_of(b, pattern->bins, misfit->count);
    const size_t end = start_of(b + 1, pattern->bins, misfit->count);
    for (size_t i = first; i < end; i++) {
      const double deviation = deviation_at(pattern, i, misfit->count);
      const double factor = (power > 0 ? deviation : 1 / deviation) / sqrt((double)(end - first));
      for (size_t k = 0; k < width; k++)
        sums[k] += factor * misfit->basis[i * width + k];
      sums[width] += factor * misfit->residuals[i];
    }
  }
  return misfit->work->binned;
}

/* basis' S basis, where the diagonal S holds the pattern's sizes, or ones without a pattern. */
static void find_gram(const ifit_misfit *misfit, const ifit_noise_pattern *pattern, double *gram) {
  const size_t width = misfit->width;
  ifit_zero(gram, width * width);
  for (size_t i = 0; i < misfit->count; i++) {
    const double *row = misfit->basis + i * width;
    const double size = pattern ? pattern->size[i * pattern->blocks / misfit->count] : 1;
    for (size_t j = 0; j < width; j++)
      for (size_t k = 0; k < width; k++)
        gram[j * width + k] += size * row[j] * row[k];
  }
}

/* Fills `columns`, one row a bin, with the directions that this record decides more than the rest
 * of the study does, and then the residuals. Returns the number of those directions. */
static size_t design(const ifit_misfit *misfit, const ifit_noise_pattern *pattern) {
  const ifit_noise_workspace *work = misfit->work;
  const size_t width = misfit->width;
  const double *all = bin_basis(misfit, pattern, -1);
  find_gram(misfit, NULL, work->matrix);
  ifit_symmetric_eigen(work->matrix, width, work->values, work->directions);
  size_t kept = 0;
  while (kept < width && work->values[kept] > deciding_share && 2 * kept + 2 < pattern->bins)
    kept++;
  for (size_t b = 0; b < pattern->bins; b++, all += width + 1) {
    double *row = work->columns + b * (kept + 1);
    for (size_t k = 0; k < kept; k++)
      row[k] = ifit_dot(work->directions + k * width, all, width);
    row[kept] = all[width];
  }
  return kept;
}

/* Adds up the products of the columns after whitening them by the Durbin-Levinson recursion.
 * Returns the logarithm of the covariance's determinant. */
static double whitened_products(const double *covariance, const double *columns, size_t bins,
                                size_t width, double *products) {
  ifit_zero(products, width * width);
  double weights[BINS] = {0}, before[BINS], variance = covariance[0], log_determinant = 0;
  for (size_t b = 0; b < bins; b++) {
    double reflection = b > 0 ? covariance[b] : 0;
    for (size_t lag = 1; lag < b; lag++)
      reflection -= weights[lag] * covariance[b - lag];
    weights[b] = reflection /= variance;
    memcpy(before, weights, b * sizeof *weights);
    for (size_t lag = 1; lag < b; lag++)
      weights[lag] -= reflection * before[b - lag];
    variance *= 1 - reflection * reflection;
    log_determinant += log(variance);
    /* `design` keeps fewer columns than there are bins. */
    double white[BINS];
    ifit_copy(white, columns + b * width, width);
    for (size_t lag = 1; lag <= b; lag++)
      for (size_t k = 0; k < width; k++)
        white[k] -= weights[lag] * columns[(b - lag) * width + k];
    for (size_t j = 0; j < width; j++) {
      const double scaled = white[j] / variance;
      for (size_t k = 0; k <= j; k++)
        products[j * width + k] += scaled * white[k];
    }
  }
  return log_determinant;
}

typedef struct {
  double log_weight;
  double variance; /* of the bins */
  double felt;     /* the variance that plain noise would need, to move the fit as much */
} model_score;

static model_score score_model(int model, const ifit_noise_workspace *work,
                               const ifit_noise_pattern *pattern, size_t kept,
                               const double *sensitivity) {
  const size_t bins = pattern->bins, n = kept + 1;
  double covariance[BINS], *p = work->matrix;
  ifit_noise_covariance(model, pattern->bins, pattern->baseline_bins, covariance);
  double log_determinant = whitened_products(covariance, work->columns, bins, n, p);
  /* Elimination leaves the residuals' own sum of squares in the last place. */
  for (size_t k = 0; k < kept; k++) {
    const double pivot = fmax(p[k * n + k], 1e-12);
    log_determinant += log(pivot);
    for (size_t i = k + 1; i < n; i++)
      for (size_t j = k + 1; j <= i; j++)
        p[i * n + j] -= p[i * n + k] * p[j * n + k] / pivot;
  }
  const double freedom = (double)(bins - kept), variance = fmax(p[n * n - 1] / freedom, 1e-300);
  const double prior = ifit_noise_model_log_prior(model);
  return (model_score){prior - (log_determinant + freedom * log(variance)) / 2, variance,
                       variance * ifit_dot(covariance, sensitivity, bins)};
}

/* How much the fit feels each lag of the covariance, against lag 0. */
static void find_lag_sensitivity(const ifit_misfit *misfit, const ifit_noise_pattern *pattern,
                                 double *sensitivity) {
  const double *basis = bin_basis(misfit, pattern, 1);
  const size_t stride = misfit->width + 1;
  for (size_t lag = 0; lag < pattern->bins; lag++)
    for (size_t b = lag; b < pattern->bins; b++)
      sensitivity[lag] += ifit_dot(basis + b * stride, basis + (b - lag) * stride, misfit->width);
  for (size_t lag = 1; lag < pattern->bins; lag++)
    sensitivity[lag] *= 2 / (sensitivity[0] + 1e-300);
  sensitivity[0] = 1;
}

static void average_models(const model_score *scores, ifit_noise_pattern *pattern) {
  double best = -INFINITY, total = 0, mean = 0, square = 0;
  for (int m = 0; m < IFIT_NOISE_MODELS; m++)
    best = fmax(best, scores[m].log_weight);
  for (int m = 0; m < IFIT_NOISE_MODELS; m++) {
    const double weight = exp(scores[m].log_weight - best), level = log(scores[m].felt);
    double covariance[BINS];
    ifit_noise_covariance(m, pattern->bins, pattern->baseline_bins, covariance);
    for (size_t lag = 0; lag < pattern->bins; lag++)
      pattern->covariance[lag] += weight * covariance[lag] * scores[m].variance / scores[m].felt;
    total += weight;
    mean += weight * level;
    square += weight * level * level;
  }
  for (size_t lag = 0; lag < pattern->bins; lag++)
    pattern->covariance[lag] *= exp(mean / total) / total;
  pattern->doubt = fmax(0, square / total - pow(mean / total, 2));
}

static void study_correlation(const ifit_misfit *misfit, const ifit_group *group, double variance,
                              ifit_noise_pattern *pattern) {
  const size_t bins = pattern->bins = misfit->count < BINS ? misfit->count : BINS;
  pattern->baseline_bins = group->baseline_points * (double)bins / group->points;
  double sensitivity[BINS] = {0}, within = 0;
  const size_t kept = design(misfit, pattern);
  find_lag_sensitivity(misfit, pattern, sensitivity);
  model_score scores[IFIT_NOISE_MODELS];
  for (int m = 0; m < IFIT_NOISE_MODELS; m++)
    scores[m] = score_model(m, misfit->work, pattern, kept, sensitivity);
  average_models(scores, pattern);
  pattern->doubt += 2 / (double)(bins - kept);

  for (size_t i = 0; i < misfit->count; i++)
    within += pow(misfit->residuals[i] / deviation_at(pattern, i, misfit->count), 2);
  for (size_t b = 0; b < bins; b++) {
    within -= pow(misfit->work->columns[b * (kept + 1) + kept], 2);
    pattern->covariance[b] /= variance;
  }
  pattern->within = fmax(0, within) / fmax(1, (double)(misfit->count - bins)) / variance;
}

void ifit_noise_study(const ifit_misfit *misfit, const ifit_group *group,
                      const ifit_noise_size *size, ifit_noise_pattern *pattern) {
  *pattern = (ifit_noise_pattern){1, {1}, .within = 1, .doubt = size->doubt};
  if (!size->estimated)
    return;
  pattern->size[0] = 0;
  const double variance =
      ifit_dot(misfit->residuals, misfit->residuals, misfit->count) / size->freedom;
  measure_blocks(misfit, group->serial, pattern);
  if (group->serial && misfit->count >= IFIT_FEWEST_BINS && variance > 0)
    study_correlation(misfit, group, variance, pattern);
}

void ifit_noise_absorbed(const ifit_misfit *misfit, const ifit_noise_pattern *pattern,
                         double *absorbed) {
  const size_t width = misfit->width, stride = width + 1;
  const double *basis = bin_basis(misfit, pattern, 1);
  double *spread = misfit->work->values;
  find_gram(misfit, pattern, absorbed);
  for (size_t i = 0; i < width * width; i++)
    absorbed[i] *= pattern->within;
  for (size_t b = 0; b < pattern->bins; b++) {
    ifit_zero(spread, width);
    for (size_t c = 0; c < pattern->bins; c++) {
      const double covariance = pattern->covariance[b > c ? b - c : c - b];
      for (size_t k = 0; k < width; k++)
        spread[k] += (b == c ? covariance - pattern->within : covariance) * basis[c * stride + k];
    }
    for (size_t j = 0; j < width; j++)
      for (size_t k = 0; k < width; k++)
        absorbed[j * width + k] += basis[b * stride + j] * spread[k];
  }
}
