/* Checks a user's definition, and describes it as the catalogue does a built-in law. */
#include "law/catalogue.h"
#include "law/own_force.h"
#include "law/own_law.h"
#include "law/own_unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
enum { LONGEST_NAME = 32 };

/* Names go into flags, constraints and headers, so they hold nothing that those would split at. */
static bool check_name(const char *name, const char *allowed, const char *marks,
                       ifit_error *error) {
  if (name && strspn(name, LETTERS) > 0 && !name[strspn(name, allowed)] &&
      strlen(name) <= LONGEST_NAME)
    return true;
  return ifit_reject(error,
                     "the name \"%.80s\" must be a letter and then letters, digits%s, %d at most",
                     name ? name : "", marks, LONGEST_NAME);
}

/* Outputs, columns of a trace, and base parameters. */
static bool is_reserved(const char *name) {
  static const char *const taken[] = {
      "cor",      "duration", "max_compression", "peak_force", "time", "compression",
      "velocity", "force",    "velocity1",       "velocity2",  "T"};
  for (size_t i = 0; i < IFIT_COUNT(taken); i++)
    if (strcmp(name, taken[i]) == 0)
      return true;
  return strlen(name) > 2 && strcmp(name + strlen(name) - 2, "_b") == 0;
}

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
  if (!check_name(name, LETTERS "0123456789_", " or _", error))
    return false;
  if (is_reserved(name))
    return ifit_reject(
        error, "the name \"%s\" is taken by an output or a base parameter; choose another", name);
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
  if (ifit_law_find(d->name))
    return ifit_reject(error, "a built-in law has this name; choose another");
  if (!d->force)
    return ifit_reject(error, "it has no force function");
  if (!d->parameters || d->parameter_count < 1 || d->parameter_count > IFIT_MAX_PARAMETERS)
    return ifit_reject(error, "it needs a list of 1 to %d parameters, the stiffness first",
                       IFIT_MAX_PARAMETERS);
  if (d->state_count > IFIT_MAX_STATES - IFIT_INTERNAL || (d->state_count > 0 && !d->states))
    return ifit_reject(error, "its internal states must be a list of at most %d",
                       IFIT_MAX_STATES - IFIT_INTERNAL);
  for (size_t i = 0; i < d->parameter_count; i++)
    if (!check_variable(d->parameters, i, true, error))
      return false;
  for (size_t i = 0; i < d->state_count; i++)
    if (!check_variable(d->states, i, false, error))
      return false;
  return true;
}

/* All but the unit, which may refer to the others. */
static ifit_parameter parameter_of(const ifit_law_variable *variable, bool first,
                                   ifit_arena *arena) {
  const char *name = ifit_arena_printf(arena, "%s", variable->name);
  const ifit_range range = {variable->low, variable->high};
  if (first)
    return (ifit_parameter){
        name, "T_b", "stiffness", IFIT_STIFFNESS, .search = {1e-3, 100}, .starts = {0.3, 2}};
  if (has_range(variable))
    return (ifit_parameter){name,
                            name,
                            "",
                            IFIT_SHARE,
                            .search = range,
                            .starts = range,
                            .admissible =
                                ifit_arena_printf(arena, "from %g to %g", range.low, range.high)};
  return (ifit_parameter){name,
                          ifit_arena_printf(arena, "%s_b", variable->name),
                          "",
                          IFIT_AMOUNT,
                          .search = {0, 1e4},
                          .starts = {0.002, 20}};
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
                    .isa = IFIT_PORTABLE,
                    .evaluate = ifit_own_evaluate};
  for (size_t i = 0; i < d->parameter_count; i++)
    own->parameters[i] = parameter_of(&d->parameters[i], i == 0, &own->arena);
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
  if (!check_name(definition->name, LETTERS "0123456789_-", ", - or _", error))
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
