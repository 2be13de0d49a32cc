/* Sorting residuals into bands of neighbours, and testing whether the bands differ. */
#ifndef IFIT_INFER_PATTERN_H
#define IFIT_INFER_PATTERN_H

#include <stdbool.h>
#include <stddef.h>

enum { IFIT_NO_BAND = -1, IFIT_MOST_BANDS = 10 };

/* Cuts `count` places into at most `bands` bands of about equal size, numbered from 0. Equal places
 * share a band, and NaN has none. False if memory runs out. */
bool ifit_cut_bands(const double *places, size_t count, int bands, int *band);

/* How many bands suit a test of so many residuals. */
int ifit_bands_for_test(size_t count);

/* The chance that independent errors would give bands whose means lie this far from 0, given the
 * scatter within them. Residuals count for at most `limit`. 1 if there are too few to tell. */
double ifit_pattern_chance(const double *residuals, const int *band, size_t count, double limit);

#endif
