/* From a table to the usable positions of a track, without gaps and glitches. */
#ifndef IFIT_EXPERIMENT_TRACK_POSITIONS_H
#define IFIT_EXPERIMENT_TRACK_POSITIONS_H

#include "experiment/experiment.h"
#include "experiment/track/samples.h"
#include <stdint.h>

typedef struct {
  double time, position;
  size_t line, contact;
} track_sample;

enum { TRACK_MOST_ASIDE = 300 };

/* The usable rows. It lives only while the experiment loads. */
typedef struct {
  track_series samples;
  uint32_t *row;       /* of the table */
  double start;        /* the file's time at the first sample */
  double direction;    /* 1 or -1: the file's positions over these */
  double noise, range; /* of the positions */
  size_t glitch_count;
  track_sample *glitches; /* the first few, on the file's axis */
} track_record;

/* The column that holds the positions. */
ifit_column ifit_track_column(const ifit_table *table);

/* Fills in all but the direction, from `arena`. */
bool ifit_track_read(const ifit_source *source, ifit_arena *arena, track_record *record,
                     ifit_error *error);

/* The same for a position that follows from several columns, with one value for each row. */
bool ifit_track_read_values(const ifit_source *source, const double *position, ifit_arena *arena,
                            track_record *record, ifit_error *error);

#endif
