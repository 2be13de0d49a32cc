/* What the records of a single impact have in common: their sensor, and their conditions. */
#ifndef IFIT_EXPERIMENT_RIG_IMPACT_H
#define IFIT_EXPERIMENT_RIG_IMPACT_H

#include "experiment/rig/rig.h"
#include "experiment/setup.h"

/* Offers the gain of a force or an acceleration. */
void ifit_offer_gain(ifit_record_rig *rig, bool sought);

/* Offers the ringing and the low-pass filter, for a contact that lasts `duration` and is sampled
 * every `step`. */
void ifit_offer_filters(ifit_record_rig *rig, double duration, double step);

void ifit_offer_mass(ifit_record_rig *rig, const ifit_setup *setup);

/* Offers the mass and the incline, as the setup has them. */
void ifit_offer_setup(ifit_record_rig *rig, const ifit_setup *setup);

/* Offers the speed of the impact, and the height of fall that may have given it. */
void ifit_offer_speed(ifit_record_rig *rig, double speed);

/* The setup under the rig's mass and incline. */
ifit_setup ifit_setup_under(const ifit_setup *setup, const ifit_rig_values *values);

/* The stated speed under the rig's speed or height. */
double ifit_speed_under(double speed, const ifit_record_rig *rig, const ifit_rig_values *values);

/* The incline of a body that bounces, which must stay steep enough to bring it back. */
void ifit_offer_slope(ifit_record_rig *rig, const ifit_setup *setup);

#endif
