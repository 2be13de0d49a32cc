/* What the files of `bounce` share. */
#ifndef IFIT_COMMAND_BOUNCE_BOUNCING_H
#define IFIT_COMMAND_BOUNCE_BOUNCING_H

#include "command/simulate/prediction.h"
#include "sim/drop.h"

#include <impactfit/bounce.h>

enum { IFIT_MOST_SWEEPS = 8, IFIT_MOST_DROPS = 100000, IFIT_MOST_CONTACTS = 2000000 };

typedef struct {
  const char *name, *unit;
  bool of_law; /* a parameter, and not a setting such as the height */
  ifit_list values;
  size_t stride; /* the runs between one value and the next */
} ifit_sweep;

struct ifit_bouncing {
  ifit_prediction common;
  size_t sweep_count, count;
  ifit_sweep sweeps[IFIT_MOST_SWEEPS];
  ifit_drop *drops;
  double time_step; /* of the trajectories, or 0 if it was not given */
};

/* sweep.c. Reads `sweep` into the grid, and takes what it replaces out of `options`. */
bool ifit_read_sweeps(ifit_bouncing *bouncing, ifit_options *options, ifit_error *error);

double ifit_swept_value(const ifit_sweep *sweep, size_t run);

/* Adds the settings of one point of the grid. */
bool ifit_add_swept(const ifit_bouncing *bouncing, size_t run, ifit_options *options,
                    ifit_error *error);

/* Writes a point as "c = 15, k3 = 2", leaving out the sweep `except`, which may be NULL. */
void ifit_name_run(ifit_text *text, const ifit_bouncing *bouncing, size_t run,
                   const ifit_sweep *except);

/* plan.c. Makes the drops, ready to begin. */
bool ifit_plan_drops(ifit_bouncing *bouncing, const ifit_options *options, ifit_error *error);

/* tables.c */
void ifit_write_contacts(ifit_text *text, const ifit_bouncing *bouncing);
void ifit_write_bounce_counts(ifit_text *text, const ifit_bouncing *bouncing);

/* The swept columns that begin a row, each with its comma, and the same as a JSON object. */
void ifit_write_swept_names(ifit_text *text, const ifit_bouncing *bouncing);
void ifit_write_swept_values(ifit_text *text, const ifit_bouncing *bouncing, size_t run);
json_t *ifit_swept_json(const ifit_bouncing *bouncing, size_t run);

/* trace.c */
bool ifit_write_trajectories(ifit_text *text, const ifit_bouncing *bouncing, ifit_error *error);

#endif
