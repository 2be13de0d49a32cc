#include "result/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool ifit_reject_missing(const char *origin, const char *name, ifit_error *error) {
  return ifit_reject(error, "%s: the result is damaged: it has no number for %s", origin, name);
}

bool ifit_take_fitted_values(ifit_model_settings *settings, const ifit_fit_result *fit,
                             ifit_form form, const char *origin, ifit_arena *arena,
                             ifit_error *error) {
  const ifit_law *law = settings->law;
  for (int slot = 0; slot < law->parameter_count; slot++) {
    if (settings->given[slot].setting || ifit_tuned_by(&settings->wanted, law, slot))
      continue;
    const char *name = ifit_parameter_name(law, (ifit_parameter_id){slot, form});
    const double value = ifit_fit_value(fit, law, slot, form);
    if (isnan(value))
      return ifit_reject_missing(origin, name, error);
    ifit_setting *source = IFIT_NEW(arena, ifit_setting, 1);
    if (!source)
      return ifit_no_memory(error);
    *source = (ifit_setting){.name = name, .value = "", .origin = origin};
    settings->given[slot] = (ifit_given){source, form, value};
  }
  return true;
}

ifit_contact ifit_settings_blank(const ifit_model_settings *settings) {
  const ifit_setup *setup = &settings->setup;
  const double mass1 = setup->mass1 > 0 ? setup->mass1 : 1;
  ifit_contact contact = ifit_blank_contact(settings->law, ifit_effective_mass(setup, mass1));
  contact.gauge = settings->gauge;
  contact.radius = ifit_setup_radius(setup, setup->radius1);
  memcpy(contact.bodies, settings->bodies, sizeof contact.bodies);
  return contact;
}

bool ifit_sets_material(const ifit_model_settings *settings) {
  for (int slot = 0; slot < settings->law->parameter_count; slot++)
    if (settings->given[slot].setting && settings->given[slot].form >= IFIT_MATERIAL)
      return true;
  return false;
}

bool ifit_settings_contact(const ifit_model_settings *settings, ifit_contact *contact,
                           ifit_error *error) {
  const ifit_law *law = settings->law;
  *contact = ifit_settings_blank(settings);
  int order[IFIT_MAX_PARAMETERS];
  ifit_slot_order(law, order);
  for (int i = 0; i < law->parameter_count; i++) {
    const ifit_given *given = &settings->given[order[i]];
    const ifit_parameter_id id = {order[i], given->form};
    if (given->setting && !ifit_parameter_check(law, id, given->value, error))
      return ifit_fail_at(error, "%s", given->setting->origin);
  }
  return ifit_tune_contact(contact, settings->given, &settings->wanted, error);
}

bool ifit_fit_gauge(const ifit_fit_result *fit, const ifit_law *law, const char *origin,
                    double *gauge, ifit_error *error) {
  const ifit_parameter_result *stored =
      law->gauge ? ifit_parameter_in(&fit->parameters[IFIT_PHYSICAL], law->gauge) : NULL;
  *gauge = stored ? stored->estimate.value : 1;
  return ifit_gauge_check(law, *gauge, error) || ifit_fail_at(error, "%s", origin);
}

bool ifit_fit_contact(const ifit_fit_result *fit, const ifit_law *law, const char *origin,
                      ifit_contact *contact, ifit_error *error) {
  ifit_model_settings settings = {law};
  settings.setup.mass1 = fit->mass;
  settings.setup.mass2 = fit->mass2 > 0 ? fit->mass2 : 0;
  settings.setup.radius1 = ifit_fit_radius(fit);
  settings.setup.radius2 = INFINITY;
  ifit_arena arena = {0};
  bool made = ifit_take_fitted_values(&settings, fit, IFIT_PHYSICAL, origin, &arena, error);
  if (made && isnan(fit->mass))
    made = ifit_reject_missing(origin, "mass", error);
  if (made)
    made = ifit_fit_gauge(fit, law, origin, &settings.gauge, error) &&
           ifit_settings_contact(&settings, contact, error);
  ifit_arena_free(&arena);
  return made;
}

double ifit_fit_effective_mass(const ifit_fit_result *fit) {
  return fit->mass2 > 0 ? fit->mass * fit->mass2 / (fit->mass + fit->mass2) : fit->mass;
}

void ifit_model_free(ifit_model *model) {
  if (model)
    ifit_arena_free(&model->arena);
  free(model);
}

double ifit_model_parameter(const ifit_model *model, const char *name) {
  const ifit_contact *contact = &model->contact;
  ifit_parameter_id id;
  if (contact->law->gauge && strcmp(name, contact->law->gauge) == 0)
    return contact->gauge;
  return ifit_parameter_find(contact->law, name, &id, NULL) &&
                 ifit_check_form(contact, id.form, NULL)
             ? ifit_contact_value(contact, id.slot, id.form)
             : NAN;
}

bool ifit_model_gave_up(double speed, ifit_error *error) {
  return ifit_fail(error,
                   "the impact at %.9g m/s could not be integrated: it is too stiff, the law gives "
                   "no force there, or its numbers are beyond double precision; check the "
                   "parameters and their units",
                   speed);
}

bool ifit_check_speeds(const double *speeds, size_t count, ifit_error *error) {
  for (size_t i = 0; i < count; i++)
    if (!(speeds[i] > 0 && isfinite(speeds[i])))
      return ifit_reject(error, "the speed %g must be above 0", speeds[i]);
  return true;
}
