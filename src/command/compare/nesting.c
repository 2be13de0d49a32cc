#include "command/compare/nesting.h"

#include <math.h>
#include <string.h>

/* A parameter that is neither pinned nor the inner law's has no effect, and starts in the middle of
 * its range so that the search can feel it. */
static double base_value(const ifit_nesting *how, const ifit_contact *inner, const char *name) {
  for (size_t i = 0; i < IFIT_COUNT(how->pins) && how->pins[i].name; i++)
    if (strcmp(name, how->pins[i].name) == 0)
      return how->pins[i].value;
  ifit_parameter_id id;
  return ifit_parameter_find(inner->law, name, &id, NULL) ? inner->base[id.slot] : NAN;
}

static void give(ifit_fitting *outer, const ifit_nesting *how, const ifit_fitting *inner) {
  const ifit_map *map = &outer->plan.map;
  const ifit_law *law = ifit_map_law(map);
  ifit_contact optimum;
  ifit_map_shared_contact(&inner->plan.map, inner->solution.found.best.point, &optimum);
  double base[IFIT_MAX_PARAMETERS];
  for (int slot = 0; slot < law->parameter_count; slot++)
    base[slot] = base_value(how, &optimum, law->parameters[slot].base);
  double *point = IFIT_NEW(&outer->plan.arena, double, map->dimension);
  if (!point)
    return;
  ifit_map_locate(map, base, point);
  ifit_map_copy_unknowns(map, point, &inner->plan.map, inner->solution.found.best.point);
  outer->given[outer->given_count++] = point;
}

void ifit_give_nested(ifit_fitting *outer, const ifit_fitting *inner) {
  const ifit_law *law = ifit_map_law(&outer->plan.map);
  const char *inner_name = ifit_map_law(&inner->plan.map)->name;
  if (strcmp(law->name, inner_name) == 0)
    give(outer, &(ifit_nesting){0}, inner);
  for (const ifit_nesting *how = law->contains; how && how->inner; how++)
    if (strcmp(inner_name, how->inner) == 0)
      give(outer, how, inner);
}
