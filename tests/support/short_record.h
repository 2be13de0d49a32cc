/* Seeded, simulated records of ten bounces, for counting how often bands hold the truth. */
#ifndef IFIT_TESTS_SHORT_RECORD_H
#define IFIT_TESTS_SHORT_RECORD_H

#include "law/law.h"

typedef enum {
  SCATTERED_BOUNCES, /* each cor is off by 0.3% to 2% */
  ERRING_CLOCK,      /* each time is off by 0.03% to 0.3% of the first interval */
  BOTH_NOISES,
  TABLE_OF_BOUNCES, /* scattered ones, given by their speeds and cors in place of times */
  RECORD_NOISE_COUNT
} record_noise;

typedef struct {
  int points, held; /* along the fitted curve of cor */
  double log_width; /* the sum over them, of half the band's */
} band_count;

/* Draws the law's parameters and the noise from the seed, fits all of them, and adds to `count`. */
bool cover_short_record(unsigned seed, const ifit_law *law, record_noise noise, band_count *count,
                        ifit_error *error);

#endif
