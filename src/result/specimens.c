#include "result/specimens.h"

#include <math.h>
#include <string.h>

const ifit_specimen_result *ifit_specimen_of(const ifit_specimens_result *specimens,
                                             size_t experiment) {
  for (size_t g = 0; g < specimens->count; g++) {
    const ifit_specimen_result *specimen = &specimens->items[g];
    if (experiment >= specimen->first_experiment &&
        experiment - specimen->first_experiment < specimen->experiment_count)
      return specimen;
  }
  return NULL;
}

bool ifit_specimens_scatter(const ifit_specimens_result *specimens) {
  return specimens->population && specimens->population->varied.count > 0;
}

/* A spread below this is told as none. */
static const double least_spread = 5e-5;

const char *ifit_spread_words(ifit_arena *arena, const ifit_parameter_spread *spread,
                              double value) {
  if (!spread->relative)
    return ifit_two_digits(arena, value);
  return ifit_phrase(arena, "%s%%",
                     value < least_spread ? "0" : ifit_two_digits(arena, 100 * value));
}

static bool is_listed(const ifit_sentences *names, const char *name) {
  bool listed = false;
  for (size_t i = 0; i < names->count; i++)
    listed |= strcmp(names->items[i], name) == 0;
  return listed;
}

bool ifit_specimens_differ(const ifit_specimens_result *specimens) {
  const ifit_population_result *population = specimens->population;
  return population && population->varied.count + population->separate.count > 0;
}

bool ifit_differs_by_specimen(const ifit_specimens_result *specimens, const char *name) {
  const ifit_population_result *population = specimens->population;
  return population &&
         (is_listed(&population->varied, name) || is_listed(&population->separate, name));
}

static const char *tell_scatter(const ifit_specimens_result *specimens,
                                const ifit_parameter_list *physical, ifit_arena *arena) {
  ifit_listing spreads = {0};
  for (const ifit_parameter_result *p = physical->items; p < physical->items + physical->count; p++)
    if (p->spread && is_listed(&specimens->population->varied, p->name))
      ifit_list_item(&spreads,
                     ifit_phrase(arena, "%s by %s (%s to %s)", p->name,
                                 ifit_spread_words(arena, p->spread, p->spread->value),
                                 ifit_spread_words(arena, p->spread, p->spread->interval.low),
                                 ifit_spread_words(arena, p->spread, p->spread->interval.high)));
  return ifit_phrase(
      arena,
      "The %zu specimens scatter, as a standard deviation, in %s. The parameters and "
      "their intervals are the typical specimen's.",
      specimens->count, ifit_list_end(arena, &spreads));
}

static const char *tell_separate(const ifit_specimens_result *specimens, ifit_arena *arena) {
  const ifit_sentences *separate = &specimens->population->separate;
  ifit_listing names = {0};
  for (size_t i = 0; i < separate->count; i++)
    ifit_list_item(&names, separate->items[i]);
  return ifit_phrase(arena,
                     "Each of the %zu specimens has its own %s. Where one law is given, it has the "
                     "values of the first, %s.",
                     specimens->count, ifit_list_end(arena, &names), specimens->items->name);
}

void ifit_tell_specimens(ifit_sentences *told, const ifit_specimens_result *specimens,
                         const ifit_parameter_list *physical, ifit_arena *arena) {
  const ifit_population_result *population = specimens->population;
  if (!population || specimens->count < 2)
    return;
  if (population->varied.count > 0)
    ifit_say(told, tell_scatter(specimens, physical, arena), arena);
  if (population->separate.count > 0)
    ifit_say(told, tell_separate(specimens, arena), arena);
  if (!ifit_specimens_differ(specimens))
    ifit_say(
        told,
        ifit_phrase(arena, "The %zu specimens share one contact%s.", specimens->count,
                    population->chance < 1 ? ": the data show no difference between them" : ""),
        arena);
}
