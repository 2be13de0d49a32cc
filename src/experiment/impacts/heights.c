/* A law may let go while it is still compressed by x. The body then flies from below the level of
 * first touch, from which heights count:  height = climb(cor v) - x. */
#include "experiment/impacts/heights.h"

#include <math.h>
#include <stdlib.h>

/* Impacts whose steps are recorded at once, and the steps that most of them fit in. */
enum { TOGETHER = 32, USUAL_STEPS = 96 };

static void allow_for_compression(const ifit_setup *setup, const ifit_job *job, double compression,
                                  ifit_outcome *outcome) {
  const ifit_flight flight = {job->loading->acceleration, job->loading->friction,
                              setup->drag > 0 ? setup->drag / job->contact->mass : 0};
  const double speed = job->speed;
  const double height = ifit_climb_height(&flight, fmax(0, outcome->cor) * speed) - compression;
  /* Short of that level, the share of the energy that is lacking gives a solver a slope back. */
  outcome->cor = height > 0 ? ifit_launch_speed(&flight, height) / speed
                            : fmin(0, outcome->cor) + 2 * flight.gravity * height / (speed * speed);
}

/* NaN if it cannot be found. A job whose steps did not fit in its path is repeated. */
static double last_compression(ifit_job job, const ifit_accuracy *accuracy, ifit_outcome outcome) {
  ifit_path longer = {0};
  while (job.path->count > job.path->capacity) {
    const size_t capacity = 2 * job.path->count;
    free(longer.segments);
    longer = (ifit_path){malloc(capacity * sizeof *longer.segments), capacity};
    if (!longer.segments)
      return NAN;
    job.path = &longer;
    ifit_integrate(&job, 1, accuracy, &outcome);
  }
  ifit_moment last = {0};
  if (job.path->count > 0)
    ifit_sample_path(&job, &outcome.duration, 1, &last);
  free(longer.segments);
  return last.state[IFIT_X];
}

static void integrate_some(const ifit_setup *setup, const ifit_job *jobs, const bool *by_height,
                           size_t count, const ifit_accuracy *accuracy, ifit_segment *steps,
                           ifit_outcome *outcomes) {
  ifit_job recorded[TOGETHER];
  ifit_path paths[TOGETHER];
  for (size_t i = 0; i < count; i++) {
    paths[i] = (ifit_path){steps ? steps + i * USUAL_STEPS : NULL, steps ? USUAL_STEPS : 0};
    recorded[i] = jobs[i];
    recorded[i].path = by_height[i] ? &paths[i] : NULL;
  }
  ifit_integrate(recorded, count, accuracy, outcomes);
  for (size_t i = 0; i < count; i++) {
    if (!by_height[i] || outcomes[i].ending == IFIT_GAVE_UP)
      continue;
    const double compression = last_compression(recorded[i], accuracy, outcomes[i]);
    if (isnan(compression))
      outcomes[i].ending = IFIT_GAVE_UP;
    else
      allow_for_compression(setup, &jobs[i], compression, &outcomes[i]);
  }
}

void ifit_integrate_to_apex(const ifit_setup *setup, const ifit_job *jobs, const bool *by_height,
                            size_t count, const ifit_accuracy *accuracy, ifit_outcome *outcomes) {
  bool any = false;
  for (size_t i = 0; i < count; i++)
    any |= by_height[i];
  /* A law that pulls holds on until the compression is 0. */
  if (!any || jobs->contact->law->pulls) {
    ifit_integrate(jobs, count, accuracy, outcomes);
    return;
  }
  ifit_segment *steps = malloc(sizeof *steps * TOGETHER * USUAL_STEPS);
  for (size_t first = 0; first < count; first += TOGETHER)
    integrate_some(setup, jobs + first, by_height + first,
                   count - first < TOGETHER ? count - first : TOGETHER, accuracy, steps,
                   outcomes + first);
  free(steps);
}
