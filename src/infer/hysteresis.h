/* Valleys that a Bouc-Wen law's hysteresis has whatever the data, and that seldom join the
 * optimum's. Each gets a start of its own, with a small elastic share. */
#ifndef IFIT_INFER_HYSTERESIS_H
#define IFIT_INFER_HYSTERESIS_H

#include "infer/region.h"

enum { IFIT_FAR_STARTS = 2 };

/* A descent that is still to be made, as ifit_probe_descend takes it. */
typedef struct {
  ifit_spot *spot;
  ifit_penalty penalty;
  int rounds;
  double enough;
} ifit_descent;

/* Fills in spots and their descents, and returns their number: IFIT_FAR_STARTS, or 0 for a law
 * without a share that is free. */
int ifit_hysteresis_starts(const ifit_region *region, ifit_probe *probe, ifit_spot *spots,
                           ifit_descent *descents);

#endif
