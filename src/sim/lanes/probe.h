/* Evaluating the law inside steps that were already taken. */
#ifndef IFIT_SIM_LANES_PROBE_H
#define IFIT_SIM_LANES_PROBE_H

#include "sim/lanes/lanes.h"

#define clear_probe WIDE_NAME(ifit_clear_probe)
#define load_probe WIDE_NAME(ifit_load_probe)
#define spread_probe WIDE_NAME(ifit_spread_probe)
#define evaluate_probe WIDE_NAME(ifit_evaluate_probe)
#define resolve_releases WIDE_NAME(ifit_resolve_releases)
#define sample_path WIDE_NAME(ifit_sample_path)

/* Zeroes the inputs that this law uses. */
void clear_probe(probe *target, const ifit_law *law);

/* Copies the step that `lane` has just taken into a lane of the probe. */
void load_probe(probe *target, int at, const lanes *all, int lane);

/* Copies it into the first `count` lanes of `all->probe`. */
void spread_probe(lanes *all, int lane, int count);

/* Evaluates states and force at a fraction of each step, in the first `count` lanes. */
void evaluate_probe(probe *target, const ifit_law *law, const ifit_row *fraction, int count);

/* Completes the outcomes that wait in the queue. */
void resolve_releases(lanes *all);

/* As ifit_sample_path. */
void sample_path(const ifit_job *job, const double *times, size_t count, ifit_moment *moments);

#endif
