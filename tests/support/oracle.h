/* A second, slow way to integrate an impact, to check the library against. It shares no code with
 * it: the dimensional equations, libm's pow, GSL's rk8pd and bisection. */
#ifndef IFIT_TESTS_ORACLE_H
#define IFIT_TESTS_ORACLE_H

#include "sim/impact.h"

ifit_outcome oracle_impact(const ifit_job *job);

/* The largest difference between two separated impacts: absolute in cor, relative in the rest.
 * It is 0 if neither separates, and infinite if they end differently. */
double outcome_distance(const ifit_outcome *a, const ifit_outcome *b);

#endif
