/* One impact, or a batch of them side by side in vector lanes. The compression x obeys
 *
 *   m x'' = m g + P + u(t) - m f sign(x') - F(x, x', z),   x(0) = 0,  x'(0) = v0,
 *
 * where m is the effective mass and F is the law's force, with internal states z. The loading gives
 * the acceleration g, the force P, the push table u and the friction f. The contact ends when F
 * returns to 0, or for a law that pulls when x or its release expression does. Then cor = -x' / v0.
 */
#ifndef IFIT_SIM_IMPACT_H
#define IFIT_SIM_IMPACT_H

#include "sim/job.h"
#include "sim/output.h"

typedef struct {
  double tolerance;
  bool find_peak; /* otherwise peak_force is only the largest at the end of a step */
  /* For searches: no second pass over sensitive impacts, which would make outputs jump, and little
   * patience with contacts that creep. */
  bool searching;
} ifit_accuracy;

/* Integrates jobs that share a law. Stepping allocates nothing, and no outcome depends on the
 * others. */
void ifit_integrate(const ifit_job *jobs, size_t count, const ifit_accuracy *accuracy,
                    ifit_outcome *outcomes);

/* Evaluates the recorded path of `job` at ascending times within it. */
void ifit_sample_path(const ifit_job *job, const double *times, size_t count, ifit_moment *moments);

#endif
