/* Seeded studies on simulated data, for counting how often intervals hold the truth. */
#ifndef IFIT_TESTS_COVERAGE_H
#define IFIT_TESTS_COVERAGE_H

#include <impactfit/impactfit.h>

typedef enum {
  TABLE_DESIGN, /* cor and duration at 15 to 45 speeds, with independent noise */
  PULSE_DESIGN, /* these three have 500 to 5,000 samples, whose noise is correlated over up to */
  LOOP_DESIGN,  /* a twentieth of the contact */
  CYCLE_DESIGN,
  TRACK_DESIGN,      /* 2,400 positions of a drop, with noise correlated over up to 30 of them */
  WHITE_LOOP_DESIGN, /* a loop with independent noise, which resolves far more */
  DESIGN_COUNT
} coverage_design;

extern const char *const coverage_design_names[DESIGN_COUNT];

enum { COVERED_PARAMETERS = 8 };

typedef struct {
  int determined,
      covered;          /* physical parameters called determined, and those that hold the truth */
  int all, all_covered; /* the same, whatever their status */
  int points, points_covered; /* of a table's fitted curves, within their bands */
  /* Of the last study's determined intervals, by slot; negative for one that misses the truth. */
  double widths[COVERED_PARAMETERS];
} coverage;

/* Draws parameters of a law and noise from the seed, fits all of them, and adds to `counts`. */
bool cover_random_study(unsigned seed, const char *model, coverage_design design,
                        const char *uncertainty, coverage *counts, ifit_error *error);

#endif
