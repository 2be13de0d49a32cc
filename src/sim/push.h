/* A pressing force that changes with time. */
#ifndef IFIT_SIM_PUSH_H
#define IFIT_SIM_PUSH_H

#include <stddef.h>

/* The force is linear between rows, and holds its end values outside them. */
typedef struct {
  size_t count;
  const double *time, *force;
} ifit_push_table;

/* The integral of the force from time 0. */
double ifit_push_impulse(const ifit_push_table *table, double until);

#endif
