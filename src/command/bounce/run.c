/* Running the drops of `bounce`, and looking up their results. */
#include "command/bounce/bouncing.h"

#include "io/json.h"
#include "result/json_result.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 100 };

static int ticks_of(const ifit_drop *drops, size_t count) {
  double share = 0;
  for (const ifit_drop *drop = drops; drop < drops + count; drop++)
    share += drop->ending != IFIT_DROP_GOING
                 ? 1
                 : fmax(drop->next_touch / drop->until,
                        (double)drop->count / (double)drop->most_contacts);
  return (int)(TICKS * fmin(share, (double)count));
}

static void run_batch(ifit_drop *drops, size_t count, atomic_size_t *contacts,
                      ifit_progress *progress) {
  for (size_t i = 0; i < count; i++)
    ifit_drop_begin(&drops[i]);
  int ticks = 0;
  for (size_t made = 1;
       made > 0 && *contacts <= IFIT_MOST_CONTACTS && !ifit_should_stop(progress);) {
    *contacts += made = ifit_drops_advance(drops, count);
    for (const int due = ticks_of(drops, count); ticks < due; ticks++)
      ifit_progress_task_done(progress);
  }
}

static bool check_ending(const ifit_bouncing *bouncing, size_t run, ifit_error *error) {
  const ifit_drop *drop = &bouncing->drops[run];
  if (drop->ending == IFIT_DROP_NO_MEMORY)
    return ifit_no_memory(error);
  if (drop->ending != IFIT_DROP_GAVE_UP)
    return true;
  ifit_model_gave_up(drop->next_speed, error);
  ifit_text name = {0};
  ifit_name_run(&name, bouncing, run, NULL);
  ifit_error_prefix(error, "%s%scontact %zu", ifit_text_view(&name), name.length ? ", " : "",
                    drop->count + 1);
  ifit_text_free(&name);
  return false;
}

static bool run_drops(ifit_bouncing *bouncing, const ifit_options *options, ifit_error *error) {
  const size_t count = bouncing->count, threads = (size_t)bouncing->common.threads;
  const size_t even = (count + threads - 1) / threads;
  const size_t batch = even < IFIT_DROPS_TOGETHER ? even : IFIT_DROPS_TOGETHER;
  atomic_size_t contacts = 0;
  ifit_progress progress;
  ifit_prediction_track(&progress, options, "bouncing", TICKS * (int)count);
#pragma omp parallel for schedule(dynamic) num_threads(bouncing->common.threads) if (count > 1)
  for (size_t first = 0; first < count; first += batch)
    run_batch(bouncing->drops + first, count - first < batch ? count - first : batch, &contacts,
              &progress);
  if (contacts > IFIT_MOST_CONTACTS)
    return ifit_reject(error,
                       "--sweep: the runs have more than %d contacts in all; use fewer values, or "
                       "end each run sooner with --until or --contacts",
                       IFIT_MOST_CONTACTS);
  for (size_t run = 0; run < count; run++) {
    bouncing->common.unfinished |= bouncing->drops[run].ending == IFIT_DROP_GOING;
    if (!check_ending(bouncing, run, error))
      return false;
  }
  return true;
}

/* Restitution alone cannot give a stiffness, and then the fit's is arbitrary. */
static void warn_of_stiffness(const ifit_prediction *common, const ifit_law *law) {
  if (common->stiffness == IFIT_STIFFNESS_ARBITRARY)
    ifit_warn(
        common->warnings, "undetermined",
        "%s does not determine the stiffness, on which the times in contact and the number "
        "of bounces depend. Supply it with --set %s=VALUE, which keeps the fitted restitution.",
        common->from, law->parameters[ifit_stiffness_slot(law)].physical);
}

static void add_warnings(const ifit_bouncing *bouncing, bool limit_asked_for) {
  const ifit_prediction *common = &bouncing->common;
  size_t cut_short = 0, delicate = 0;
  double contacts = 0, slow = 0, fast = 0;
  for (const ifit_drop *drop = bouncing->drops; drop < bouncing->drops + bouncing->count; drop++) {
    cut_short += drop->ending == IFIT_DROP_OUT_OF_CONTACTS;
    delicate += drop->delicate;
    for (size_t i = 0; i < drop->count; i++) {
      contacts++;
      slow += drop->touches[i].speed < common->measured.low;
      fast += drop->touches[i].speed > common->measured.high;
    }
  }
  ifit_warn_of_runs(common, "contact-limit",
                    "The body still bounces at the usual limit on contacts; set the end with "
                    "--until and --contacts.",
                    limit_asked_for ? 0 : cut_short, bouncing->count);
  ifit_warn_of_runs(
      common, "delicate",
      "A contact only just lets go, so the times after it may be less accurate than the tolerance.",
      delicate, bouncing->count);
  warn_of_stiffness(common, bouncing->drops->contact.law);
  if (contacts > 0)
    ifit_warn_of_extrapolation(common, slow / contacts, fast / contacts);
}

ifit_bouncing *ifit_bounce(const ifit_options *options, ifit_error *error) {
  ifit_bouncing *bouncing = calloc(1, sizeof *bouncing);
  if ((bouncing || ifit_no_memory(error)) &&
      ifit_prediction_begin(&bouncing->common, options, "bounce", IFIT_FOR_BOUNCE, error) &&
      ifit_plan_drops(bouncing, options, error) && run_drops(bouncing, options, error)) {
    add_warnings(bouncing, ifit_options_get(options, "contacts") != NULL);
    ifit_announce(bouncing->common.warnings, ifit_options_listener(options));
    return bouncing;
  }
  ifit_bouncing_free(bouncing);
  return NULL;
}

size_t ifit_bouncing_runs(const ifit_bouncing *bouncing) {
  return bouncing->count;
}

double ifit_bouncing_value(const ifit_bouncing *bouncing, size_t run, const char *name) {
  if (run >= bouncing->count)
    return NAN;
  const ifit_drop *drop = &bouncing->drops[run];
  if (strcmp(name, "bounces") == 0)
    return (double)ifit_drop_bounces(drop);
  if (strcmp(name, "contacts") == 0)
    return (double)drop->count;
  if (strcmp(name, "rest_time") == 0 && drop->ending == IFIT_DROP_AT_REST)
    return drop->touches[drop->count - 1].touch_down;
  for (size_t i = 0; i < bouncing->sweep_count; i++)
    if (strcmp(name, bouncing->sweeps[i].name) == 0)
      return ifit_swept_value(&bouncing->sweeps[i], run);
  return NAN;
}

bool ifit_bouncing_contact(const ifit_bouncing *bouncing, size_t run, size_t index,
                           ifit_bounce_contact *contact) {
  if (run >= bouncing->count || index >= bouncing->drops[run].count)
    return false;
  const ifit_touch *touch = &bouncing->drops[run].touches[index];
  *contact = (ifit_bounce_contact){touch->touch_down, NAN, NAN};
  if (ifit_touch_bounces(touch)) {
    contact->lift_off = touch->touch_down + touch->duration;
    contact->apex = touch->apex;
  }
  return true;
}

bool ifit_bouncing_finished(const ifit_bouncing *bouncing) {
  return !bouncing->common.unfinished;
}

const char *ifit_bouncing_folder(const ifit_bouncing *bouncing) {
  return bouncing->common.folder;
}

void ifit_bouncing_free(ifit_bouncing *bouncing) {
  if (!bouncing)
    return;
  for (size_t run = 0; bouncing->drops && run < bouncing->count; run++)
    ifit_drop_free(&bouncing->drops[run]);
  ifit_prediction_free(&bouncing->common);
  free(bouncing);
}
