/* The kind `cycle`: the force along a displacement that a machine imposes. */
#ifndef IFIT_EXPERIMENT_CYCLE_CYCLE_H
#define IFIT_EXPERIMENT_CYCLE_CYCLE_H

#include "experiment/signal/samples.h"
#include "sim/imposed.h"

/* The record while it is loaded, with compression positive. Each sample may average some rows.
 * Without a time column, the time counts rows. */
typedef struct {
  size_t count;
  double *time, *position, *speed, *force;
  size_t *first_row; /* one more than there are samples */
  size_t *turns;     /* the samples that begin and end strokes: one more than there are strokes */
  size_t strokes;
  size_t *corners; /* the samples at which the smooth pieces of the motion end */
  size_t corner_count;
} cycle_record;

/* The measured points at one fidelity, and the motion that gives the law's. */
typedef struct {
  ifit_motion motion;
  double *position, *force;
  double *strength; /* the root of each point's share of the rows */
  size_t *lines;
} cycle_points;

typedef struct {
  bool timed, touch_given;
  double touch;           /* given, or a first guess; with compression positive */
  ifit_range touch_range; /* where it is sought */
  ifit_unknown unknown;   /* the contact point on the file's axis, unless it is given */
  double depth, peak;     /* the largest compression and force */
  double position_sign, force_sign, baseline;
  size_t rows, strokes; /* that are used */
  cycle_points points[IFIT_FIDELITY_COUNT];
} cycle;

/* record.c. The record is allocated from `arena`. */
bool ifit_cycle_read(const ifit_source *source, ifit_arena *arena, ifit_samples *samples,
                     cycle_record *record, cycle *data, ifit_error *error);

/* strokes.c. Lists the ends of up to `most` strokes, after a first 0, where the position goes back
 * by more than `margin`. Returns how many strokes there are in the list. */
size_t ifit_cycle_turns(const double *position, size_t count, double margin, size_t most,
                        size_t *turns);

/* How far noise of this size can take a position back. */
double ifit_cycle_margin(const double *position, size_t count, double noise);

/* Takes the noise off the positions, and fills in the speeds, corners and turns. */
bool ifit_cycle_smooth(cycle_record *record, ifit_arena *arena);

typedef struct {
  const cycle_record *record;
  const double *measured; /* positions */
  double noise, range;
} cycle_smoothing;

/* pieces.c. Fills in the positions, speeds and corners, given the turns that noise cannot fake. */
void ifit_cycle_fit_pieces(const cycle_smoothing *smoothing, cycle_record *record);

/* touch.c. Sets the baseline, takes it off the forces, and guesses a contact point if none is
 * given.
 */
void ifit_cycle_find_touch(cycle_record *record, cycle *data);

/* points.c */
bool ifit_cycle_points(const cycle_record *record, const ifit_samples *samples, bool robust,
                       ifit_fidelity fidelity, cycle *data, ifit_arena *arena);

#endif
