/* What the commands `bounce` and `shake` share. */
#ifndef IFIT_COMMAND_MOTION_H
#define IFIT_COMMAND_MOTION_H

#include "core/progress.h"
#include "io/motion/settings.h"

/* The law of `model` between its first body and a surface that does not recoil. */
bool ifit_surface_contact(const ifit_model_settings *model, ifit_contact *contact,
                          ifit_error *error);

/* Sets up the progress of a job that has a single stage. */
void ifit_begin_single_stage(ifit_progress *progress, ifit_listener listener, const char *stage,
                             int tasks);

/* Warns if the law was fitted to two free bodies. */
void ifit_warn_of_two_bodies(ifit_motion_result *result, const ifit_source_fit *source);

/* Warns, unless `count` is 0, of what happened in so many of all the runs. */
void ifit_warn_of_runs(ifit_warnings *warnings, const char *code, const char *message, size_t count,
                       size_t all);

#endif
