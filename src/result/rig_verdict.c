#include "result/rig_verdict.h"

#include "result/rig.h"

#include <ctype.h>
#include <math.h>

enum { MOST_TOLD = 4 };

/* An error that moves no parameter by this share of its interval's half-width is not worth a word.
 */
static const double least_ratio = 0.02;

void ifit_tell_rig(ifit_sentences *told, const ifit_fit_result *fit, ifit_arena *arena) {
  size_t count = 0;
  const char *doubt = NULL;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_description *description = &fit->experiments[e].description;
    if (description->rig_doubt && *description->rig_doubt)
      doubt = description->rig_doubt;
    for (size_t i = 0; i < description->rig_count; i++) {
      const char *finding = description->rig[i].finding;
      if (!finding || !*finding || count++ >= MOST_TOLD)
        continue;
      ifit_say(told,
               fit->experiment_count == 1
                   ? ifit_phrase(arena, "%c%s.", toupper((unsigned char)*finding), finding + 1)
                   : ifit_phrase(arena, "In %s, %s.", fit->experiments[e].file, finding),
               arena);
    }
  }
  if (count > MOST_TOLD)
    ifit_say(
        told,
        ifit_phrase(arena, "The warnings list %zu more of the rig's effects.", count - MOST_TOLD),
        arena);
  if (doubt)
    ifit_say(told,
             ifit_phrase(arena,
                         "Under this law the data leave %s in doubt. The values are for a sound "
                         "rig, and the intervals span the doubt; if the rig is calibrated, add "
                         "--rig none.",
                         doubt),
             arena);
}

void ifit_tell_budget(ifit_sentences *told, const ifit_fit_result *fit, ifit_arena *arena) {
  const ifit_region_result *region = fit->inference.region;
  const ifit_budget_line *worst_line = NULL;
  const ifit_budget_shift *worst = &(ifit_budget_shift){.ratio = least_ratio};
  for (size_t i = 0; region && i < region->budget_count; i++) {
    const ifit_budget_line *line = &region->budget[i];
    for (size_t s = 0; line->flag && *line->flag && s < line->count; s++)
      if (line->shifts[s].ratio > worst->ratio && isfinite(line->shifts[s].relative))
        worst_line = line, worst = &line->shifts[s];
  }
  if (!worst_line || fit->quality == IFIT_FITS_POORLY)
    return;
  ifit_say(
      told,
      ifit_phrase(arena,
                  "%s would move %s by %s, which is %s times the half-width of its interval. To "
                  "allow for such an error, state it%s: `%s`",
                  worst_line->cause, worst->name,
                  ifit_phrase(arena, "%s%%", ifit_two_digits(arena, 100 * fabs(worst->relative))),
                  ifit_two_digits(arena, worst->ratio),
                  *worst_line->flag == '-' ? "" : " for each experiment of the study file, as in",
                  worst_line->flag),
      arena);
}
