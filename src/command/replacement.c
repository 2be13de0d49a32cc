#include "command/replacement.h"

#include "result/authorship.h"
#include "result/phrase.h"

#include <string.h>

static bool is_same_data(const ifit_experiment_result *a, const ifit_experiment_result *b,
                         bool edits_count) {
  const bool same_name = a->file && b->file && strcmp(a->file, b->file) == 0;
  if (!a->sha256 || !b->sha256)
    return same_name;
  return strcmp(a->sha256, b->sha256) == 0 || (same_name && !edits_count);
}

/* The first experiment of `fit` whose data `other` lacks, or NULL. */
static const ifit_experiment_result *first_lacking(const ifit_fit_result *fit,
                                                   const ifit_fit_result *other, bool edits_count) {
  for (size_t i = 0; i < fit->experiment_count; i++) {
    bool found = false;
    for (size_t j = 0; j < other->experiment_count && !found; j++)
      found = is_same_data(&fit->experiments[i], &other->experiments[j], edits_count);
    if (!found)
      return &fit->experiments[i];
  }
  return NULL;
}

static const char *notice_of(const ifit_fit_result *old, const ifit_fit_result *fit,
                             const char *folder, bool edits_count, ifit_arena *arena) {
  const ifit_experiment_result *shown = first_lacking(old, fit, edits_count);
  if (!shown && old->experiment_count > 0 && first_lacking(fit, old, edits_count))
    shown = old->experiments;
  if (!shown)
    return NULL;
  size_t inputs = 0;
  for (size_t i = 0; i < old->experiment_count; i++)
    inputs += !old->experiments[i].continues;
  return ifit_phrase(arena,
                     "%s held the result of another input (%s%s), which is now replaced. To keep "
                     "both, give each its own folder with --out.",
                     folder, shown->file ? shown->file : "unnamed", inputs > 1 ? " and more" : "");
}

const char *ifit_replacement_notice(const ifit_result *result, const char *folder, bool edits_count,
                                    ifit_arena *arena) {
  const ifit_output_kind kind = ifit_find_report(folder, arena).kind;
  if (kind == IFIT_BOUNCE_OUTPUT || kind == IFIT_SHAKE_OUTPUT)
    return ifit_phrase(arena, "%s held the report of a simulation, which is now replaced.", folder);
  const char *path = ifit_phrase(arena, "%s/result.json", folder);
  if (ifit_authorship_of(path, IFIT_FIT_OUTPUT) != IFIT_FILE_OURS)
    return NULL;
  ifit_result *old = ifit_result_read(path, NULL);
  const char *notice = old ? notice_of(old->fits, result->fits, folder, edits_count, arena) : NULL;
  ifit_result_free(old);
  return notice;
}
