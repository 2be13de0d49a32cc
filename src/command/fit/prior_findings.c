#include "command/fit/prior_findings.h"

#include "core/escape.h"
#include "infer/prior_share.h"
#include "result/phrase.h"

/* A prior that is right lies so many deviations from the data 3 times in 1,000. */
static const double contradicted = 3;

/* Names the parameters whose intervals have one source. */
static ifit_listing names_from(const ifit_region *region, ifit_interval_source source) {
  ifit_listing names = {0};
  for (const ifit_profile *p = region->profiles; p < region->profiles + region->profile_count; p++)
    if (p->quantity.role == IFIT_ITSELF && ifit_source_of(region, p) == source)
      ifit_list_item(&names, ifit_parameter_name(ifit_map_law(region->map), p->quantity.id));
  return names;
}

/* NULL if there are none. */
static const char *tell_of(const ifit_region *region, ifit_interval_source source,
                           ifit_arena *arena) {
  ifit_listing names = names_from(region, source);
  const bool one = names.count == 1;
  const char *listed = ifit_list_end(arena, &names);
  if (names.count == 0)
    return NULL;
  return ifit_arena_valid_text(
      arena, ifit_phrase(arena, "The interval%s of %s come%s from %s, and not from the data.",
                         one ? "" : "s", listed, one ? "s" : "",
                         source == IFIT_FROM_GIVEN_PRIOR ? "the prior that was given"
                                                         : "the default prior"));
}

void ifit_add_prior_findings(const ifit_solution *solution, ifit_region_result *result,
                             ifit_arena *arena) {
  const ifit_region *region = solution->region;
  for (ifit_interval_source s = IFIT_FROM_GIVEN_PRIOR; s > IFIT_FROM_DATA; s--) {
    const char *sentence = tell_of(region, s, arena);
    if (sentence)
      result->findings[result->finding_count++] = (ifit_finding){false, sentence};
  }
  const char **names = IFIT_NEW(arena, const char *, (size_t)region->profile_count);
  for (int q = 0; names && q < region->profile_count; q++) {
    const ifit_profile *p = &region->profiles[q];
    if (p->quantity.role == IFIT_ITSELF && ifit_source_of(region, p) != IFIT_FROM_DATA)
      names[result->from_prior_count++] =
          ifit_arena_valid_text(arena, ifit_parameter_name(solution->contact.law, p->quantity.id));
  }
  result->from_prior = result->from_prior_count > 0 ? names : NULL;
}

void ifit_warn_of_priors(const ifit_solution *solution, ifit_warnings *warnings) {
  const ifit_region *region = solution->region;
  for (int slot = 0; slot < solution->contact.law->parameter_count; slot++) {
    const ifit_setting *prior = region->map->source.limits->priors[slot].setting;
    const double deviations = ifit_prior_conflict(region, slot);
    if (deviations > contradicted)
      ifit_warn(warnings, "prior-conflict",
                "The data contradict the prior %s=%.80s by %.3g standard deviations, so the result "
                "is a compromise that neither supports. Check the prior, its unit and the law.",
                prior->name, prior->value, deviations);
  }
}
