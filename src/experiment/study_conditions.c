#include "experiment/study_conditions.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The centre is the roundest number within this share of the mean's distance from either end. */
static const double near_share = 0.2;

static double central_value(const ifit_condition_tally *tally) {
  const double mean = ifit_typical_condition(tally);
  const double slack = near_share * fmin(mean - tally->range.low, tally->range.high - mean);
  if (!(slack > 0))
    return mean;
  const int finest = (int)floor(log10(slack));
  for (int place = finest + 3;; place--) {
    const double step = pow(10, abs(place));
    const double rounded = place < 0 ? round(mean * step) / step : round(mean / step) * step;
    if (fabs(rounded - mean) <= slack || place == finest)
      return rounded;
  }
}

static const ifit_condition_source *source_named(const ifit_experiment *experiment,
                                                 const char *name) {
  const ifit_condition_source *sources = experiment->conditions.sources.of;
  for (int place = 0; place < IFIT_AT_RADIUS && sources[place].name; place++)
    if (strcmp(sources[place].name, name) == 0)
      return &sources[place];
  return NULL;
}

/* A bare number is in the unit that the others have. */
static bool check_alike(const char *name, const ifit_experiment *const *experiments, size_t count,
                        const char **unit, ifit_error *error) {
  const ifit_experiment *with = NULL, *without = NULL, *with_unit = NULL;
  for (size_t i = 0; i < count; i++) {
    const ifit_condition_source *source = source_named(experiments[i], name);
    *(source ? &with : &without) = experiments[i];
    if (!source || !*source->unit)
      continue;
    if (with_unit && strcmp(*unit, source->unit) != 0)
      return ifit_reject(error, "%s has %s in %s, and %s has it in %s; give both in one unit",
                         with_unit->name, name, *unit, experiments[i]->name, source->unit);
    with_unit = experiments[i];
    *unit = source->unit;
  }
  return !with || !without ||
         ifit_reject(error,
                     "%s has the condition %s, and %s has no column or constant of that name; give "
                     "it one, as in \"conditions: {%s: VALUE}\" in a study",
                     with->name, name, without->name, name);
}

static ifit_condition_tally tally_of(const ifit_experiment *const *experiments, size_t count,
                                     int place, bool fitted_only) {
  ifit_condition_tally all = {0};
  for (size_t i = 0; i < count; i++)
    if (!fitted_only || !experiments[i]->validates)
      ifit_join_tallies(&all, &experiments[i]->conditions.tally[place]);
  return all;
}

static bool survey_radii(ifit_link_set *set, const ifit_experiment *const *experiments,
                         size_t count, ifit_warnings *warnings, ifit_error *error) {
  const ifit_experiment *with = NULL, *without = NULL;
  for (size_t i = 0; i < count; i++)
    *(experiments[i]->radius > 0 ? &with : &without) = experiments[i];
  set->radii = tally_of(experiments, count, IFIT_AT_RADIUS, false).range;
  if (with && without)
    return ifit_reject(error, "%s has a radius and %s has none; add --radius", with->name,
                       without->name);
  if (with && with->mass == 0 && set->radii.high > set->radii.low)
    ifit_warn(warnings, "assumed-masses",
              "The bodies differ in size and have no masses, so these are taken to go with the "
              "cube of the radius. A column of masses would say for certain.");
  return true;
}

bool ifit_survey_conditions(ifit_link_set *set, const ifit_experiment *const *experiments,
                            size_t count, ifit_warnings *warnings, ifit_error *error) {
  set->columns = experiments[0]->conditions.sources.columns;
  for (int name = 0; name < set->name_count; name++) {
    const char *unit = "";
    if (!check_alike(set->names[name], experiments, count, &unit, error))
      return false;
    if (!source_named(experiments[0], set->names[name]))
      continue;
    /* Every experiment lists them in the order of the names. */
    const ifit_condition_tally all = tally_of(experiments, count, set->condition_count, true);
    set->conditions[set->condition_count++] =
        (ifit_condition){set->names[name], unit, all.range, central_value(&all)};
  }
  return survey_radii(set, experiments, count, warnings, error);
}
