/* A fit absorbs the slow part of correlated noise, so residuals look less correlated than the noise
 * is. The restricted likelihood (Patterson and Thompson, 1971) allows for that. It weighs a grid of
 * covariance models here, and their disagreement counts as doubt about the noise level. */
#include "infer/noise.h"

#include <math.h>
#include <string.h>

enum { BINS = IFIT_NOISE_BINS, WIDTH = IFIT_SQUARE_SIZE, FEWEST_IN_A_BLOCK = 12, FEWEST_BINS = 12 };

/* Correlation lengths in bins, and shares of the variance that have no correlation. */
enum { LENGTHS = 9, SHARES = 4, MODELS = 1 + 2 * LENGTHS * SHARES };
static const double shortest_length = 0.3, white_shares[SHARES] = {0.003, 0.1, 0.5, 0.85};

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

/* Sums over each bin, over the root of its count. */
typedef struct {
  double at[BINS][WIDTH];
} binned;

/* The basis, with each row multiplied by its noise's deviation to a power. */
static binned bin_basis(const ifit_misfit *misfit, const ifit_noise_pattern *pattern, int power) {
  binned sums = {{{0}}};
  for (size_t b = 0; b < pattern->bins; b++) {
    const size_t first = start_of(b, pattern->bins, misfit->count);
    const size_t end = start_of(b + 1, pattern->bins, misfit->count);
    for (size_t i = first; i < end; i++) {
      const double deviation = deviation_at(pattern, i, misfit->count);
      const double factor = (power > 0 ? deviation : 1 / deviation) / sqrt((double)(end - first));
      for (int k = 0; k < misfit->width; k++)
        sums.at[b][k] += factor * misfit->basis[i * (size_t)misfit->width + (size_t)k];
      sums.at[b][misfit->width] += factor * misfit->residuals[i];
    }
  }
  return sums;
}

static ifit_square gram_of(const ifit_misfit *misfit, const ifit_noise_pattern *pattern) {
  ifit_square gram = {{{0}}};
  for (size_t i = 0; i < misfit->count; i++) {
    const double *row = misfit->basis + i * (size_t)misfit->width;
    const double size = pattern ? pattern->size[i * pattern->blocks / misfit->count] : 1;
    for (int j = 0; j < misfit->width; j++)
      for (int k = 0; k < misfit->width; k++)
        gram.at[j][k] += size * row[j] * row[k];
  }
  return gram;
}

/* The directions that this record decides more than the rest of the study does, and then the
 * residuals. Returns the number of those directions. */
static int design(const ifit_misfit *misfit, const ifit_noise_pattern *pattern, binned *columns) {
  const binned all = bin_basis(misfit, pattern, -1);
  const ifit_square gram = gram_of(misfit, NULL);
  double borne[WIDTH];
  const ifit_square directions = ifit_eigenvectors(&gram, misfit->width, borne);
  int kept = 0;
  while (kept < misfit->width && borne[kept] > 0.3 && 2 * (size_t)kept + 2 < pattern->bins)
    kept++;
  for (size_t b = 0; b < pattern->bins; b++) {
    for (int k = 0; k < kept; k++)
      columns->at[b][k] = ifit_dot(directions.at[k], all.at[b], (size_t)misfit->width);
    columns->at[b][kept] = all.at[b][misfit->width];
  }
  return kept;
}

/* The error of a baseline is shared by all bins. */
static void add_baseline(const ifit_noise_pattern *pattern, double *covariance) {
  const double span = pattern->baseline_bins;
  double sum = covariance[0];
  for (size_t lag = 1; lag < pattern->bins && (double)lag < span; lag++)
    sum += 2 * (1 - (double)lag / span) * covariance[lag];
  for (size_t lag = 0; lag < pattern->bins && span > 0; lag++)
    covariance[lag] += sum / span;
}

/* Model 0 has no correlation. The others fall off exponentially, or smoothly as behind a filter. */
static void model_covariance(int model, const ifit_noise_pattern *pattern, double *covariance) {
  const size_t bins = pattern->bins;
  const int place = model > 0 ? model - 1 : 0;
  const double longest = (double)bins / 5, step = place / SHARES % LENGTHS / (LENGTHS - 1.0);
  const double length = shortest_length * pow(longest / shortest_length, step);
  const double correlated = model > 0 ? 1 - white_shares[place % SHARES] : 0;
  const bool smooth = place >= LENGTHS * SHARES;
  covariance[0] = 1;
  for (size_t lag = 1; lag < bins; lag++) {
    const double distance = (smooth ? 2.0 : 1.0) * (double)lag / length;
    covariance[lag] = correlated * (smooth ? 1 + distance : 1) * exp(-distance);
  }
  add_baseline(pattern, covariance);
}

/* Adds up the products of the columns after whitening them by the Durbin-Levinson recursion.
 * Returns the logarithm of the covariance's determinant. */
static double whitened_products(const double *covariance, const binned *columns, size_t bins,
                                int width, ifit_square *products) {
  double weights[BINS] = {0}, before[BINS], variance = covariance[0], log_determinant = 0;
  for (size_t b = 0; b < bins; b++) {
    double reflection = b > 0 ? covariance[b] : 0, white[WIDTH];
    for (size_t lag = 1; lag < b; lag++)
      reflection -= weights[lag] * covariance[b - lag];
    weights[b] = reflection /= variance;
    memcpy(before, weights, b * sizeof *weights);
    for (size_t lag = 1; lag < b; lag++)
      weights[lag] -= reflection * before[b - lag];
    variance *= 1 - reflection * reflection;
    log_determinant += log(variance);
    memcpy(white, columns->at[b], sizeof white);
    for (size_t lag = 1; lag <= b; lag++)
      for (int k = 0; k < WIDTH; k++)
        white[k] -= weights[lag] * columns->at[b - lag][k];
    for (int j = 0; j < width; j++)
      for (int k = 0; k <= j; k++)
        products->at[j][k] += white[j] * white[k] / variance;
  }
  return log_determinant;
}

typedef struct {
  double log_weight;
  double variance; /* of the bins */
  double felt;     /* the variance that plain noise would need, to move the fit as much */
} verdict;

static verdict judge(int model, const binned *columns, const ifit_noise_pattern *pattern, int kept,
                     const double *feeling) {
  const size_t bins = pattern->bins;
  double covariance[BINS];
  ifit_square p = {{{0}}};
  model_covariance(model, pattern, covariance);
  double log_determinant = whitened_products(covariance, columns, bins, kept + 1, &p);
  /* Elimination leaves the residuals' own sum of squares in the last place. */
  for (int k = 0; k < kept; k++) {
    const double pivot = fmax(p.at[k][k], 1e-12);
    log_determinant += log(pivot);
    for (int i = k + 1; i <= kept; i++)
      for (int j = k + 1; j <= i; j++)
        p.at[i][j] -= p.at[i][k] * p.at[j][k] / pivot;
  }
  const double freedom = (double)bins - kept, variance = fmax(p.at[kept][kept] / freedom, 1e-300);
  /* Plain noise is as likely beforehand as all the other models together. */
  const double prior = model == 0 ? log(MODELS - 1) : 0;
  return (verdict){prior - (log_determinant + freedom * log(variance)) / 2, variance,
                   variance * ifit_dot(covariance, feeling, bins)};
}

/* How much the fit feels each lag of the covariance, against lag 0. */
static void feel_lags(const ifit_misfit *misfit, const ifit_noise_pattern *pattern,
                      double *feeling) {
  const binned basis = bin_basis(misfit, pattern, 1);
  for (size_t lag = 0; lag < pattern->bins; lag++)
    for (size_t b = lag; b < pattern->bins; b++)
      feeling[lag] += ifit_dot(basis.at[b], basis.at[b - lag], (size_t)misfit->width);
  for (size_t lag = 1; lag < pattern->bins; lag++)
    feeling[lag] *= 2 / (feeling[0] + 1e-300);
  feeling[0] = 1;
}

static void average_models(const verdict *verdicts, ifit_noise_pattern *pattern) {
  double best = -INFINITY, total = 0, mean = 0, square = 0;
  for (int m = 0; m < MODELS; m++)
    best = fmax(best, verdicts[m].log_weight);
  for (int m = 0; m < MODELS; m++) {
    const double weight = exp(verdicts[m].log_weight - best), level = log(verdicts[m].felt);
    double covariance[BINS];
    model_covariance(m, pattern, covariance);
    for (size_t lag = 0; lag < pattern->bins; lag++)
      pattern->covariance[lag] +=
          weight * covariance[lag] * verdicts[m].variance / verdicts[m].felt;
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
  binned columns = {{{0}}};
  double feeling[BINS] = {0}, within = 0;
  const int kept = design(misfit, pattern, &columns);
  feel_lags(misfit, pattern, feeling);
  verdict verdicts[MODELS];
  for (int m = 0; m < MODELS; m++)
    verdicts[m] = judge(m, &columns, pattern, kept, feeling);
  average_models(verdicts, pattern);
  pattern->doubt += 2 / ((double)bins - kept);

  for (size_t i = 0; i < misfit->count; i++)
    within += pow(misfit->residuals[i] / deviation_at(pattern, i, misfit->count), 2);
  for (size_t b = 0; b < bins; b++) {
    within -= pow(columns.at[b][kept], 2);
    pattern->covariance[b] /= variance;
  }
  pattern->within = fmax(0, within) / fmax(1, (double)(misfit->count - bins)) / variance;
}

void ifit_noise_study(const ifit_misfit *misfit, const ifit_group *group, double freedom,
                      ifit_noise_pattern *pattern) {
  *pattern = (ifit_noise_pattern){.within = 1, .doubt = 2 / freedom};
  const double variance = ifit_dot(misfit->residuals, misfit->residuals, misfit->count) / freedom;
  measure_blocks(misfit, group->serial, pattern);
  if (group->serial && misfit->count >= FEWEST_BINS && variance > 0)
    study_correlation(misfit, group, variance, pattern);
}

ifit_square ifit_noise_absorbed(const ifit_misfit *misfit, const ifit_noise_pattern *pattern) {
  ifit_square absorbed = gram_of(misfit, pattern);
  const binned basis = bin_basis(misfit, pattern, 1);
  for (int j = 0; j < misfit->width; j++)
    for (int k = 0; k < misfit->width; k++)
      absorbed.at[j][k] *= pattern->within;
  for (size_t b = 0; b < pattern->bins; b++) {
    double spread[WIDTH] = {0};
    for (size_t c = 0; c < pattern->bins; c++) {
      const double covariance = pattern->covariance[b > c ? b - c : c - b];
      for (int k = 0; k < WIDTH; k++)
        spread[k] += (b == c ? covariance - pattern->within : covariance) * basis.at[c][k];
    }
    for (int j = 0; j < misfit->width; j++)
      for (int k = 0; k < misfit->width; k++)
        absorbed.at[j][k] += basis.at[b][j] * spread[k];
  }
  return absorbed;
}
