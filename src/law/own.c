/* Checks a user's definition, and describes it as the catalogue does a built-in law. */
#include "law/catalogue.h"
#include "law/names.h"
#include "law/own_force.h"
#include "law/own_law.h"
#include "law/own_unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* As include/impactfit/law.h promises. */
enum { MOST_PARAMETERS = 8, MOST_STATES = 2 };

static bool has_range(const ifit_law_variable *variable) {
  return variable->low != 0 || variable->high != 0;
}

static const char *unit_of(const ifit_law_variable *variable) {
  return variable->unit ? variable->unit : "";
}

static bool check_variable(const ifit_law_variable *list, size_t index, bool may_have_range,
                           ifit_error *error) {
  const ifit_law_variable *variable = &list[index];
  const char *name = variable->name;
  if (!ifit_check_variable_name(name, error))
    return false;
  for (size_t i = 0; i < index; i++)
    if (strcmp(name, list[i].name) == 0)
      return ifit_reject(error, "the name \"%s\" is repeated", name);
  if (!has_range(variable))
    return true;
  if (!may_have_range || *unit_of(variable))
    return ifit_reject(error,
                       "%s: only a parameter without a unit takes a range; leave low and high 0, "
                       "and limit a parameter with the option \"bound\"",
                       name);
  return (variable->low < variable->high && isfinite(variable->high - variable->low)) ||
         ifit_reject(error, "%s: the range %g to %g must be finite, with the lower end first", name,
                     variable->low, variable->high);
}

static bool check_definition(const ifit_law_definition *d, ifit_error *error) {
  /* Programs may have given their own laws the names of those that were built in later. */
  const ifit_law *namesake = ifit_law_find(d->name);
  if (namesake && namesake->released)
    return ifit_reject(error, "a built-in law has this name; choose another");
  if (!d->force)
    return ifit_reject(error, "it has no force function");
  if (!d->parameters || d->parameter_count < 1 || d->parameter_count > MOST_PARAMETERS)
    return ifit_reject(error, "it needs a list of 1 to %d parameters, the stiffness first",
                       MOST_PARAMETERS);
  if (d->state_count > MOST_STATES || (d->state_count > 0 && !d->states))
    return ifit_reject(error, "its internal states must be a list of at most %d", MOST_STATES);
  for (size_t i = 0; i < d->parameter_count; i++)
    if (!check_variable(d->parameters, i, true, error))
      return false;
  for (size_t i = 0; i < d->state_count; i++)
    if (!check_variable(d->states, i, false, error))
      return false;
  return true;
}

static bool is_stiffness(const ifit_law *law, const ifit_law_unit *unit) {
  const double least = (unit->has_over ? law->parameters[unit->over].search.low : 0) - unit->metres;
  return unit->newtons == 1 && unit->seconds == 0 && least >= 0;
}

static bool read_unit(const ifit_law *law, const ifit_law_variable *variable, ifit_law_unit *unit,
                      ifit_error *error) {
  return ifit_own_unit(law, unit_of(variable), unit, error) ||
         ifit_fail_at(error, "%s", variable->name);
}

static bool build(ifit_own_law *own, const ifit_law_definition *d, ifit_error *error) {
  ifit_law *law = &own->law;
  own->force = d->force;
  own->context = d->context;
  *law = (ifit_law){.name = ifit_arena_printf(&own->arena, "%s", d->name),
                    .title = "A user's own law",
                    .equations = "",
                    .parameters = own->parameters,
                    .parameter_count = (int)d->parameter_count,
                    .state_count = IFIT_INTERNAL + (int)d->state_count,
                    .driver = IFIT_X,
                    .rough = 1 << IFIT_X,
                    .abrupt = true,
                    .pulls = d->pulls,
                    .in_si = true,
                    .extra_rows = IFIT_UNIT_ROWS,
                    .isa = IFIT_PORTABLE,
                    .evaluate = ifit_own_evaluate};
  for (size_t i = 0; i < d->parameter_count; i++)
    own->parameters[i] = ifit_default_parameter(
        d->parameters[i].name, i == 0, (ifit_range){d->parameters[i].low, d->parameters[i].high},
        &own->arena);
  for (size_t i = 0; i < d->state_count; i++)
    law->internal_names[i] = ifit_arena_printf(&own->arena, "%s", d->states[i].name);
  if (own->arena.failed)
    return ifit_no_memory(error);
  for (size_t i = 0; i < d->parameter_count; i++)
    if (!read_unit(law, &d->parameters[i], &own->parameters[i].unit, error))
      return false;
  for (size_t i = 0; i < d->state_count; i++)
    if (!read_unit(law, &d->states[i], &law->internal_units[i], error))
      return false;
  return is_stiffness(law, &own->parameters[0].unit) ||
         ifit_reject(error,
                     "%s: the first parameter is the stiffness, so its unit must be N/m^a with a "
                     "of 0 or more, not \"%.80s\"",
                     d->parameters->name, unit_of(d->parameters));
}

ifit_own_law *ifit_own_law_new(const ifit_law_definition *definition, ifit_error *error) {
  if (!definition || definition->size != sizeof *definition) {
    (void)ifit_reject(error, "a law needs a definition whose size is sizeof(ifit_law_definition), "
                             "from the headers of this release or an earlier one");
    return NULL;
  }
  if (!ifit_check_law_name(definition->name, error))
    return NULL;
  ifit_own_law *own = calloc(1, sizeof *own);
  if (own ? check_definition(definition, error) && build(own, definition, error)
          : ifit_no_memory(error))
    return own;
  (void)ifit_fail_at(error, "the law %s", definition->name);
  ifit_own_law_free(own);
  return NULL;
}

void ifit_own_law_free(ifit_own_law *law) {
  if (law)
    ifit_arena_free(&law->arena);
  free(law);
}
