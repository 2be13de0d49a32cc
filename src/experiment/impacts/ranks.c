/* Spearman's correlation, with the speed taken out: the rows are cut into blocks of neighbouring
 * speeds, and in each a line in the speed's rank is subtracted from both columns' ranks. So a law
 * that misses the curve does not incriminate whatever else changes with speed. */
#include "experiment/impacts/ranks.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>

enum {
  BLOCK_ROWS = 8, /* short enough to follow a curve; its line costs a quarter of the evidence */
  FEWEST_DEGREES = 4,
  FEWEST_LEVELS = 6, /* fewer can fall in order by chance */
};

/* A cause follows from the speed if those lines leave less than this share of its variance. */
static const double least_own_share = 0.05;

static int by_key(const void *left, const void *right) {
  const double a = ((const ranked_pair *)left)->key, b = ((const ranked_pair *)right)->key;
  return (a > b) - (a < b);
}

/* Sorts by one value and replaces it by its rank about the middle, which ties share. Returns the
 * number of distinct values. */
static size_t rank(ranked_pair *pairs, size_t count, int which) {
  for (size_t i = 0; i < count; i++)
    pairs[i].key = pairs[i].value[which];
  qsort(pairs, count, sizeof *pairs, by_key);
  size_t levels = 0;
  for (size_t first = 0, end = 0; first < count; first = end, levels++) {
    while (end < count && pairs[end].key == pairs[first].key)
      end++;
    for (size_t i = first; i < end; i++)
      pairs[i].value[which] = ((double)(first + end) - (double)count) / 2;
  }
  return levels;
}

/* Adds the block's products about its lines, and returns the degrees of freedom left in it. */
static double add_block(const ranked_pair *pairs, size_t count,
                        double products[PAIR_VALUES][PAIR_VALUES]) {
  double mean[PAIR_VALUES] = {0}, own[PAIR_VALUES][PAIR_VALUES] = {{0}};
  for (size_t i = 0; i < count; i++)
    for (int j = 0; j < PAIR_VALUES; j++)
      mean[j] += pairs[i].value[j] / (double)count;
  for (size_t i = 0; i < count; i++)
    for (int j = 0; j < PAIR_VALUES; j++)
      for (int k = 0; k < PAIR_VALUES; k++)
        own[j][k] += (pairs[i].value[j] - mean[j]) * (pairs[i].value[k] - mean[k]);
  const bool sloped = pairs[0].key != pairs[count - 1].key;
  const double *speed = own[PAIR_SPEED];
  for (int j = PAIR_CAUSE; j < PAIR_VALUES; j++)
    for (int k = PAIR_CAUSE; k < PAIR_VALUES; k++)
      products[j][k] += own[j][k] - (sloped ? speed[j] * speed[k] / speed[PAIR_SPEED] : 0);
  return (double)count - 1 - sloped;
}

rank_test ifit_rank_test(ranked_pair *pairs, size_t count) {
  for (int which = PAIR_VALUES; which-- > 0;)
    rank(pairs, count, which);
  double products[PAIR_VALUES][PAIR_VALUES] = {{0}}, freedom = -1, whole = 0;
  for (size_t first = 0, end = 0; first < count; first = end) {
    end = first + BLOCK_ROWS;
    while (end < count && pairs[end].key == pairs[end - 1].key)
      end++;
    end = end + BLOCK_ROWS / 2 > count ? count : end;
    freedom += add_block(pairs + first, end - first, products);
  }
  for (size_t i = 0; i < count; i++)
    whole += pow(pairs[i].value[PAIR_CAUSE], 2);
  const double cause = products[PAIR_CAUSE][PAIR_CAUSE];
  const double effect = products[PAIR_EFFECT][PAIR_EFFECT];
  /* Ranks differ by 1 or more, so less than this is rounding. */
  const double least_squares = 0.01;
  if (freedom < FEWEST_DEGREES || cause < least_own_share * whole + least_squares ||
      effect < least_squares)
    return (rank_test){0, 1};
  const double r = products[PAIR_CAUSE][PAIR_EFFECT] / sqrt(cause * effect);
  /* Ranks can agree perfectly by luck, so they are taken to be uncertain by their own step. */
  const double t = fabs(r) * sqrt(freedom / fmax(1 - r * r, (double)count / 12 / effect));
  return (rank_test){r, 2 * gsl_cdf_tdist_Q(t, freedom)};
}

bool ifit_is_restatement(ranked_pair *pairs, size_t count) {
  const size_t causes = rank(pairs, count, PAIR_CAUSE), effects = rank(pairs, count, PAIR_EFFECT);
  if (causes < FEWEST_LEVELS || 2 * causes < effects)
    return false;
  bool rises = true, falls = true;
  double highest = -INFINITY, lowest = INFINITY;
  for (size_t first = 0, end = 0; first < count; first = end) {
    for (; end < count && pairs[end].key == pairs[first].key; end++) {
      rises &= pairs[end].value[PAIR_CAUSE] >= highest;
      falls &= pairs[end].value[PAIR_CAUSE] <= lowest;
    }
    for (size_t i = first; i < end; i++) {
      highest = fmax(highest, pairs[i].value[PAIR_CAUSE]);
      lowest = fmin(lowest, pairs[i].value[PAIR_CAUSE]);
    }
  }
  return rises || falls;
}
