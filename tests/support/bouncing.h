/* Simulated records of a bouncing body. They come from plain Runge-Kutta steps through flights and
 * contacts alike, and share no code with the library. */
#ifndef IFIT_TESTS_BOUNCING_H
#define IFIT_TESTS_BOUNCING_H

#include "support/command.h"

/* The force is k x^p + c x^q v. With `pulls` it acts until x is 0, and otherwise until it is 0. */
typedef struct {
  double mass, k, p, c, q;
  bool pulls;
  double gravity, friction, drag; /* the drag over the mass and the speed squared */
  double height;                  /* of the drop, from rest */
  double step;                    /* of the integration */
} bouncer;

enum { MOST_BOUNCES = 200 };

typedef struct {
  int count;
  double touch[MOST_BOUNCES], speed[MOST_BOUNCES];
} bounce_log;

/* Fills the heights at `count` times, `interval` apart, and logs the touches up to the last. */
bounce_log simulate_bounces(const bouncer *body, double interval, size_t count, double *heights);

typedef struct {
  double rate, seconds;
  double noise;
  double hold;       /* before the release */
  double sign, zero; /* the file holds zero + sign * height */
  unsigned seed;
  /* Optional: changes a sample. A row whose time it sets to NaN is not written. */
  void (*spoil)(size_t row, double *time, double *position);
} recorder;

/* Writes a file in the scratch folder, and returns its name. */
const char *simulated_track(const char *name, const bouncer *body, const recorder *how);

/* Normal with a deviation of 1, and the same on every machine. */
double seeded_normal(uint64_t *seed);

/* Fits with one thread and returns the result. */
json_t *fit_json(const char *arguments);

/* The message of the first warning with this code, which must exist. */
const char *warning_text(json_t *result, const char *code);

/* Whether the interval of a physical parameter holds a value. */
bool interval_holds(json_t *result, const char *name, double value);

#endif
