/* The grid of `bounce --sweep`: one run for each combination of the swept values. */
#ifndef IFIT_RESULT_MOTION_GRID_H
#define IFIT_RESULT_MOTION_GRID_H

#include "core/list.h"
#include "core/text.h"

enum { IFIT_MOST_SWEEPS = 8 };

typedef struct {
  const char *name, *unit;
  bool of_law; /* a parameter, and not a setting such as the height */
  ifit_list values;
  size_t stride; /* the runs between one value and the next */
} ifit_sweep;

/* The last sweep changes fastest. Without any, there is one run. */
typedef struct {
  size_t sweep_count, run_count;
  ifit_sweep sweeps[IFIT_MOST_SWEEPS];
} ifit_sweep_grid;

double ifit_swept_value(const ifit_sweep *sweep, size_t run);

/* Writes a run as "c = 15, k3 = 2", leaving out the sweep `except`, which may be NULL. */
void ifit_name_run(ifit_text *text, const ifit_sweep_grid *grid, size_t run,
                   const ifit_sweep *except);

#endif
