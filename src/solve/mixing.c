/* Values are replaced by the normal scores of their ranks, so that the figures do not depend on a
 * quantity's scale or its tails (Vehtari and others, 2021). */
#include "solve/mixing.h"

#include "core/algebra.h"
#include "core/arena.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>

/* Equal values share their middle rank. */
static void find_scores(const double *values, size_t stride, size_t count, size_t *order,
                        double *scores) {
  gsl_sort_index(order, values, stride, count);
  double mean = 0;
  for (size_t first = 0, end = 1; first < count; first = end++) {
    while (end < count && values[order[end] * stride] == values[order[first] * stride])
      end++;
    const double score = gsl_cdf_ugaussian_Pinv((double)(first + end) / 2 / (double)count);
    for (size_t i = first; i < end; i++)
      scores[order[i]] = score;
    mean += score * (double)(end - first) / (double)count;
  }
  for (size_t i = 0; i < count; i++)
    scores[i] -= mean;
}

/* 1 + 2 (the sum of the chains' autocorrelations, up to the first that is not positive). They are
 * about the mean of all chains, so a chain that never leaves a mode counts as one draw. */
static double correlation_time(const double *scores, size_t count, double squares) {
  double time = 1;
  for (size_t lag = IFIT_CHAINS; lag < count; lag += IFIT_CHAINS) {
    const double correlation = ifit_dot(scores, scores + lag, count - lag) / squares;
    if (correlation <= 0)
      break;
    time += 2 * correlation;
  }
  return time;
}

static ifit_mixing judge(const double *scores, size_t count) {
  const double squares = ifit_dot(scores, scores, count), variance = squares / (double)count;
  if (!(squares > 0))
    return (ifit_mixing){NAN, NAN};
  double means[IFIT_RUNS] = {0};
  for (size_t i = 0; i < count; i++)
    means[i % IFIT_RUNS] += scores[i] * IFIT_RUNS / (double)count;
  const double run_squares = ifit_dot(means, means, IFIT_RUNS);
  const double between = run_squares / (IFIT_RUNS - 1);
  const double within = fmax(1e-6, variance - run_squares / IFIT_RUNS);
  ifit_mixing mixing = {(double)count / correlation_time(scores, count, squares),
                        sqrt(1 + between / within)};
  /* Runs that disagree show an error which their chains share. */
  if (mixing.r_hat > IFIT_WORST_R_HAT)
    mixing.effective = fmin(mixing.effective, IFIT_RUNS * variance / between);
  return mixing;
}

bool ifit_mixing_of(const double *values, size_t stride, size_t count, ifit_mixing *mixing) {
  ifit_arena arena = {0};
  size_t *order = IFIT_NEW(&arena, size_t, count);
  double *scores = IFIT_NEW(&arena, double, count);
  const bool ready = !arena.failed;
  if (ready) {
    find_scores(values, stride, count, order, scores);
    *mixing = judge(scores, count);
  }
  ifit_arena_free(&arena);
  return ready;
}
