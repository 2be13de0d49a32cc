/* How much correlated noise moves long averages, from the errors of a track's flights. */
#ifndef IFIT_EXPERIMENT_TRACK_SLOW_NOISE_H
#define IFIT_EXPERIMENT_TRACK_SLOW_NOISE_H

#include <stddef.h>

enum { SLOW_NOISE_BINS = 48, SLOW_NOISE_FLIGHTS = 24 };

/* A bin's slopes in the two unknowns of its flight's apex, and its error, times the root of its
 * count. */
enum { SLOW_TIME, SLOW_POSITION, SLOW_ERROR, SLOW_COLUMNS };

/* Bins are about equally long in all flights. */
typedef struct {
  size_t count;
  double bins[SLOW_NOISE_BINS][SLOW_COLUMNS];
} flight_errors;

/* The variance that independent samples would need, to scatter averages over half a flight as much.
 * It is raised for the doubt about it. `shared` unknowns were fitted beside the apexes. */
double ifit_track_slow_variance(const flight_errors *flights, size_t count, int shared);

#endif
