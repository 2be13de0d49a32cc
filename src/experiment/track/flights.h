/* The flights of a track, each reduced to its apex. */
#ifndef IFIT_EXPERIMENT_TRACK_FLIGHTS_H
#define IFIT_EXPERIMENT_TRACK_FLIGHTS_H

#include "experiment/track/positions.h"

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

/* Fits the apexes and both accelerations; one that is not NaN is held. */
void ifit_track_fit_flights(const track_record *record, double gravity, double friction,
                            track_flights *flights);

/* `which` is GRAVITY or FRICTION. */
double ifit_track_acceleration_sd(const track_flights *flights, int which);

/* Removes the flights whose `end` was set to their `first`. */
void ifit_track_prune(track_flights *flights);

#endif
