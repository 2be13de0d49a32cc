/* The kind `track`: position against time, over several bounces.
 *
 * Loading reduces each flight to its apex, and keeps the samples around each contact. A law is then
 * judged by how it carries the body from one apex, through those samples, to the next.
 * Positions here grow towards the surface, and times count from the first row. */
#ifndef IFIT_EXPERIMENT_TRACK_TRACK_H
#define IFIT_EXPERIMENT_TRACK_TRACK_H

#include "experiment/track/rebound.h"

#include <stdint.h>

typedef struct {
  size_t count;
  double *time, *position;
} track_series;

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

/* The mean of neighbouring samples. */
typedef struct {
  double time, position, count;
  double spread; /* the standard deviation of their times */
} track_bin;

enum { APEX_TIME, APEX_POSITION };
enum { GRAVITY, FRICTION };

typedef struct {
  size_t first, end;       /* its samples */
  bool joined;             /* one contact lies between the flight before and this one */
  double apex[2];          /* which may lie outside the samples */
  double covariance[2][2]; /* of the apex, for given accelerations */
  double shift[2][2];      /* of the apex, for each unit of gravity and of friction */
  double misfit;           /* root mean square */
} track_flight;

typedef struct {
  size_t count;
  track_flight *items;
  ifit_flight motion;
  bool held[2];             /* gravity and friction were given, not estimated */
  double information[2][2]; /* about gravity and friction: the inverse of their covariance */
  double noise;             /* of one sample */
} track_flights;

/* What the rounding of the corners between flights says, without a law. */
typedef struct {
  double duration, longest; /* of a contact: the best estimate, and an upper limit */
  bool resolved;            /* the duration is clearly above 0 */
  double surface;           /* the position of first touch */
} track_extent;

typedef struct {
  size_t flight; /* the one before it */
  size_t line;
  double edges[2]; /* the times of the nearest samples that count as flight, before and after */
  bool binned;
  size_t bin_count;
  track_bin *bins;
} track_contact;

/* What differs from bounce to bounce, beyond the law and the sensor's noise. */
enum {
  SCATTER_COR,
  SCATTER_TIMING, /* as a share of the longest contact */
  SCATTER_DEPTH,  /* as a share of the distance that the body would cover in it */
  SCATTER_COUNT
};

typedef struct {
  track_flights flights;
  track_extent extent;
  rebound_range speeds;
  size_t contact_count;
  track_contact *contacts;
  track_bin rest; /* where the body came to lie; its count is 0 if that is not used */
  double scatter[SCATTER_COUNT];
  ifit_unknown unknowns[3];       /* the surface, and the accelerations that are not held */
  double start, direction, range; /* as in the record */
  size_t shown_count;
  track_sample *shown; /* the samples that the result keeps */
  size_t aside_count;
  track_sample aside[2 * TRACK_MOST_ASIDE]; /* some that are not fitted, on the file's axis */
} track;

/* record.c */
bool ifit_track_read(const ifit_source *source, ifit_arena *arena, track_record *record,
                     ifit_error *error);
double ifit_track_noise(const track_series *series);
size_t ifit_track_index(const track_series *series, double time); /* of the first not before it */

/* Part `part` of `parts` equal shares of the samples from `first` to `end`; none may be empty. */
track_bin ifit_track_bin(const track_series *series, size_t first, size_t end, size_t part,
                         size_t parts);

/* detect.c. Turns the record the right way up, and finds its flights and a first gravity. */
void ifit_track_detect(track_record *record, ifit_arena *arena, track_flights *flights);

/* flights.c. Fits the apexes and both accelerations; one that is not NaN is held. */
void ifit_track_fit_flights(const track_record *record, double gravity, double friction,
                            track_flights *flights);

double ifit_track_acceleration_sd(const track_flights *flights, int which);

/* Removes the flights whose `end` was set to their `first`. */
void ifit_track_prune(track_flights *flights);

/* extent.c. Also moves the ends of the flights up to the contacts, and parts those flights that do
 * not meet at the surface. False if no contact is left. Only the `final` call makes room for
 * the longest contact: flights cut that short are known so poorly that they seem to need it. */
bool ifit_track_find_extent(const track_record *record, track_flights *flights, bool final,
                            track_extent *extent, ifit_arena *arena);

/* Parts those flights, and moves no end. */
bool ifit_track_check_contacts(track_flights *flights, const track_extent *extent);

/* rest.c. The mean of the samples from `first` on. */
track_bin ifit_track_find_rest(const track *data, const track_series *samples, size_t *first);

/* load.c */
bool ifit_track_load(ifit_experiment *experiment, const ifit_source *source, track *data,
                     ifit_error *error);

/* passage.c. The law's motion from one apex to the next. */
typedef struct {
  const ifit_flight *motion;
  const double *from; /* the apex before */
  double surface, touch, speed;
  rebound rebound;
  rebound_shape shape; /* only if it was asked for */
} track_passage;

void ifit_track_pass(const track *data, const rebound_table *table, const track_contact *contact,
                     double surface, bool with_shape, track_passage *passage);

/* Here `drop` is measured from the surface. */
ifit_flight_point ifit_track_passage_at(const track_passage *passage, double time);

/* How far the contact has moved the body off the flight before it (side 0) or after it (1). */
double ifit_track_off_flight(const track_passage *passage, int side, double time);

/* filter.c. An error that is linear in the corrections to the surface and the accelerations. */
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

/* scatter.c */
extern const double ifit_track_first_scatter[SCATTER_COUNT];
bool ifit_track_reweigh(ifit_experiment *experiment, const ifit_contact *contact,
                        const double *noise);

/* describe.c */
bool ifit_track_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                         json_t *result, ifit_warnings *warnings, ifit_error *error);

#endif
