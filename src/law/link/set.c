#include "law/link/set.h"

#include "core/units.h"
#include "expr/parse.h"

#include <string.h>
#include <strings.h>

int ifit_link_name(const ifit_link_set *set, const char *name) {
  for (int i = 0; i < set->name_count; i++)
    if (strcmp(set->names[i], name) == 0)
      return i;
  return -1;
}

int ifit_link_condition(const ifit_link_set *set, const char *name) {
  for (int i = 0; i < set->condition_count; i++)
    if (strcmp(set->conditions[i].name, name) == 0)
      return i;
  return -1;
}

static bool add_names(ifit_link_set *set, const char *text, ifit_arena *arena, ifit_error *error) {
  size_t length = 0;
  for (; (text = ifit_expr_next_name(text, &length)); text += length) {
    if (length > IFIT_LONGEST_NAME)
      return ifit_reject(error, "a name is longer than the limit of %d characters",
                         IFIT_LONGEST_NAME);
    const char *name = ifit_arena_trimmed(arena, text, length);
    if (!name)
      return ifit_no_memory(error);
    if (ifit_expr_reserves(name) || ifit_link_name(set, name) >= 0)
      continue;
    if (set->name_count == IFIT_MAX_LINK_NAMES)
      return ifit_reject(error, "the links hold more than %d names", IFIT_MAX_LINK_NAMES);
    set->names[set->name_count++] = name;
  }
  return true;
}

bool ifit_link_add(ifit_link_set *set, const char *target, const char *text, const char *origin,
                   ifit_arena *arena, ifit_error *error) {
  if (set->count == IFIT_MAX_LINKS)
    return ifit_reject(error, "%s: more than %d links", origin, IFIT_MAX_LINKS);
  ifit_link *link = &set->items[set->count];
  *link = (ifit_link){target, text, origin};
  /* The parser refuses a longer text. */
  if (strlen(text) > IFIT_LONGEST_EXPR || add_names(set, text, arena, error))
    link->expr = ifit_expr_parse(text, (ifit_scope){set->names, set->name_count}, arena, error);
  if (!link->expr)
    return ifit_link_blame(link, error);
  ifit_expr_mark_names(link->expr, false, link->uses);
  set->count++;
  return true;
}

bool ifit_link_blame(const ifit_link *link, ifit_error *error) {
  return ifit_fail_at(error, "%s \"%.40s = %.120s\"", link->origin, link->target, link->text);
}

bool ifit_names_size(const char *name) {
  return strcasecmp(name, "radius") == 0 || strcasecmp(name, "diameter") == 0;
}

bool ifit_condition_dimension(const char *unit, ifit_dimension *dimension) {
  ifit_unit known = {1};
  const bool is_known =
      !*unit || (ifit_unit_parse(unit, strlen(unit), IFIT_PURE, &known) && known.volts == 0);
  *dimension = is_known ? known.dimension : IFIT_PURE;
  return is_known;
}
