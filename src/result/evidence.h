/* What the measurements behind a fit can vouch for. */
#ifndef IFIT_RESULT_EVIDENCE_H
#define IFIT_RESULT_EVIDENCE_H

#include "infer/bands.h"
#include "result/fit.h"

/* The slowest and the fastest impact, or zeros if there were none. */
ifit_range ifit_measured_speeds(const ifit_fit_result *fit);

/* Whether the size of the forces is known, and not just the share of energy that they take. */
bool ifit_knows_stiffness(const ifit_fit_result *fit, const ifit_law *law);

/* Whether the forces are true ones, but 1 kg only stands in for the mass. */
bool ifit_has_nominal_mass(const ifit_fit_result *fit);

/* Half the diameter that was given for air drag; 0 if there is none, or more than one. */
double ifit_stated_radius(const ifit_fit_result *fit);

/* The laws that stand for the fit's confidence region, with the law, mass and gauge of `like`.
 * False if the fit has none, or one that is not admissible. */
bool ifit_fit_spread(const ifit_fit_result *fit, const ifit_contact *like, ifit_spread *spread);

/* The same for the way in which a new specimen departs from the typical one. False if the fit has
 * no specimens that scatter. */
bool ifit_fit_scatter(const ifit_fit_result *fit, const ifit_contact *like, ifit_spread *spread);

/* Whether the data cannot reject a law of a comparison, at the level of its bands. */
bool ifit_is_plausible(const ifit_fit_result *fit);

#endif
