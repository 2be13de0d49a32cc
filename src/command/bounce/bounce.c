/* The command `bounce`: from its options to its drops, its warnings and its outputs. */
#include "report/motion/bounce.h"
#include "command/bounce/plan.h"
#include "command/bounce/run.h"
#include "command/bounce/trajectories.h"
#include "command/motion.h"
#include "io/motion/bounce_tables.h"
#include "result/validity.h"

#include <math.h>
#include <stdlib.h>

/* Restitution alone cannot give a stiffness, and then the fit's is arbitrary. */
static void warn_of_stiffness(ifit_motion_result *common, const ifit_law *law) {
  ifit_warn(&common->warnings, "undetermined",
            "%s does not determine the stiffness, on which the times in contact and the number "
            "of bounces depend. Supply it with --set %s=VALUE, which keeps the fitted restitution.",
            common->from, law->parameters[ifit_stiffness_slot(law)].physical);
}

/* Of a sweep's masses, the one that differs from the fit's by the largest factor. */
static double furthest_mass(const ifit_bouncing *bouncing, const ifit_bounce_settings *settings) {
  const ifit_fit_result *fit = settings->source.fit;
  double furthest = bouncing->drops->contact.mass;
  for (size_t i = 1; fit && i < bouncing->grid.run_count; i++) {
    const double mass = bouncing->drops[i].contact.mass;
    if (fabs(log(mass / fit->mass)) > fabs(log(furthest / fit->mass)))
      furthest = mass;
  }
  return furthest;
}

static void add_warnings(ifit_bouncing *bouncing, const ifit_bounce_settings *settings) {
  ifit_warnings *warnings = &bouncing->common.warnings;
  const ifit_range measured = settings->source.measured;
  size_t cut_short = 0, delicate = 0;
  double contacts = 0, slow = 0, fast = 0;
  ifit_range speeds = {INFINITY, 0};
  for (const ifit_drop *drop = bouncing->drops; drop < bouncing->drops + bouncing->grid.run_count;
       drop++) {
    cut_short += drop->ending == IFIT_DROP_OUT_OF_CONTACTS;
    delicate += drop->delicate;
    for (size_t i = 0; i < drop->count; i++) {
      contacts++;
      speeds = (ifit_range){fmin(speeds.low, drop->touches[i].speed),
                            fmax(speeds.high, drop->touches[i].speed)};
      slow += drop->touches[i].speed < measured.low;
      fast += drop->touches[i].speed > measured.high;
    }
  }
  ifit_warn_of_runs(warnings, "contact-limit",
                    "The body still bounces at the usual limit on contacts; set the end with "
                    "--until and --contacts.",
                    settings->limits_contacts ? 0 : cut_short, bouncing->grid.run_count);
  ifit_warn_of_runs(
      warnings, "delicate",
      "A contact only just lets go, so the times after it may be less accurate than the tolerance.",
      delicate, bouncing->grid.run_count);
  if (settings->source.stiffness == IFIT_STIFFNESS_ARBITRARY)
    warn_of_stiffness(&bouncing->common, settings->model.law);
  else
    ifit_warn_if_unmeasured(warnings, settings->source.fit, 1U << IFIT_DURATION);
  const double mass = furthest_mass(bouncing, settings);
  ifit_warn_of_size(warnings, settings->source.fit, &settings->model.sizing,
                    ifit_effective_mass(&settings->model.setup, mass));
  if (contacts > 0)
    ifit_warn_if_extrapolated(warnings, settings->source.fit,
                              &(ifit_use){speeds, slow / contacts, fast / contacts, mass});
}

static bool bounce(ifit_bouncing *bouncing, const ifit_bounce_settings *settings,
                   ifit_error *error) {
  ifit_warn_of_two_bodies(&bouncing->common, &settings->source);
  if (!ifit_plan_drops(bouncing, settings, error) ||
      !ifit_run_drops(bouncing, settings->listener, error))
    return false;
  add_warnings(bouncing, settings);
  ifit_announce(&bouncing->common.warnings, settings->listener);
  return true;
}

ifit_bouncing *ifit_bounce(const ifit_options *options, ifit_error *error) {
  ifit_bouncing *bouncing = calloc(1, sizeof *bouncing);
  if (!bouncing) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  ifit_bounce_settings settings = {0};
  const bool done = ifit_read_bounce_settings(&settings, &bouncing->common, options, error) &&
                    bounce(bouncing, &settings, error);
  ifit_bounce_settings_free(&settings);
  if (done)
    return bouncing;
  ifit_bouncing_free(bouncing);
  return NULL;
}

char *ifit_bouncing_format(const ifit_bouncing *bouncing, ifit_format format, ifit_error *error) {
  ifit_text text = {0};
  if (format == IFIT_JSON)
    ifit_write_bounces_json(&text, bouncing);
  else if (format == IFIT_CSV)
    ifit_write_contacts_csv(&text, bouncing);
  else
    ifit_summarise_bounces(&text, bouncing);
  return ifit_text_finish(&text, error);
}

char *ifit_bouncing_trace(const ifit_bouncing *bouncing, ifit_format format, ifit_error *error) {
  ifit_arena arena = {0};
  ifit_text text = {0};
  const ifit_trajectory *trajectories = ifit_sample_evenly(bouncing, &arena, error);
  if (trajectories && format == IFIT_JSON)
    ifit_write_trajectories_json(&text, bouncing, trajectories);
  else if (trajectories)
    ifit_write_trajectories_csv(&text, bouncing, trajectories);
  char *written = trajectories ? ifit_text_finish(&text, error) : NULL;
  ifit_arena_free(&arena);
  return written;
}

bool ifit_bouncing_write(const ifit_bouncing *bouncing, const char *folder, ifit_error *error) {
  if (!ifit_check_motion_folder(&bouncing->common, folder, error))
    return false;
  ifit_arena arena = {0};
  const ifit_trajectory *even = ifit_sample_evenly(bouncing, &arena, error);
  const ifit_trajectory *drawn = even ? ifit_sample_for_figures(bouncing, &arena, error) : NULL;
  const bool written = drawn && ifit_report_bounces(bouncing, even, drawn, folder, error);
  ifit_arena_free(&arena);
  return written;
}
