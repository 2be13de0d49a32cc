/* What sim/lanes/ provides, once for each instruction set. */
#ifndef IFIT_SIM_ENGINE_H
#define IFIT_SIM_ENGINE_H

#include "sim/job.h"

/* The method and the limits for one pass over some jobs. */
typedef struct {
  double tolerance;
  bool find_peak, stiff;
  double rest_speed; /* dimensionless; a contact that is this still has ended together */
  double slack;      /* a pull below this share of the peak force does not end the contact */
  unsigned most_steps;
  bool weighs_release; /* an outcome's sensitivity includes that of the moment of release */
} ifit_pass;

typedef struct {
  /* Integrates the jobs with the listed indices. */
  void (*integrate)(const ifit_job *jobs, const unsigned *indices, size_t count,
                    const ifit_pass *pass, ifit_outcome *outcomes);
  void (*sample)(const ifit_job *job, const double *times, size_t count, ifit_moment *moments);
} ifit_engine;

#endif
