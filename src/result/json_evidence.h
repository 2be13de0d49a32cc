/* What the measurements behind a stored fit can vouch for. */
#ifndef IFIT_RESULT_JSON_EVIDENCE_H
#define IFIT_RESULT_JSON_EVIDENCE_H

#include "law/law.h"

#include <jansson.h>

/* A base parameter's value, or NaN. */
double ifit_stored_base_json(const json_t *fit, const ifit_law *law, int slot);

/* The slowest and the fastest impact, or zeros if there were none. */
ifit_range ifit_measured_speeds_json(const json_t *fit);

/* Whether the size of the forces is known, and not just the share of energy that they take. */
bool ifit_knows_stiffness_json(const json_t *fit, const ifit_law *law);

/* Whether the forces are true ones, but 1 kg only stands in for the mass. */
bool ifit_has_nominal_mass_json(const json_t *fit);

/* Half the diameter that was given for air drag, or 0. */
double ifit_stated_radius_json(const json_t *fit);

#endif
