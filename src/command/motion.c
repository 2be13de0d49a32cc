#include "command/motion.h"

bool ifit_surface_contact(const ifit_model_settings *model, ifit_contact *contact,
                          ifit_error *error) {
  /* An outcome that is set is that of the impact on the surface. */
  ifit_model_settings settings = *model;
  if (model->wanted.speed > 0)
    settings.setup.mass2 = 0;
  if (!ifit_settings_contact(&settings, contact, error))
    return false;
  if (model->setup.mass2 > 0)
    *contact = ifit_contact_with_mass(contact, model->setup.mass1);
  return true;
}

void ifit_begin_single_stage(ifit_progress *progress, ifit_listener listener, const char *stage,
                             int tasks) {
  *progress = (ifit_progress){listener.on_progress, listener.progress_context,
                              .reporting = ATOMIC_FLAG_INIT};
  ifit_progress_stage(progress, stage, 1, tasks);
}

void ifit_warn_of_two_bodies(ifit_motion_result *result, const ifit_source_fit *source) {
  if (source->fit && source->fit->mass2 > 0)
    ifit_warn(&result->warnings, "two-bodies", /* not the kind */
              "%s was fitted to two free bodies. Here the first meets a surface that does not "
              "recoil, with the same physical parameters.",
              result->from);
}

void ifit_warn_of_runs(ifit_warnings *warnings, const char *code, const char *message, size_t count,
                       size_t all) {
  if (count > 0 && all > 1)
    ifit_warn(warnings, code, "%s This concerns %zu of the %zu runs.", message, count, all);
  else if (count > 0)
    ifit_warn(warnings, code, "%s", message);
}
