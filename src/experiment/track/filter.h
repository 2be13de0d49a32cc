/* The independent errors of a law on a track. */
#ifndef IFIT_EXPERIMENT_TRACK_FILTER_H
#define IFIT_EXPERIMENT_TRACK_FILTER_H

#include "experiment/track/track.h"

/* An error that is linear in the corrections to the surface and the accelerations. */
enum { TERM_CONSTANT, TERM_SURFACE, TERM_GRAVITY, TERM_FRICTION, TERM_COUNT };
typedef struct {
  double term[TERM_COUNT];
} track_error;

typedef struct {
  rebound_table table;
  track_error errors[]; /* one a residual */
} track_workspace;

/* What all contacts share. The filter is linear in the accelerations, about those of the flights.
 */
typedef struct {
  double surface, acceleration[2];
} track_shared;

typedef struct {
  track_shared shared;
  double log_determinant; /* with the squared residuals, this is -2 log likelihood */
  double stands_for;      /* the root of how many contacts each one that was compared stands for */
} track_solution;

size_t ifit_track_residual_count(const track *data, ifit_fidelity fidelity);

/* Compares the tabulated law with the track. It solves for what is NaN in `given`, or for all if
 * that is NULL. `residuals` may be NULL. */
track_solution ifit_track_filter(const track *data, ifit_fidelity fidelity,
                                 const track_shared *given, track_workspace *w, double *residuals);

#endif
