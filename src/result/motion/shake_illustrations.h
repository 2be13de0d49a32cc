/* The further simulations that the report of `shake` draws. */
#ifndef IFIT_RESULT_MOTION_SHAKE_ILLUSTRATIONS_H
#define IFIT_RESULT_MOTION_SHAKE_ILLUSTRATIONS_H

#include "result/motion/shaking.h"
#include "sim/plate/survey.h"

enum {
  IFIT_FEATURED_RUNS = 3, /* one of each regime */
  IFIT_CURVE_POINTS = 12,
  IFIT_CURVE_FLIGHTS = 20000,
  IFIT_STRETCH_SAMPLES = 1200,
  IFIT_MOST_SPECTRA = 4,
};

/* Heights of plate and ball, at even times and at most one impact between each two. They are in SI
 * for a real shaker. */
typedef struct {
  size_t count;
  double time[2 * IFIT_STRETCH_SAMPLES + 1];
  double plate[2 * IFIT_STRETCH_SAMPLES + 1], ball[2 * IFIT_STRETCH_SAMPLES + 1];
} ifit_stretch;

/* A run that is shown in detail. */
typedef struct {
  const ifit_shake_run *run;
  ifit_stretch stretch; /* from where the run ended */
  /* IFIT_CURVE_POINTS short runs of the same ball and plate under other gravities. NULL if the
   * result has curves of its own, or an earlier featured run has the same. */
  ifit_shake_run *curve;
} ifit_featured_run;

typedef struct {
  double tau_corr;
  ifit_spectrum generated;
  double theory[IFIT_SPECTRUM_BANDS]; /* at the same frequencies */
} ifit_plate_spectra;

typedef struct {
  bool own_curves; /* the result's runs form curves against the control parameter */
  size_t featured_count, plate_count;
  ifit_featured_run featured[IFIT_FEATURED_RUNS];
  ifit_plate_spectra plates[IFIT_MOST_SPECTRA];
} ifit_shake_illustrations;

#endif
