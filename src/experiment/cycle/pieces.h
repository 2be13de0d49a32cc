/* A noisy motion as pieces of polynomials. */
#ifndef IFIT_EXPERIMENT_CYCLE_PIECES_H
#define IFIT_EXPERIMENT_CYCLE_PIECES_H

#include "experiment/cycle/cycle.h"

typedef struct {
  const cycle_record *record;
  const double *measured; /* positions */
  double noise, range;    /* of those */
} cycle_smoothing;

/* Fills in the positions, speeds and corners, given the turns that noise cannot fake. */
void ifit_cycle_fit_pieces(const cycle_smoothing *smoothing, cycle_record *record);

#endif
