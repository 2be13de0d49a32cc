#include "experiment/rig/catalogue.h"

extern const ifit_effect ifit_ringing_effect, ifit_lowpass_effect, ifit_gain_effect,
    ifit_lag_effect, ifit_compliance_effect, ifit_drift_effect, ifit_tilt_effect, ifit_mass_effect,
    ifit_speed_effect, ifit_height_effect, ifit_incline_effect;

const ifit_effect *const ifit_effects[IFIT_EFFECT_COUNT] = {
    &ifit_ringing_effect,    &ifit_lowpass_effect, &ifit_gain_effect,   &ifit_lag_effect,
    &ifit_compliance_effect, &ifit_drift_effect,   &ifit_tilt_effect,   &ifit_mass_effect,
    &ifit_speed_effect,      &ifit_height_effect,  &ifit_incline_effect};

const ifit_effect *ifit_effect_of(ifit_rig_quantity quantity) {
  size_t i = IFIT_EFFECT_COUNT - 1;
  while (ifit_effects[i]->first > quantity)
    i--;
  return ifit_effects[i];
}

const ifit_rig_number *ifit_rig_number_of(ifit_rig_quantity quantity) {
  const ifit_effect *effect = ifit_effect_of(quantity);
  return &effect->numbers[quantity - effect->first];
}
