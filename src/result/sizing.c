#include "result/sizing.h"

#include "law/values.h"
#include "result/evidence.h"
#include "result/validity.h"

#include <math.h>

double ifit_fit_radius(const ifit_fit_result *fit) {
  if (!(fit->radius > 0))
    return 0;
  return fit->radius2 > 0 ? fit->radius / (1 + fit->radius / fit->radius2) : fit->radius;
}

/* A result cannot hold an infinite modulus, so a rigid body is one that is left out. */
void ifit_fit_bodies(const ifit_fit_result *fit, const ifit_law *law, ifit_body *bodies) {
  const ifit_parameter_result *moduli[IFIT_BODY_COUNT];
  for (int i = 0; i < IFIT_BODY_COUNT; i++)
    moduli[i] = ifit_parameter_in(&fit->material, ifit_modulus_names[i]);
  if ((!moduli[0] && !moduli[1]) || ifit_poisson_named(law, ifit_poisson_names[0]) < 0)
    return;
  for (int i = 0; i < IFIT_BODY_COUNT; i++) {
    const ifit_parameter_result *ratio = ifit_parameter_in(&fit->material, ifit_poisson_names[i]);
    bodies[i] = (ifit_body){moduli[i] ? moduli[i]->estimate.value : INFINITY,
                            ratio ? ratio->estimate.value : 0, ratio != NULL};
  }
}

static double fitted_mass(const ifit_fit_result *fit) {
  return ifit_effective_mass(&(ifit_setup){.mass2 = fit->mass2}, fit->mass);
}

double ifit_mass_before_resizing(const ifit_fit_result *fit, const ifit_contact *target) {
  return fit->per_kilogram ? target->mass * pow(ifit_fit_radius(fit) / target->radius, 3)
                           : fitted_mass(fit);
}

ifit_contact ifit_carry_law(ifit_contact law, const ifit_fit_result *fit, const ifit_sizing *sizing,
                            const ifit_contact *target) {
  if (!sizing->resized)
    return ifit_contact_with_mass(&law, target->mass);
  law.mass = ifit_mass_before_resizing(fit, target);
  law.radius = ifit_fit_radius(fit);
  return ifit_contact_resized(&law, target->mass, target->radius);
}

static bool has_other_mass(const ifit_fit_result *fit, double mass) {
  const double fitted = fitted_mass(fit);
  return !fit->per_kilogram && !ifit_has_nominal_mass(fit) &&
         ifit_is_outside((ifit_range){fitted, fitted}, mass);
}

/* In a fit with a radius, the effective one is the last of a series' conditions. */
static bool has_several_sizes(const ifit_fit_result *fit) {
  const double own = ifit_fit_radius(fit);
  bool several = false;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_description *d = &fit->experiments[e].description;
    if (d->series_count == 0 || d->series->condition_count == 0)
      continue;
    const ifit_condition_values *radii = &d->series->conditions[d->series->condition_count - 1];
    for (size_t i = 0; i < radii->count; i++)
      several |= ifit_is_outside((ifit_range){own, own}, radii->values[i]);
  }
  return several;
}

void ifit_warn_of_size(ifit_warnings *warnings, const ifit_fit_result *fit,
                       const ifit_sizing *sizing, double mass) {
  if (fit && sizing->keeps_size && has_several_sizes(fit))
    ifit_warn(warnings, "assumed-size",
              "The data have several sizes, and this is for the first, a radius of %.4g m. Give "
              "--radius for another.",
              fit->radius);
  if (sizing->assumed_mass > 0)
    ifit_warn(warnings, "assumed-mass",
              "No mass was given, so the body keeps its density: at a radius of %.4g m it has %.4g "
              "kg. Give --mass if it does not.",
              sizing->new_radius, sizing->assumed_mass);
  if (sizing->lacks_mass && !ifit_has_warning(warnings, "nominal-mass"))
    ifit_warn(warnings, "nominal-mass",
              "No mass was given, so the body has 1 kg, whatever its radius. Durations and forces "
              "depend on that; add --mass.");
  if (sizing->idle_radius)
    ifit_warn(warnings, "same-contact",
              "--radius changes nothing here, since the parameters are those of one contact and "
              "not of a material. %s",
              fit ? "To rescale the law, fit again with the --radius of the body that was measured."
                  : "Set material constants such as E, or rescale a fit that has a radius.");
  else if (fit && !sizing->resized && !sizing->restiffened && has_other_mass(fit, mass))
    ifit_warn(warnings, "same-contact",
              "Only the mass differs from the fit's, so this is the same contact, with the same "
              "force at each depth. For a body of another size, %s.",
              ifit_fit_radius(fit) > 0 ? "give its --radius too"
                                       : "fit again with --radius, and give the new one here");
}
