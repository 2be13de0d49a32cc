/* A law's approach through one collision, placed on the measured one. */
#ifndef IFIT_EXPERIMENT_TWO_BODIES_MODEL_H
#define IFIT_EXPERIMENT_TWO_BODIES_MODEL_H

#include "experiment/two_bodies/two_bodies.h"

enum { PASSAGE_BATCH = IFIT_MAX_CONTACTS, PASSAGE_STEPS = 2048 };

/* In the record's own lengths. */
typedef struct {
  const two_bodies *data;
  const collision *collision;
  ifit_contact contact;
  ifit_loading loading;
  double scale; /* true lengths over the record's */
  double speed; /* at first touch, as it is integrated */
  ifit_path path;
  ifit_push_table turning; /* what the reversals of friction add to the loading */
  double turning_times[4], turning_forces[4];
  ifit_job job;
  ifit_outcome outcome;
  double last_compression, exit_speed; /* at the end of the contact; the speed is one of approach */

  double touch, level;         /* the time and the approach of first touch */
  double gain;                 /* the speed at first touch over the one that was integrated */
  double accelerations[SIDES]; /* of the free motion */
  double miss;                 /* what this collision's own scatter adds to `exit_speed` */
} passage;

typedef struct {
  passage passages[PASSAGE_BATCH];
  ifit_segment steps[PASSAGE_BATCH][PASSAGE_STEPS];
} passage_workspace;

/* The residuals of a collision, and how many of them the placing of a law uses up. */
size_t ifit_collision_residuals(const collision *c);
size_t ifit_collision_unknowns(const collision *c);

void ifit_two_bodies_residuals(const ifit_experiment *experiment, const ifit_request *request);

/* Integrates and places one collision, for the numbers of a result. It lasts until the workspace is
 * used again. NULL if the law cannot be integrated. */
const passage *ifit_pass_exactly(const ifit_experiment *experiment, const collision *c,
                                 const ifit_contact *contact, passage_workspace *w);

/* The approach at ascending times, of which there are at most 2 * COLLISION_BINS. */
void ifit_passage_at(const passage *p, const double *times, size_t count, double *approach);

/* What the coasts alone show at the law's first touch and release. The variance of cor is for
 * samples with a variance of 1. */
typedef struct {
  double speed, cor, cor_variance;
} measured_collision;
measured_collision ifit_passage_measured(const passage *p);

/* The kind's `reweigh`. It finds how much cor scatters between collisions, beyond the noise. */
bool ifit_two_bodies_reweigh(ifit_experiment *experiment, const ifit_contact *contact,
                             const double *noise);

#endif
