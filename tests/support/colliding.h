/* Simulated records of two bodies that collide under Hunt and Crossley's law. Each body is stepped
 * on its own by Runge-Kutta, which shares no code with the library. */
#ifndef IFIT_TESTS_COLLIDING_H
#define IFIT_TESTS_COLLIDING_H

#include <stdbool.h>

typedef struct {
  double k, c, p;
  double masses[2], speeds[2], gap; /* at the start */
  double friction;                  /* the deceleration of a cart that moves */
  double length;                    /* of pendulums, which touch at rest; 0 for carts */
  double push_from, push_until;     /* between these a hand brings the first body to its speed */
  double bumper;                    /* this far ahead of the second body; 0 for none */
  double scatter;                   /* of c from one collision to the next, as a share */
  double rate, seconds, noise;
  double axes[2]; /* each position is written times this; 0 is 1 */
  unsigned seed;
} colliding;

typedef struct {
  int collisions;
  double time, speed, cor, duration; /* of the first */
} collided;

/* Writes the rows under `header` into the scratch file `name`. */
collided write_colliding(const colliding *setup, const char *header, const char *name);

typedef enum {
  SOFT_CARTS, /* spring bumpers, whose contact holds 10 to 100 samples */
  HARD_CARTS, /* on video, with no sample in the contact */
  BUSY_CARTS, /* soft ones with a push by hand, an end stop and sensors that face each other */
  PENDULUMS,  /* several hard collisions, whose loss scatters */
  COLLIDING_DESIGNS
} colliding_design;

colliding random_colliding(colliding_design design, unsigned seed);

#endif
