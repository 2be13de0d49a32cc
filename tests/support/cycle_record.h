/* Simulated records of a test machine with faults, by implicit Euler steps and with none of the
 * library. The units are the depth, a stiffness of about 1, and the time of a stroke. */
#ifndef IFIT_TESTS_CYCLE_RECORD_H
#define IFIT_TESTS_CYCLE_RECORD_H

#include <stdbool.h>

enum { MOST_CYCLE_ROWS = 20000 };

typedef struct {
  /* F = k (alpha s(y,p) + (1-alpha) s(z,p)), and the damper c |x|^p v beside it or, if
   * `in_series`, a linear one behind it. Without beta it is Hunt and Crossley's law. */
  double k, c, alpha, beta, gamma, p;
  double n;        /* 0 for 1 */
  double pull;     /* a constant force of adhesion, for as long as x is above 0 */
  double approach; /* the free travel before 0 */
  double touch;    /* the position of first touch */
  double wait;     /* the time that the machine stands still before it starts */
  double compliance, gain_error, lag; /* the lag is in rows */
  double tare, drift, tilt, drag;     /* of the force: constant, by time, by travel, on return */
  double noise, noise_length;         /* of the force; its correlation length in rows, or 0 */
  int cycles, rows;
  unsigned seed;
  bool in_series;
  bool attached; /* the machine swings to both sides, and the specimen never lets go */
  bool sine;     /* or else the speed is constant */
} cycle_design;

typedef struct {
  double time[MOST_CYCLE_ROWS], displacement[MOST_CYCLE_ROWS], force[MOST_CYCLE_ROWS];
  double peak; /* of the true force */
} cycle_columns;

void simulate_cycle(const cycle_design *design, cycle_columns *columns);

/* The same as a file of the scratch folder. Returns the true peak force. */
double write_cycle(const char *name, cycle_design design);

#endif
