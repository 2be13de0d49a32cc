#include "command/shake/restitution.h"

#include "command/motion.h"

#include <math.h>

/* A run's table spans this many octaves either side of its sigma_w. */
enum { OCTAVES = 12, RUN_ENTRIES = 2 * OCTAVES * IFIT_CORS_PER_OCTAVE + 1 };

/* A contact counts as an instant if it lasts less than this share of the plate's period. */
static const double brief_share = 0.1;

/* Entry i is for 2^(i / IFIT_CORS_PER_OCTAVE) m/s, so no run depends on which others there are. */
static int first_entry(const ifit_shake_run *run) {
  return (int)floor(IFIT_CORS_PER_OCTAVE * (log2(ifit_shake_speed_unit(run)) - OCTAVES));
}

static bool tabulate(ifit_shaking *shaking, const ifit_model *model,
                     ifit_stiffness_source stiffness, ifit_error *error) {
  int first = first_entry(shaking->runs), last = first;
  for (size_t i = 1; i < shaking->count; i++) {
    const int entry = first_entry(&shaking->runs[i]);
    first = entry < first ? entry : first;
    last = entry > last ? entry : last;
  }
  const size_t count = (size_t)(last - first) + RUN_ENTRIES;
  ifit_arena *arena = &shaking->common.arena;
  double *speeds = IFIT_NEW(arena, double, count), *cors = IFIT_NEW(arena, double, count);
  ifit_impact *impacts = IFIT_NEW(arena, ifit_impact, count);
  if (arena->failed)
    return ifit_no_memory(error);
  for (size_t i = 0; i < count; i++)
    speeds[i] = exp2((first + (double)i) / IFIT_CORS_PER_OCTAVE);
  if (!ifit_model_impacts(model, speeds, count, impacts, error))
    return false;
  for (size_t i = 0; i < count; i++)
    cors[i] = impacts[i].separated ? fmin(1, impacts[i].cor) : 0;
  double longest = 0;
  for (ifit_shake_run *run = shaking->runs; run < shaking->runs + shaking->count; run++) {
    const int start = first_entry(run) - first;
    run->restitution =
        (ifit_restitution){RUN_ENTRIES, cors + start, speeds[start] / ifit_shake_speed_unit(run)};
    longest = fmax(longest, impacts[start + RUN_ENTRIES / 2].duration * run->frequency);
  }
  if (longest > brief_share && stiffness != IFIT_STIFFNESS_ARBITRARY)
    ifit_warn(&shaking->common.warnings, "long-contact",
              "At the plate's rms speed a contact lasts up to %.2g of its period, but impacts are "
              "taken to be instantaneous.",
              longest);
  return true;
}

bool ifit_tabulate_restitution(ifit_shaking *shaking, const ifit_shake_settings *settings,
                               ifit_error *error) {
  /* An instantaneous impact feels no loading. Its duration does not matter, so nor do warnings of
   * that duration's accuracy. */
  ifit_model model = {.accuracy = settings->model.accuracy, .threads = settings->model.threads};
  if (!ifit_surface_contact(&settings->model, &model.contact, error))
    return false;
  shaking->law = ifit_arena_printf(&shaking->common.arena, "%s", model.contact.law->name);
  return tabulate(shaking, &model, settings->source.stiffness, error);
}
