/* A law may let go while it is still compressed by x. The body then flies from below the level of
 * first touch, from which heights count:  height = climb(cor v) - x. */
#include "experiment/impacts/heights.h"

#include <math.h>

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

void ifit_integrate_to_apex(const ifit_setup *setup, const ifit_job *jobs, const bool *by_height,
                            size_t count, const ifit_accuracy *accuracy, ifit_outcome *outcomes) {
  ifit_integrate(jobs, count, accuracy, outcomes);
  for (size_t i = 0; i < count; i++) {
    /* A law that pulls holds on until the compression is 0, or beyond, or for good. */
    const ifit_law *law = jobs[i].contact->law;
    const bool flies_from_elsewhere = law->pulls
                                          ? law->outlasts && outcomes[i].ending == IFIT_ENDED_APART
                                          : outcomes[i].ending != IFIT_GAVE_UP;
    if (by_height[i] && flies_from_elsewhere)
      allow_for_compression(setup, &jobs[i], outcomes[i].last_compression, &outcomes[i]);
  }
}
