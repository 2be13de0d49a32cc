/* The frequency at which a record oscillates. */
#ifndef IFIT_EXPERIMENT_SIGNAL_SPECTRUM_H
#define IFIT_EXPERIMENT_SIGNAL_SPECTRUM_H

#include "law/law.h"

typedef struct {
  double frequency; /* in cycles a sample; 0 if the periodogram has no peak in the band */
  double share;     /* of the sum of squares that a steady sine there explains */
} ifit_tone;

/* The highest peak of the periodogram within a band, of values about 0 that are evenly spaced. */
ifit_tone ifit_strongest_tone(const double *values, size_t count, ifit_range band);

#endif
