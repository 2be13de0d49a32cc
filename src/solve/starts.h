/* The starts of a global search: how they are drawn, and which of them go on. */
#ifndef IFIT_SOLVE_STARTS_H
#define IFIT_SOLVE_STARTS_H

#include "solve/evaluator.h"

#include <stdint.h>

/* This many sums of the residuals, with random signs, give the chi-squared between two fits to
 * within about a third. */
enum { IFIT_SKETCH_SIZE = 16 };

typedef struct {
  ifit_candidate candidate;
  int number;  /* breaks ties */
  bool pinned; /* it is dropped only for one that lies near it */
  bool sketched;
  double sketch[IFIT_SKETCH_SIZE];
} ifit_start;

/* Fills `count` points of the unit cube, end to end: a Sobol sequence that the seed shifts. */
void ifit_draw_units(uint64_t seed, size_t dimension, size_t count, double *units);

/* Notes the start's fit, at which the evaluator stands. */
void ifit_start_sketch(ifit_start *start, const ifit_evaluator *evaluator);

typedef struct {
  int most;
  size_t shared;       /* coordinates, by which starts are told apart */
  double resolution;   /* a difference in cost that is of no interest, or 0 */
  ifit_rivals *rivals; /* receives the starts that are dropped; or NULL */
} ifit_start_selection;

/* Moves the best starts that lie apart and fit differently to the front, and returns how many. */
int ifit_select_starts(ifit_start *starts, int count, ifit_start_selection how);

#endif
