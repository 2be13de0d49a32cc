/* Measuring the generated plate. A ball's run samples it unevenly, so these draw their own record.
 */
#ifndef IFIT_SIM_PLATE_SURVEY_H
#define IFIT_SIM_PLATE_SURVEY_H

#include "sim/plate/plate.h"

#include <stdbool.h>
#include <stddef.h>

enum { IFIT_SPECTRUM_BANDS = 400 };

typedef struct {
  size_t count;
  double frequency[IFIT_SPECTRUM_BANDS], density[IFIT_SPECTRUM_BANDS];
} ifit_spectrum;

/* The standard deviations of `samples` states that are 2^level steps apart. */
ifit_plate_state ifit_measure_sigma(const ifit_plate *plate, uint64_t seed, int level,
                                    size_t samples);

/* The height's one-sided spectral density from 0.05 to 20. False if memory runs out. */
bool ifit_measure_spectrum(const ifit_plate *plate, uint64_t seed, ifit_spectrum *spectrum);

#endif
