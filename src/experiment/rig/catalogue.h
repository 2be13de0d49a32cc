/* The effects of the rig. */
#ifndef IFIT_EXPERIMENT_RIG_CATALOGUE_H
#define IFIT_EXPERIMENT_RIG_CATALOGUE_H

#include "experiment/rig/effect.h"

enum { IFIT_EFFECT_COUNT = 11 };

/* In the order of their quantities. */
extern const ifit_effect *const ifit_effects[IFIT_EFFECT_COUNT];

const ifit_effect *ifit_effect_of(ifit_rig_quantity quantity);
const ifit_rig_number *ifit_rig_number_of(ifit_rig_quantity quantity);

#endif
