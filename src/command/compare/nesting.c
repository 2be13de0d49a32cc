#include "command/compare/nesting.h"

#include <math.h>
#include <string.h>

/* `outer` is `inner` when it has the same base parameters by name, and these values. Any others
 * then have no effect, and start in the middle of their range so that the search can feel them. */
typedef struct {
  const char *outer, *inner;
  struct {
    const char *name;
    double value;
  } pins[2];
} nesting;

static const nesting nestings[] = {
    {"bw-shc", "hunt-crossley", {{"B_b", 0}, {"Gamma_b", 0}}},
    {"bw-shc", "hunt-crossley", {{"kappa", 1}}},
    {"kuwabara-kono", "spring-dashpot", {{"p", 1}}},
    {"tsuji", "spring-dashpot", {{"p", 1}}},
    /* At p = 1 these two are the same law, so each contains that variant of the other. */
    {"kuwabara-kono", "tsuji", {{"p", 1}}},
    {"tsuji", "kuwabara-kono", {{"p", 1}}},
};

static double base_value(const nesting *how, const ifit_contact *inner, const char *name) {
  for (size_t i = 0; i < IFIT_COUNT(how->pins) && how->pins[i].name; i++)
    if (strcmp(name, how->pins[i].name) == 0)
      return how->pins[i].value;
  ifit_parameter_id id;
  return ifit_parameter_find(inner->law, name, &id, NULL) ? inner->base[id.slot] : NAN;
}

static void give(ifit_fitting *outer, const nesting *how, const ifit_fitting *inner) {
  const ifit_map *map = &outer->plan.map;
  const ifit_law *law = ifit_map_law(map);
  double base[IFIT_MAX_PARAMETERS];
  for (int slot = 0; slot < law->parameter_count; slot++)
    base[slot] = base_value(how, &inner->solution.contact, law->parameters[slot].base);
  double *point = IFIT_NEW(&outer->plan.arena, double, map->dimension);
  if (!point)
    return;
  ifit_map_locate(map, base, point);
  ifit_map_copy_unknowns(map, point, &inner->plan.map, inner->solution.found.best.point);
  outer->given[outer->given_count++] = point;
}

void ifit_give_nested(ifit_fitting *outer, const ifit_fitting *inner) {
  const char *name = ifit_map_law(&outer->plan.map)->name;
  const char *inner_name = ifit_map_law(&inner->plan.map)->name;
  if (strcmp(name, inner_name) == 0)
    give(outer, &(nesting){0}, inner);
  for (size_t i = 0; i < IFIT_COUNT(nestings); i++)
    if (strcmp(name, nestings[i].outer) == 0 && strcmp(inner_name, nestings[i].inner) == 0)
      give(outer, &nestings[i], inner);
}
