#include "export/subject.h"
#include "io/law_settings.h"

#include "command/simulate/json_stored_law.h"
#include "io/json.h"
#include "law/values.h"
#include "result/json_evidence.h"

#include <math.h>
#include <string.h>

/* Refuses a fit that lacks a mass or a stiffness, unless the options supply it. */
static bool complete_fit(ifit_options *options, const json_t *fit, const char *origin,
                         bool needs_mass, ifit_error *error) {
  const ifit_law *law = ifit_law_named(options, ifit_json_text(fit, "model"), NULL);
  if (!law)
    return true; /* Building the model will say what is wrong. */
  const int slot = ifit_stiffness_slot(law);
  const bool knows_stiffness = ifit_knows_stiffness_json(fit, law);
  ifit_text lacks = {0};
  if (!ifit_options_get(options, "mass") && (json_is_true(json_object_get(fit, "per_kilogram")) ||
                                             (needs_mass && ifit_has_nominal_mass_json(fit))))
    ifit_text_add(&lacks, " It has no mass: supply the body's with --mass.");
  const bool lacks_stiffness = !knows_stiffness && !ifit_names_slot(options, "set", law, slot);
  if (lacks_stiffness)
    ifit_text_printf(&lacks,
                     " Its stiffness is undetermined: fit again with a contact duration, a peak "
                     "force or a compression among the data, or supply it with --set %s=VALUE, "
                     "which keeps the fitted restitution.",
                     law->parameters[slot].physical);
  if (lacks_stiffness && strcmp(ifit_json_text(fit, "uncertainty"), "none") == 0)
    ifit_text_add(&lacks, " A track can show one too, but not with --uncertainty none.");
  const bool complete = lacks.length == 0 || ifit_reject(error, "%s: the fit cannot be exported.%s",
                                                         origin, ifit_text_view(&lacks));
  ifit_text_free(&lacks);
  return complete && (knows_stiffness || ifit_keep_base_json(options, fit, law, origin, error));
}

static bool read_speed_range(ifit_subject *subject, const ifit_setting *setting,
                             ifit_error *error) {
  ifit_arena *arena = &subject->model->arena;
  const char *colon = strchr(setting->value, ':');
  const bool is_pair = colon && colon == strrchr(setting->value, ':');
  const char *text = ifit_arena_printf(arena, "%s%s", setting->value, is_pair ? ":2" : "");
  ifit_list list;
  if (!text)
    return ifit_no_memory(error);
  if (!ifit_list_parse(text, IFIT_SPEED, arena, &list, error))
    return ifit_fail_at(error, "%s", setting->origin);
  subject->speeds = (ifit_range){INFINITY, 0};
  for (size_t i = 0; i < list.count; i++)
    subject->speeds = (ifit_range){fmin(subject->speeds.low, list.values[i]),
                                   fmax(subject->speeds.high, list.values[i])};
  return subject->speeds.low > 0 ||
         ifit_reject(error, "%s: the speeds in \"%.80s\" must be above 0", setting->origin,
                     setting->value);
}

static bool read_speeds(ifit_subject *subject, const json_t *fit, const ifit_options *options,
                        ifit_error *error) {
  const ifit_setting *range = ifit_options_get(options, "speed-range");
  ifit_list one = {0};
  if (ifit_options_get(options, "speed") &&
      !ifit_model_speeds(subject->model, options, &one, error))
    return false;
  if (one.count > 1)
    return ifit_reject(error, "--speed: the check is of one impact, so give one speed; "
                              "--speed-range sets where a refit must hold");
  subject->speed = one.count > 0 ? one.values[0] : 0;
  subject->speeds = ifit_measured_speeds_json(fit);
  if (subject->speeds.low == 0)
    subject->speeds = (ifit_range){subject->speed, subject->speed};
  return !range || read_speed_range(subject, range, error);
}

static bool read_bodies(ifit_subject *subject, const json_t *fit, const ifit_options *options,
                        ifit_error *error) {
  const ifit_setup *setup = &subject->model->setup;
  subject->mass1 = setup->mass1 > 0 ? setup->mass1 : 1;
  subject->mass2 = setup->mass2;
  subject->radius1 = ifit_stated_radius_json(fit);
  if (!ifit_options_get(options, "mass") && (!fit || ifit_has_nominal_mass_json(fit)))
    ifit_warn(subject->warnings, "nominal-mass", "No mass was given, so 1 kg is used; see --mass.");
  if (!ifit_options_quantity(options, "radius", IFIT_LENGTH, IFIT_POSITIVE, &subject->radius1,
                             error))
    return false;
  if (subject->mass2 == 0)
    return !ifit_options_get(options, "radius2") ||
           ifit_reject(error, "--radius2: there is no second body; add --mass2");
  subject->radius2 = subject->radius1;
  return ifit_options_quantity(options, "radius2", IFIT_LENGTH, IFIT_POSITIVE, &subject->radius2,
                               error);
}

bool ifit_subject_read(ifit_subject *subject, const json_t *result, const char *origin,
                       const ifit_options *options, bool needs_mass, ifit_error *error) {
  const ifit_setting *form = ifit_options_get(options, "form");
  *subject = (ifit_subject){
      NULL,
      ifit_json_text(result, "title"),
      origin,
      .form = form ? form->value : "",
  };
  subject->warnings = ifit_warnings_new(&subject->arena, NULL);
  if (!subject->warnings)
    return ifit_no_memory(error);
  if (!result && !ifit_options_get(options, "model"))
    return ifit_reject(error, "name a result.json, or type a law with --model and --set");
  ifit_options own = {.on_warning = options->on_warning,
                      .warning_context = options->warning_context};
  const json_t *fit = result ? ifit_pick_fit_json(result, origin, options, error) : NULL;
  const bool ready = (fit || !result) && ifit_options_merge(&own, options, error);
  if (fit != result)
    ifit_options_remove(&own, "model", NULL);
  if (ready && (!fit || complete_fit(&own, fit, origin, needs_mass, error)))
    subject->model = ifit_model_build_json(fit, origin, &own, error);
  ifit_arena_free(&own.arena);
  if (json_is_true(json_object_get(result, "unfinished")))
    ifit_warn(subject->warnings, "unfinished", "The fit was interrupted, and may not be the best.");
  return subject->model && read_bodies(subject, fit, options, error) &&
         read_speeds(subject, fit, options, error);
}

void ifit_subject_free(ifit_subject *subject) {
  ifit_model_free(subject->model);
  ifit_arena_free(&subject->arena);
}

double ifit_effective_radius(const ifit_subject *subject) {
  const double first = subject->radius1, second = subject->radius2;
  return second > 0 ? first * second / (first + second) : first;
}
