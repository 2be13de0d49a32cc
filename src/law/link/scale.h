/* What a large change in a link's coefficient is. */
#ifndef IFIT_LAW_LINK_SCALE_H
#define IFIT_LAW_LINK_SCALE_H

#include "law/link/links.h"

/* Its typical size by law/link/units.h, times its stretch. The parameters are the contact's, and
 * the coefficients that are fixed are those of `blank`. */
double ifit_coefficient_scale(const ifit_contact *contact, const ifit_contact *blank, int slot);

/* Sets each coefficient's stretch. In exp(a * T), `a` goes with the range of T and not with T
 * itself, so it is stretched until it changes its link by half, at an end of the data. */
void ifit_stretch_coefficients(ifit_links *links, const ifit_contact *sample);

/* A contact of ordinary numbers that have nothing in common, where `blank` has none. */
ifit_contact ifit_sample_contact(const ifit_contact *blank, int variant);

/* Whether the coefficient is a factor of the whole link, as c0 is in c0 * Oh^a. */
bool ifit_is_factor(const ifit_contact *contact, int slot);

#endif
