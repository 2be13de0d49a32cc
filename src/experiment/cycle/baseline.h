/* What the force reads out of contact, from the free travel. */
#ifndef IFIT_EXPERIMENT_CYCLE_BASELINE_H
#define IFIT_EXPERIMENT_CYCLE_BASELINE_H

#include "experiment/cycle/cycle.h"

/* From the samples that are not marked as in contact. The first `approach` samples come before the
 * first loading ends. */
cycle_baseline ifit_cycle_baseline(const cycle_record *record, size_t approach, bool timed);

/* How far a sample is from the baseline's pivot, in time or along the travel. */
double ifit_cycle_lever(const cycle_baseline *baseline, const cycle_record *record, size_t sample);

#endif
