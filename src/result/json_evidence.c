#include "result/json_evidence.h"

#include "infer/bands.h"
#include "io/json.h"
#include "law/values.h"
#include "result/json_result.h"

#include <math.h>
#include <string.h>

static bool says(const json_t *object, const char *key, const char *text) {
  return strcmp(ifit_json_text(object, key), text) == 0;
}

double ifit_stored_base_json(const json_t *fit, const ifit_law *law, int slot) {
  const json_t *stored = json_object_get(json_object_get(fit, "base"), law->parameters[slot].base);
  return ifit_json_value(json_object_get(stored, "value"));
}

ifit_range ifit_measured_speeds_json(const json_t *fit) {
  const json_t *experiments = json_object_get(fit, "experiments");
  const json_t *stated = json_object_get(json_object_get(fit, "inference"), "speeds");
  const ifit_range found = ifit_fitted_speeds(experiments);
  const double low = ifit_json_value(json_array_get(stated, 0));
  /* Cycles alone have no impact speed. */
  if (found.high == 0 && json_array_size(experiments) > 0)
    return (ifit_range){0, 0};
  if (low > 0)
    return (ifit_range){low, fmax(low, ifit_json_value(json_array_get(stated, 1)))};
  return found.high > 0 ? found : (ifit_range){0, 0};
}

static bool measures_contact(const json_t *experiment) {
  const json_t *quantities = json_object_get(experiment, "quantities");
  if (ifit_is_validation(experiment))
    return false;
  for (size_t i = 0; i < json_array_size(quantities); i++)
    if (!says(json_array_get(quantities, i), "name", "cor"))
      return true;
  return false;
}

/* Whether the 95% band holds the contact time within a factor of 10, in the middle of the data.
 * A track lists durations even where its samples are too sparse to show them. */
static bool band_bounds_duration(const json_t *fit, const ifit_law *law) {
  const ifit_range speeds = ifit_measured_speeds_json(fit);
  const double speed = sqrt(speeds.low * speeds.high);
  ifit_contact fitted = ifit_blank_contact(law, 1);
  bool known = speed > 0;
  for (int slot = 0; slot < law->parameter_count; slot++) {
    fitted.base[slot] = ifit_stored_base_json(fit, law, slot);
    known &= isfinite(fitted.base[slot]);
  }
  ifit_spread spread;
  if (!known || !ifit_spread_read(&spread, json_object_get(fit, "inference"), &fitted) ||
      spread.count == 0)
    return false;
  const ifit_loading unloaded = {0};
  ifit_outcome best, outcomes[IFIT_MOST_SPREAD];
  ifit_integrate(&(ifit_job){&fitted, &unloaded, speed}, 1, &(ifit_accuracy){1e-6}, &best);
  ifit_spread_integrate(&spread, &unloaded, speed, outcomes);
  const ifit_range band = ifit_band_of_output(&spread, outcomes, IFIT_DURATION, best.duration);
  return band.low > 0 && band.high < 10 * band.low;
}

static bool is_settled(const json_t *parameter) {
  return parameter && !says(parameter, "status", "undetermined");
}

/* The status of k is not enough. Its unit holds an exponent, and it trades against hysteresis, so
 * it may be open by decades while a measured time, depth or force pins the contact down. Without
 * those, a narrow time scale proves nothing: a soft contact's sag under gravity can mimic a trend
 * in restitution. */
bool ifit_knows_stiffness_json(const json_t *fit, const ifit_law *law) {
  const ifit_parameter *stiffness = &law->parameters[ifit_stiffness_slot(law)];
  const json_t *time = json_object_get(json_object_get(fit, "base"), stiffness->base);
  const json_t *experiments = json_object_get(fit, "experiments");
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const json_t *experiment = json_array_get(experiments, i);
    if (says(experiment, "kind", "track") ? is_settled(time) || band_bounds_duration(fit, law)
                                          : measures_contact(experiment))
      return true;
  }
  return says(time, "status", "fixed") ||
         is_settled(json_object_get(json_object_get(fit, "parameters"), stiffness->physical));
}

bool ifit_has_nominal_mass_json(const json_t *fit) {
  const json_t *warnings = json_object_get(fit, "warnings");
  for (size_t i = 0; i < json_array_size(warnings); i++)
    if (says(json_array_get(warnings, i), "code", "nominal-mass"))
      return true;
  return false;
}

double ifit_stated_radius_json(const json_t *fit) {
  const json_t *experiments = json_object_get(fit, "experiments");
  double diameter = 0;
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const json_t *settings = json_object_get(json_array_get(experiments, i), "settings");
    double stated = 0;
    if (!ifit_quantity_parse(ifit_json_text(settings, "diameter"), IFIT_LENGTH, &stated, NULL))
      continue;
    if (diameter > 0 && stated != diameter)
      return 0;
    diameter = stated;
  }
  return fmax(0, diameter / 2);
}
