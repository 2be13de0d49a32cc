/* The units of a link's coefficients, which are whatever makes the link hold.
 *
 * A typical size is carried along like one more power of a unit. So the same pass says that `b` in
 * exp(b / T) is in kelvin, and is about as large as T. */
#ifndef IFIT_LAW_LINK_UNITS_H
#define IFIT_LAW_LINK_UNITS_H

#include "law/link/links.h"

/* After the powers of N, s and m come those of each condition's unit, where that is not known. */
enum { IFIT_LINK_SI = 3, IFIT_LINK_SIZE = IFIT_LINK_SI + IFIT_MAX_CONDITIONS, IFIT_LINK_POWERS };

/* Its last number is the logarithm of the size. */
typedef struct {
  double of[IFIT_LINK_POWERS];
} ifit_link_unit;

/* Fills in one unit for each name, at the contact's exponents. False, with the terms and both
 * units, where units clash. A unit that is not known clashes with nothing. */
bool ifit_link_units(const ifit_contact *contact, ifit_link_unit *units, ifit_error *error);

/* The typical size of each name, at the contact's parameters. A coefficient that has a number there
 * is taken as known, and the others must be NaN. */
void ifit_link_sizes(const ifit_contact *contact, double *sizes);

void ifit_link_unit_text(const ifit_link_set *set, const ifit_link_unit *unit, ifit_text *text);

/* The SI unit of a dimension, as in "Pa s". */
void ifit_si_unit_text(ifit_dimension dimension, ifit_text *text);

#endif
