#include "sim/plate/tally.h"

#include <stddef.h>
#include <string.h>

/* With fewer independent stretches than this, a standard error is itself only a guess. */
enum { FEWEST_STRETCHES = 20 };

/* The first of so many equal parts of the flights still depends on how the ball started. */
enum { WARM_UP_PARTS = 10 };

static void add_block(ifit_tally_block *total, const ifit_tally_block *part) {
  total->flights += part->flights;
  for (int m = 0; m < IFIT_MEAN_COUNT; m++)
    total->sum[m] += part->sum[m];
  for (int bin = 0; bin < IFIT_SPEED_BINS; bin++)
    total->bins[bin] += part->bins[bin];
}

static void merge_pairs(ifit_tally *tally) {
  const size_t half = IFIT_TALLY_BLOCKS / 2;
  for (size_t i = 0; i < half; i++) {
    ifit_tally_block pair = tally->blocks[2 * i];
    add_block(&pair, &tally->blocks[2 * i + 1]);
    tally->blocks[i] = pair;
  }
  memset(&tally->blocks[half], 0, half * sizeof tally->blocks[0]);
  tally->doublings++;
}

void ifit_tally_add(ifit_tally *tally, const ifit_ball_flight *flight) {
  if (tally->flights >> tally->doublings == IFIT_TALLY_BLOCKS)
    merge_pairs(tally);
  ifit_tally_block *block = &tally->blocks[tally->flights++ >> tally->doublings];
  block->flights++;
  block->sum[IFIT_MEAN_SPEED] += flight->speed;
  block->sum[IFIT_MEAN_DURATION] += flight->duration;
  block->sum[IFIT_SHARE_LOWER] += flight->height < tally->last_height;
  block->sum[IFIT_SHARE_SLOW] += flight->impact_speed < tally->slowest_known;
  block->sum[IFIT_SHARE_FAST] += flight->impact_speed > tally->fastest_known;
  tally->last_height = flight->height;
  const double place = (flight->speed - tally->first_bin) / tally->bin_width;
  if (place >= 0 && place < IFIT_SPEED_BINS)
    block->bins[(int)place]++;
}

static double lagged_product(const double *excess, size_t count, size_t lag) {
  double sum = 0;
  for (size_t i = lag; i < count; i++)
    sum += excess[i] * excess[i - lag];
  return sum;
}

/* The variance of the sum of a correlated series: Geyer's (1992) initial monotone sequence. It is
 * never taken to be less than if the terms were independent. */
static double variance_of_sum(const double *excess, size_t count) {
  const double independent = lagged_product(excess, count, 0);
  double variance = -independent, pair = INFINITY;
  for (size_t lag = 0; lag + 1 < count; lag += 2) {
    pair = fmin(pair, lagged_product(excess, count, lag) + lagged_product(excess, count, lag + 1));
    if (pair <= 0)
      break;
    variance += 2 * pair;
  }
  return fmax(variance, independent);
}

static void estimate(const ifit_tally_block *blocks, size_t count, ifit_flight_mean m,
                     ifit_flight_statistics *statistics) {
  double sum = 0, excess[IFIT_TALLY_BLOCKS] = {0};
  for (size_t i = 0; i < count; i++)
    sum += blocks[i].sum[m];
  statistics->mean[m] = count > 0 ? sum / statistics->flights : NAN;
  for (size_t i = 0; i < count; i++)
    excess[i] = blocks[i].sum[m] - statistics->mean[m] * blocks[i].flights;
  const double variance = variance_of_sum(excess, count), n = (double)count;
  statistics->error[m] = count > 1 ? sqrt(variance * n / (n - 1)) / statistics->flights : NAN;
  if (m <= IFIT_SHARE_LOWER)
    statistics->too_short |= n * lagged_product(excess, count, 0) < FEWEST_STRETCHES * variance;
}

void ifit_tally_summarise(const ifit_tally *tally, ifit_flight_statistics *statistics) {
  const double filled = ldexp((double)tally->flights, -tally->doublings);
  const size_t first = (size_t)round(filled / WARM_UP_PARTS), count = (size_t)ceil(filled) - first;
  const ifit_tally_block *blocks = tally->blocks + first;
  *statistics = (ifit_flight_statistics){.too_short = count < FEWEST_STRETCHES};
  for (size_t i = 0; i < count; i++)
    statistics->flights += blocks[i].flights;
  for (ifit_flight_mean m = 0; m < IFIT_MEAN_COUNT; m++)
    estimate(blocks, count, m, statistics);
  for (size_t i = 0; i < count; i++)
    for (int bin = 0; bin < IFIT_SPEED_BINS; bin++)
      statistics->density[bin] += blocks[i].bins[bin] / (statistics->flights * tally->bin_width);
}
