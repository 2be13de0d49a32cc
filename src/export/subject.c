#include "export/subject.h"

#include "core/text.h"
#include "result/evidence.h"
#include "result/validity.h"

#include <math.h>

bool ifit_lacks_mass(const ifit_fit_result *fit, bool for_simulator) {
  return fit->per_kilogram || (for_simulator && ifit_has_nominal_mass(fit));
}

bool ifit_check_gaps(const ifit_provenance *from, const ifit_law *law, ifit_fit_gaps gaps,
                     ifit_error *error) {
  if (!gaps.mass && !gaps.stiffness)
    return true;
  ifit_text remedies = {0};
  if (gaps.mass)
    ifit_text_add(&remedies, " It has no mass: supply the body's with --mass.");
  if (gaps.stiffness)
    ifit_text_printf(&remedies,
                     " Its stiffness is undetermined: fit again with a contact duration, a peak "
                     "force or a compression among the data, or supply it with --set %s=VALUE, "
                     "which keeps the fitted restitution.",
                     law->parameters[ifit_stiffness_slot(law)].physical);
  if (gaps.stiffness && from->fit->uncertainty == IFIT_BY_NONE)
    ifit_text_add(&remedies, " A track can show one too, but not with --uncertainty none.");
  (void)ifit_reject(error, "%s: the fit cannot be exported.%s", from->origin,
                    ifit_text_view(&remedies));
  ifit_text_free(&remedies);
  return false;
}

static void take_heading(ifit_subject *subject, const ifit_result *result) {
  const ifit_comparison_result *comparison = result->comparison;
  subject->title = comparison ? comparison->title : result->fits->title;
  if (comparison ? comparison->unfinished : result->fits->unfinished)
    ifit_warn(subject->warnings, "unfinished", "The fit was interrupted, and may not be the best.");
}

static void choose_bodies(ifit_subject *subject, const ifit_fit_result *fit,
                          const ifit_setup *setup, const ifit_export_settings *settings) {
  subject->mass1 = setup->mass1 > 0 ? setup->mass1 : 1;
  subject->mass2 = setup->mass2;
  if (!settings->has_mass && (!fit || ifit_has_nominal_mass(fit)))
    ifit_warn(subject->warnings, "nominal-mass", "No mass was given, so 1 kg is used; see --mass.");
  subject->radius1 = setup->radius1 == 0 && fit ? ifit_stated_radius(fit) : setup->radius1;
  if (setup->radius2 == 0 && subject->mass2 > 0)
    subject->radius2 = subject->radius1;
  else if (isfinite(setup->radius2))
    subject->radius2 = setup->radius2;
}

/* The range that was given, or else the measured one, or else the speed of the check, or else that
 * of the outcome which gave the law. */
static ifit_range choose_speeds(const ifit_fit_result *fit, const ifit_model_settings *model,
                                const ifit_export_settings *settings) {
  if (settings->speed_range.low > 0)
    return settings->speed_range;
  const ifit_range measured = fit ? ifit_measured_speeds(fit) : (ifit_range){0, 0};
  const double speed = settings->speed > 0 ? settings->speed : model->wanted.speed;
  return measured.low > 0 ? measured : (ifit_range){speed, speed};
}

bool ifit_subject_init(ifit_subject *subject, const ifit_provenance *from,
                       const ifit_model_settings *model, const ifit_export_settings *settings,
                       ifit_arena *arena, ifit_error *error) {
  *subject =
      (ifit_subject){.title = "",
                     .origin = from->origin,
                     .conditions = from->fit ? ifit_conditions_text(&from->fit->links, arena) : "",
                     .draw = settings->draw,
                     .speeds = choose_speeds(from->fit, model, settings),
                     .speed = settings->speed,
                     .form = settings->form,
                     .path = settings->out,
                     .time_step = settings->time_step,
                     .gravity = settings->gravity,
                     .has_set_cor = model->wanted.outputs[IFIT_COR].setting != NULL,
                     .points = settings->contact_points,
                     .warnings = ifit_warnings_new(arena, NULL)};
  if (!subject->warnings)
    return ifit_no_memory(error);
  if (from->result)
    take_heading(subject, from->result);
  if (!ifit_settings_contact(model, &subject->contact, error))
    return false;
  choose_bodies(subject, from->fit, &model->setup, settings);
  ifit_warn_of_size(subject->warnings, from->fit, &model->sizing, subject->contact.mass);
  ifit_range speeds = subject->speeds;
  if (subject->speed > 0)
    speeds = (ifit_range){fmin(speeds.low, subject->speed), fmax(speeds.high, subject->speed)};
  ifit_warn_if_extrapolated(subject->warnings, from->fit,
                            &(ifit_use){.speeds = speeds, .mass = subject->contact.mass});
  return true;
}

double ifit_effective_radius(const ifit_subject *subject) {
  const double first = subject->radius1, second = subject->radius2;
  return second > 0 ? first * second / (first + second) : first;
}
