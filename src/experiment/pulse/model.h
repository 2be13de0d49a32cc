/* A law's signal in the bins of a pulse. */
#ifndef IFIT_EXPERIMENT_PULSE_MODEL_H
#define IFIT_EXPERIMENT_PULSE_MODEL_H

#include "experiment/pulse/pulse.h"

/* The size of the `scratch` that the functions below need. */
size_t ifit_pulse_scratch_size(void);

void ifit_pulse_residuals(const ifit_experiment *experiment, const ifit_request *request);

typedef struct {
  ifit_outcome outcome;
  double delay;  /* of the law's onset after the impact's */
  bool at_limit; /* it could go no further */
  double speed;
  double signal[PULSE_MOST_BINS];
  double true_signal[PULSE_MOST_BINS]; /* that an ideal sensor would have given */
} pulse_prediction;

/* The law's signal in the exact bins, unfiltered. False if it cannot be integrated. */
bool ifit_pulse_predict(const ifit_experiment *experiment, const pulse_impact *impact,
                        const ifit_contact *contact, void *scratch, pulse_prediction *prediction);

/* Measured less predicted. A law may go as high as it likes where the sensor clipped. */
static inline double pulse_miss(const pulse_bin *bin, double predicted) {
  return bin->clipped && predicted > bin->value ? 0 : bin->value - predicted;
}

#endif
