/* The statistics of any number of flights, in constant memory. Consecutive flights are summed in
 * blocks, which are merged in pairs whenever they run out. */
#ifndef IFIT_SIM_PLATE_TALLY_H
#define IFIT_SIM_PLATE_TALLY_H

#include "sim/plate/ball.h"

enum { IFIT_TALLY_BLOCKS = 512, IFIT_SPEED_BINS = 96 };

typedef enum {
  IFIT_MEAN_SPEED,
  IFIT_MEAN_DURATION,
  IFIT_SHARE_LOWER, /* of the flights, those that start lower than the one before */
  IFIT_SHARE_SLOW,  /* those that end in an impact slower, or faster, than the known range */
  IFIT_SHARE_FAST,
  IFIT_MEAN_COUNT
} ifit_flight_mean;

typedef struct {
  double flights, sum[IFIT_MEAN_COUNT];
  uint32_t bins[IFIT_SPEED_BINS];
} ifit_tally_block;

/* Starts as zeros, but for the first four. */
typedef struct {
  double first_bin, bin_width;         /* of the speeds at the start of a flight */
  double slowest_known, fastest_known; /* impact speeds */
  uint64_t flights;
  int doublings;
  double last_height;
  ifit_tally_block blocks[IFIT_TALLY_BLOCKS];
} ifit_tally;

typedef struct {
  double flights; /* those that count */
  /* NaN where there are too few flights. The standard errors allow for correlation. */
  double mean[IFIT_MEAN_COUNT], error[IFIT_MEAN_COUNT];
  bool too_short; /* for the errors to be trusted */
  double density[IFIT_SPEED_BINS];
} ifit_flight_statistics;

void ifit_tally_add(ifit_tally *tally, const ifit_ball_flight *flight);

/* Leaves out the first tenth of the flights, to the nearest block. */
void ifit_tally_summarise(const ifit_tally *tally, ifit_flight_statistics *statistics);

#endif
