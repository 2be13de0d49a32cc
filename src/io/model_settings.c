#include "io/model_settings.h"

#include "io/condition_settings.h"
#include "io/experiment_settings.h"
#include "io/law_settings.h"
#include "io/outcome_settings.h"
#include "io/resize_settings.h"
#include "io/threads.h"
#include "result/evidence.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const double default_tolerance = 1e-6;

/* A looser tolerance would give steps that outrun their error estimates. */
static const double loosest_tolerance = 3e-4;

const ifit_fit_result *ifit_pick_fit(const ifit_result *result, const char *origin,
                                     const ifit_options *options, ifit_error *error) {
  const ifit_setting *wanted = ifit_options_get(options, "model");
  if (!result->comparison || !wanted)
    return result->fits;
  const ifit_fit_result *end = result->fits + result->fit_count;
  for (const ifit_fit_result *fit = result->fits; fit < end; fit++)
    if (strcmp(fit->model, wanted->value) == 0)
      return fit;
  for (const ifit_fit_result *fit = result->fits; fit < end; fit++)
    if (strcmp(fit->place->label, wanted->value) == 0)
      return fit;
  ifit_text known = {0};
  for (size_t i = result->fit_count; i-- > 0;)
    ifit_text_join(&known, "; ", result->fits[i].place->label);
  (void)ifit_reject(error, "%s: %s holds no fit of \"%.80s\"; it has: %s", wanted->origin, origin,
                    wanted->value, ifit_text_view(&known));
  ifit_text_free(&known);
  return NULL;
}

const ifit_law *ifit_law_of_fit(const ifit_fit_result *fit, const ifit_options *options) {
  const ifit_law *offered = ifit_law_named(options, fit->model, NULL), *held = ifit_fit_law(fit);
  return held ? held : offered && offered->in_si ? offered : NULL;
}

static bool names_slot(const ifit_options *options, const ifit_law *law, int slot) {
  return ifit_names_slot(options, "set", law, slot) || ifit_names_slot(options, "sweep", law, slot);
}

ifit_stiffness_source ifit_stiffness_of(const ifit_fit_result *fit, const ifit_options *options) {
  const ifit_law *law = fit ? ifit_law_of_fit(fit, options) : NULL;
  if (!law || ifit_knows_stiffness(fit, law))
    return IFIT_STIFFNESS_KNOWN;
  return names_slot(options, law, ifit_stiffness_slot(law)) ? IFIT_STIFFNESS_SUPPLIED
                                                            : IFIT_STIFFNESS_ARBITRARY;
}

static bool read_law(ifit_model_settings *settings, const ifit_options *options,
                     ifit_error *error) {
  settings->law = ifit_law_chosen(options, NULL, error);
  return settings->law != NULL;
}

static bool read_fitted_law(ifit_model_settings *settings, const ifit_fit_result *fit,
                            const char *origin, const ifit_options *options, ifit_error *error) {
  settings->law = ifit_law_of_fit(fit, options);
  if (!settings->law)
    return ifit_reject(error,
                       "%s: unknown model \"%.80s\". If it is a program's own law, only a program "
                       "that adds it with ifit_options_add_law can use this result",
                       origin, fit->model);
  const ifit_law *typed = ifit_law_typed(options);
  if (typed && typed != settings->law && !fit->place)
    return ifit_reject(error,
                       "--law: %s holds a law of its own, which is not this %s; leave out --law",
                       origin, typed->name);
  /* In a comparison, --model has served to pick the fit. */
  const ifit_setting *other = fit->place ? NULL : ifit_options_get(options, "model");
  if (other && strcmp(other->value, fit->model) != 0)
    return ifit_reject(error, "%s: %s holds the law %s, not %s", other->origin, origin, fit->model,
                       other->value);
  return ifit_fit_gauge(fit, settings->law, origin, &settings->gauge, error);
}

static bool states_mass(const ifit_options *options) {
  for (const ifit_setting *s = ifit_options_get(options, "sweep"); s; s = ifit_setting_next(s))
    if (strcmp(s->name, "mass") == 0)
      return true;
  return ifit_options_get(options, "mass") != NULL;
}

/* Whether the user adds the stiffness that the fit lacked, or sets it by an outcome such as a
 * duration. The restitution then stays as it was fitted. */
static bool rescales_time(const ifit_model_settings *settings, const ifit_fit_result *fit,
                          const ifit_options *options) {
  return ifit_stiffness_of(fit, options) == IFIT_STIFFNESS_SUPPLIED ||
         ifit_sizing_output(&settings->wanted) != IFIT_COR;
}

/* A modulus or an outcome that is set without the spring's exponent is of Hertz's spring. */
static void assume_hertz(ifit_model_settings *settings) {
  static const ifit_setting source = {.name = "", .value = "", .origin = "Hertz's law"};
  const ifit_law *law = settings->law;
  const int stiffness = ifit_stiffness_slot(law);
  const ifit_law_unit *unit = &law->parameters[stiffness].unit;
  const bool is_implied = settings->given[stiffness].form >= IFIT_MATERIAL ||
                          ifit_tuned_by(&settings->wanted, law, stiffness);
  if (is_implied && unit->has_over && !settings->given[unit->over].setting)
    settings->given[unit->over] = (ifit_given){&source, IFIT_PHYSICAL, 1.5};
}

static bool read_typed_values(ifit_model_settings *settings, const ifit_fit_result *fit,
                              const ifit_options *options, ifit_error *error) {
  const ifit_law *law = settings->law;
  ifit_contact known = ifit_settings_blank(settings);
  if (fit)
    ifit_fit_bodies(fit, law, known.bodies);
  /* The unit of a typed value may depend on an exponent that was fitted. */
  for (int slot = 0; fit && slot < law->parameter_count; slot++)
    if (ifit_has_one_form(&law->parameters[slot]))
      known.base[slot] = ifit_fit_value(fit, law, slot, IFIT_PHYSICAL);
  if (!ifit_read_values(options, "set", &known, settings->given, error))
    return false;
  settings->gauge = known.gauge;
  memcpy(settings->bodies, known.bodies, sizeof known.bodies);
  return ifit_read_wanted_impact(&settings->wanted, law, settings->given, fit != NULL, options,
                                 error);
}

/* A new size, or one new constant of the material, leaves the other constants as they were. */
static bool take_fitted(ifit_model_settings *settings, const ifit_fit_result *fit,
                        const char *origin, const ifit_options *options, ifit_arena *arena,
                        ifit_error *error) {
  /* The base parameters are what restitution gives, and they hold for any mass. */
  const bool keeps_cor = rescales_time(settings, fit, options);
  const ifit_form form =
      keeps_cor || (fit->per_kilogram && states_mass(options)) ? IFIT_BASE : IFIT_PHYSICAL;
  const bool keeps_material =
      settings->sizing.resized ||
      (form == IFIT_PHYSICAL && ifit_fit_radius(fit) > 0 && ifit_sets_material(settings));
  bool taken[IFIT_MAX_PARAMETERS];
  for (int slot = 0; slot < settings->law->parameter_count; slot++)
    taken[slot] =
        !settings->given[slot].setting && !ifit_tuned_by(&settings->wanted, settings->law, slot);
  settings->sizing.restiffened |= !taken[ifit_stiffness_slot(settings->law)];
  if (!ifit_take_fitted_values(settings, fit, form, origin, arena, error))
    return false;
  if (isnan(fit->mass))
    return ifit_reject_missing(origin, "mass", error);
  return !keeps_material || ifit_keep_material(settings, fit, taken, keeps_cor, origin, error);
}

/* A modulus is in Pa, so it means nothing for a body of 1 kg that stands in for any. */
static bool check_mass_known(const ifit_model_settings *settings, const ifit_fit_result *fit,
                             const ifit_options *options, ifit_error *error) {
  const ifit_given *stiffness = &settings->given[ifit_stiffness_slot(settings->law)];
  if (stiffness->form < IFIT_MATERIAL || !fit || !fit->per_kilogram || states_mass(options))
    return true;
  return ifit_reject(error, "%s: %s needs the body's mass, which the fit lacks; add --mass",
                     stiffness->setting->origin, stiffness->setting->name);
}

static bool read_values(ifit_model_settings *settings, const ifit_fit_result *fit,
                        const char *origin, const ifit_options *options, ifit_arena *arena,
                        ifit_error *error) {
  if (!ifit_read_size(settings, fit, options, error) ||
      !read_typed_values(settings, fit, options, error) ||
      !ifit_check_radius_used(settings, fit, origin, options, error) ||
      !check_mass_known(settings, fit, options, error))
    return false;
  if (fit)
    return take_fitted(settings, fit, origin, options, arena, error);
  assume_hertz(settings);
  settings->sizing.lacks_mass = ifit_sets_material(settings) && !states_mass(options);
  return true;
}

static bool read_accuracy(ifit_accuracy *accuracy, const ifit_options *options, ifit_error *error) {
  double tolerance = default_tolerance;
  if (!ifit_options_quantity(options, "tolerance", IFIT_PURE, IFIT_POSITIVE, &tolerance, error))
    return false;
  if (tolerance < 1e-12 || tolerance > 0.1)
    return ifit_reject(error, "--tolerance: %g is not from 1e-12 to 0.1", tolerance);
  *accuracy = (ifit_accuracy){fmin(tolerance, loosest_tolerance), .find_peak = true};
  return true;
}

bool ifit_read_model_settings(ifit_model_settings *settings, const ifit_fit_result *fit,
                              const char *origin, const ifit_options *options, ifit_arena *arena,
                              ifit_error *error) {
  *settings = (ifit_model_settings){.gauge = 1, .listener = ifit_options_listener(options)};
  if (!ifit_leave_out_conditions(&options, fit, arena, error))
    return false;
  if (!(fit ? read_fitted_law(settings, fit, origin, options, error)
            : read_law(settings, options, error)))
    return false;
  const double mass1 = fit && fit->mass > 0 ? fit->mass : 0;
  const double mass2 = fit && mass1 > 0 && fit->mass2 > 0 ? fit->mass2 : 0;
  if (!ifit_setup_read_with_masses(&settings->setup, mass1, mass2, options, arena, error))
    return false;
  if (!read_accuracy(&settings->accuracy, options, error))
    return false;
  /* Every command accepts a seed, although nothing in a simulation is random. */
  long long seed = 0;
  if (!ifit_options_threads(options, &settings->threads, error) ||
      !ifit_options_integer(options, "seed", 0, UINT32_MAX, &seed, error))
    return false;
  return read_values(settings, fit, origin, options, arena, error);
}

ifit_model *ifit_stored_model(const ifit_fit_result *fit, const char *origin,
                              const ifit_options *options, ifit_error *error) {
  ifit_model *model = calloc(1, sizeof *model);
  if (!model) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  ifit_model_settings settings;
  if (!ifit_read_model_settings(&settings, fit, origin, options, &model->arena, error) ||
      !ifit_settings_contact(&settings, &model->contact, error)) {
    ifit_model_free(model);
    return NULL;
  }
  model->setup = settings.setup;
  model->sizing = settings.sizing;
  model->accuracy = settings.accuracy;
  model->threads = settings.threads;
  model->on_warning = settings.listener.on_warning;
  model->warning_context = settings.listener.warning_context;
  return model;
}
