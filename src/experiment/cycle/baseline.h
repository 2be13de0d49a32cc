/* What the force reads out of contact, from the free travel. */
#ifndef IFIT_EXPERIMENT_CYCLE_BASELINE_H
#define IFIT_EXPERIMENT_CYCLE_BASELINE_H

#include "experiment/cycle/cycle.h"

/* From the samples that are not marked as in contact. The first `approach` samples come before the
 * first loading ends. */
cycle_baseline ifit_cycle_baseline(const cycle_record *record, size_t approach, bool timed);

/* The correlation of neighbouring means of `length` samples out of contact, or 0 if chance could
 * explain it. It is taken as if each mean also had white noise of the size `floor`. The forces must
 * be free of their baseline. */
double ifit_cycle_free_correlation(const cycle_record *record, size_t length, double floor);

#endif
