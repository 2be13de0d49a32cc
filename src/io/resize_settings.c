#include "io/resize_settings.h"

#include "io/material_settings.h"
#include "result/evidence.h"

#include <math.h>

/* Radii that differ by a smaller share are one, typed in two units. */
static const double same_radius = 1e-9;

static bool differ(double a, double b) {
  return fabs(a - b) > same_radius * fmax(a, b);
}

static const ifit_setting *radius_setting(const ifit_options *options) {
  const ifit_setting *first = ifit_options_get(options, "radius");
  return first ? first : ifit_options_get(options, "radius2");
}

static double cube(double x) {
  return x * x * x;
}

/* Two free bodies of one size stay alike. Any other second body stays as it was. */
static void take_fitted_radii(ifit_setup *setup, const ifit_fit_result *fit, bool is_asked) {
  const bool had_second = fit->mass2 > 0 || fit->radius2 > 0;
  const bool were_alike = fit->mass2 > 0 && fit->radius2 > 0 && !differ(fit->radius, fit->radius2);
  if (setup->radius1 == 0)
    setup->radius1 = fit->radius;
  if (setup->radius2 == 0 && !were_alike && (had_second || !is_asked))
    setup->radius2 = fit->radius2 > 0 ? fit->radius2 : INFINITY;
}

static void keep_densities(ifit_model_settings *settings, const ifit_fit_result *fit,
                           const ifit_options *options) {
  ifit_setup *setup = &settings->setup;
  const double second = setup->radius2 > 0 ? setup->radius2 : setup->radius1;
  if (fit->mass2 > 0 && fit->radius2 > 0 && isfinite(second) && !ifit_options_get(options, "mass2"))
    setup->mass2 *= cube(second / fit->radius2);
  /* A fit that is per kilogram stays so at any size. */
  if (ifit_options_get(options, "mass") || fit->per_kilogram ||
      !differ(setup->radius1, fit->radius))
    return;
  setup->mass1 *= cube(setup->radius1 / fit->radius);
  settings->sizing.new_radius = setup->radius1;
  if (!ifit_has_nominal_mass(fit))
    settings->sizing.assumed_mass = setup->mass1;
}

/* Links that say how the contact changes with size say nothing of how the mass does. */
static bool take_linked_size(ifit_model_settings *settings, const ifit_fit_result *fit,
                             const ifit_options *options, ifit_error *error) {
  const ifit_condition *size = ifit_size_condition(&fit->links);
  if (!size || !fit->links.applied || size->range.low == size->range.high)
    return true;
  settings->sizing.restiffened = true;
  return fit->per_kilogram || ifit_has_nominal_mass(fit) || ifit_options_get(options, "mass") ||
         ifit_reject(error, "the law follows the body's %s, and its mass does not; add --mass",
                     size->name);
}

bool ifit_read_size(ifit_model_settings *settings, const ifit_fit_result *fit,
                    const ifit_options *options, ifit_error *error) {
  ifit_setup *setup = &settings->setup;
  const ifit_setting *asked = radius_setting(options);
  if (!ifit_read_radii(setup, options, error))
    return false;
  if (!fit)
    return true;
  const double fitted = ifit_fit_radius(fit);
  if (fitted == 0)
    return take_linked_size(settings, fit, options, error);
  settings->sizing.keeps_size = !asked;
  take_fitted_radii(setup, fit, asked != NULL);
  settings->sizing.resized = differ(ifit_setup_radius(setup, setup->radius1), fitted);
  if (settings->sizing.resized && !ifit_check_resizable(settings->law, error))
    return asked && ifit_fail_at(error, "%s", asked->origin);
  keep_densities(settings, fit, options);
  return true;
}

bool ifit_check_radius_used(ifit_model_settings *settings, const ifit_fit_result *fit,
                            const char *origin, const ifit_options *options, ifit_error *error) {
  const ifit_setting *asked = radius_setting(options);
  if (!asked || (fit && ifit_fit_radius(fit) > 0) || ifit_sets_material(settings))
    return true;
  /* A simulator needs the radius for its geometry, whatever the law. */
  if (ifit_options_get(options, "to")) {
    const double stated = fit ? ifit_stated_radius(fit) : 0, radius = settings->setup.radius1;
    settings->sizing.idle_radius = stated > 0 && radius > 0 && differ(stated, radius);
    return true;
  }
  if (!ifit_check_has_material(settings->law, error))
    return ifit_fail_at(error, "%s", asked->origin);
  if (fit)
    return ifit_reject(error,
                       "%s: %s was fitted without a radius, so it cannot go to another; fit again "
                       "with the --radius of the body that was measured",
                       asked->origin, origin);
  settings->sizing.idle_radius = true;
  return settings->setup.radius1 > 0 ||
         ifit_reject(error, "%s: it needs the first body's radius too; add --radius",
                     asked->origin);
}

/* The stiffness that was supplied is of the new bodies, and this gives the fitted ones the same
 * material. An outcome is tuned later, and stands in here for what it will give. */
static bool supply_stiffness(ifit_contact *fitted, const ifit_model_settings *settings,
                             ifit_error *error) {
  const int slot = ifit_stiffness_slot(fitted->law);
  const ifit_form lasting = ifit_lasting_form(fitted->law, slot);
  ifit_contact supplied;
  if (!ifit_settings_contact(settings, &supplied, error))
    return false;
  fitted->base[slot] =
      ifit_to_base(fitted, slot, lasting, ifit_contact_value(&supplied, slot, lasting));
  return true;
}

bool ifit_keep_material(ifit_model_settings *settings, const ifit_fit_result *fit,
                        const bool *taken, bool keeps_base, const char *origin, ifit_error *error) {
  const ifit_law *law = settings->law;
  const ifit_contact target = ifit_settings_blank(settings);
  ifit_contact fitted;
  if (!ifit_fit_contact(fit, law, origin, &fitted, error))
    return false;
  fitted.mass = ifit_mass_before_resizing(fit, &target);
  if (keeps_base && !supply_stiffness(&fitted, settings, error))
    return false;
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const ifit_form form = ifit_lasting_form(law, slot);
    if (taken[slot] && form != IFIT_PHYSICAL)
      settings->given[slot] = (ifit_given){settings->given[slot].setting, form,
                                           ifit_contact_value(&fitted, slot, form)};
  }
  return true;
}
